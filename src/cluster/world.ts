import type { Api } from '../api/api';
import type { Client } from '../api/client';
import type { Engine } from '../api/store';
import type { Cloud } from '../cloud/cloud';
import type { Timing } from '../cloud/instance';
import { FAMILIES } from '../controllers/families';
import { charts } from '../controllers/registry';
import { LimitError } from '../engine/budget';
import { DAY } from '../engine/duration';
import type { Family } from '../model/family';
import { Model } from '../model/model';
import { mapValues } from '../runtime/chart';
import type { Replacements } from '../runtime/provide';
import type { Runner } from '../runtime/runner';
import { CHECKS } from './all-checks';
import { bringUp, type StartSettings } from './bring-up';
import { Watch } from './check';
import { Checkpoints } from './checkpoints';
import { Faults } from './faults';
import { startingCluster, type StartingCluster } from './starting-cluster';

export interface WorldSettings extends StartSettings {
  timing: Timing;
  /** The longest that settling may take. */
  settleMs: number;
}

const checkpoints = new Checkpoints();

/** A running cluster: its servers, its cloud, its controllers and the checks that watch them. */
export class World {
  readonly engine: Engine;
  readonly api: Api;
  readonly cloud: Cloud;
  readonly model: Model;
  readonly faults: Faults;
  readonly cluster: StartingCluster;
  /** By controller name. */
  readonly runners: ReadonlyMap<string, Runner>;
  /** What each `sim new` printed, by its words, for an export that has no simulator. */
  readonly generated = new Map<string, string>();
  /** Counted over all calls of `run`. */
  private events = 0;

  constructor(
    readonly settings: WorldSettings,
    provide: Record<string, Replacements> = {},
    families: readonly Family[] = FAMILIES,
  ) {
    const provided = mapValues(provide, (replacements, id) => charts[id]?.provide(replacements));
    const isUsual = families === FAMILIES && Object.keys(provide).length === 0;
    const site = isUsual ? checkpoints.siteFor(settings) : bringUp(settings, families, provided);
    ({ engine: this.engine, api: this.api, cloud: this.cloud, runners: this.runners } = site);
    this.cluster = startingCluster(settings.cluster);
    this.model = new Model(families, this.api);
    this.faults = new Faults(this.engine);
    this.cloud.timing = settings.timing;
    for (const check of CHECKS) new Watch(check, this, check.newMemory?.());
  }

  /** The client that a starting cluster is built with. */
  get installer(): Client {
    return this.api.client({ actor: 'installer' });
  }

  /** Runs events until `done`. Returns the limit that cut the run short, if one did. */
  async run(done: () => boolean, onProgress?: (nowMs: number) => void): Promise<LimitError | undefined> {
    const { clock, budget } = this.engine;
    try {
      while (!done() && !budget.exceeded) {
        budget.require('events', ++this.events);
        budget.require('simulated days', clock.nextAtMs() / DAY);
        const script = clock.tick();
        if (script) await script;
        if (this.events % 8192 === 0) onProgress?.(clock.nowMs);
      }
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
    return budget.exceeded;
  }
}
