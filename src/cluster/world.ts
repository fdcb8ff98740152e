import { Api } from '../api/api';
import type { Engine } from '../api/store';
import { SharedCache } from '../api/cache';
import type { Client } from '../api/client';
import { Namespaces } from '../api/kinds/core';
import { PriorityClasses, SYSTEM_PRIORITY_CLASSES } from '../api/kinds/workloads';
import type { KubeObject } from '../api/object';
import { Cloud } from '../cloud/cloud';
import type { Timing } from '../cloud/instance';
import type { InstanceType } from '../platforms/platform';
import { FAMILIES } from '../controllers/families';
import { charts } from '../controllers/registry';
import type { Family } from '../model/family';
import { Model } from '../model/model';
import { Budget, LimitError } from '../engine/budget';
import { Clock } from '../engine/clock';
import { DAY, HOUR } from '../engine/duration';
import { Random } from '../engine/random';
import { Trace } from '../engine/trace';
import type { Platform } from '../platforms';
import { mapValues } from '../runtime/chart';
import type { Replacements } from '../runtime/provide';
import { Runner } from '../runtime/runner';
import { Profile } from '../versions/profile';
import type { Versions } from '../versions/releases';
import type { Position } from '../versions/switch';
import { CHECKS } from './all-checks';
import { Faults } from './faults';
import { NAMESPACES, startingCluster, type StartingCluster } from './starting-cluster';

export interface WorldSettings {
  cluster: string;
  /** The cluster's controllers and webhooks, but none of its objects. */
  bare: boolean;
  platform: Platform;
  versions: Versions;
  switches: Record<string, Position>;
  seed: number;
  epochMs: number;
  timing: Timing;
  instanceTypes: ReadonlyMap<string, InstanceType>;
  /** The longest that settling may take. */
  settleMs: number;
}

const STARTING_AGE_MS = HOUR;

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
    const { platform, versions, switches } = settings;
    this.cluster = startingCluster(settings.cluster);
    const clock = new Clock(settings.epochMs, -STARTING_AGE_MS);
    this.engine = {
      clock,
      random: new Random(settings.seed),
      budget: new Budget(),
      trace: new Trace<KubeObject>(clock),
    };
    const profile = new Profile(versions, switches, this.cluster.hosted);
    const hostedProfile = new Profile(versions, switches, true);
    const installation = { platform, profile, hostedProfile, ...this.cluster.features({ platform, profile }) };
    this.api = new Api(this.engine, installation, families);
    this.model = new Model(families, this.api);
    this.cloud = new Cloud(this.api, settings.instanceTypes);
    this.faults = new Faults(this.engine);
    const cache = new SharedCache(this.api);
    const provided = mapValues(provide, (replacements, id) => charts[id]?.provide(replacements));
    this.runners = new Map(
      families.flatMap(({ controllers, caller = {} }) =>
        controllers
          .filter((controller) => controller.runsIn?.(installation) ?? true)
          .map((controller) => [
            controller.name,
            new Runner(controller, caller, this.api, this.cloud, cache, provided),
          ]),
      ),
    );
    this.bringUp();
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

  /** The real controllers build the starting cluster, with the default timing, before the trace begins. */
  private bringUp(): void {
    const { clock, trace } = this.engine;
    for (const name of NAMESPACES) this.installer.create(Namespaces, { metadata: { name } });
    for (const priorityClass of SYSTEM_PRIORITY_CLASSES) this.installer.create(PriorityClasses, priorityClass);
    if (!this.settings.bare) this.cluster.build?.(this);
    while (clock.nextAtMs() < 0) void clock.tick();
    clock.nowMs = 0;
    // A resync that falls on the start is not the scenario's doing.
    while (clock.nextAtMs() === 0) void clock.tick();
    trace.firstWrite = trace.writes.findLastIndex(({ atMs }) => atMs < 0) + 1;
    this.cloud.timing = this.settings.timing;
    for (const { name, watch } of CHECKS) {
      watch(this, (message, subject) => {
        trace.findings.push({ check: name, atMs: clock.nowMs, message, subject, writeCount: trace.writes.length });
      });
    }
  }
}
