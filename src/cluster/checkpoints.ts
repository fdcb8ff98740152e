import { SWITCHES } from '../controllers/all-switches';
import { FAMILIES } from '../controllers/families';
import { deepCopy, reachableFrom } from '../engine/copy';
import { bringUp, type StartSettings } from './bring-up';
import type { Site } from './starting-cluster';

/** A search or a page uses one or two starting clusters, and a comparison a few. */
const MOST_KEPT = 12;

/** A starting cluster that never runs on. Each run takes a copy. */
export interface Checkpoint {
  site: Site;
  /** What no run changes: the program's own definitions, and all that the trace has recorded. */
  shared: ReadonlySet<unknown>;
}

/** Undefined for a cluster that is not at rest. */
export function checkpointOf(site: Site): Checkpoint | undefined {
  const { clock, trace } = site.engine;
  if (!clock.isCopyable || ![...site.runners.values()].every((runner) => runner.shedActors())) return undefined;
  const shared = reachableFrom([...trace.writes, ...trace.reconciles, ...trace.badges, ...trace.logs]);
  const definitions = FAMILIES.flatMap(({ controllers, admission = [] }) => [...controllers, ...admission]);
  for (const definition of [...definitions, ...site.api.catalog.all(), ...SWITCHES]) shared.add(definition);
  return { site, shared };
}

function keyOf({ cluster, bare, platform, versions, switches, seed, epochMs, instanceTypes }: StartSettings): string {
  return JSON.stringify([cluster, bare, platform, versions, switches, seed, epochMs, [...instanceTypes]]);
}

/** Starting clusters, each brought up once. A copy runs exactly as one that was brought up afresh. */
export class Checkpoints {
  /** The latest is last. One that was asked for only once, as each release of a matrix is, has no checkpoint yet. */
  private readonly known = new Map<string, Checkpoint | undefined>();

  siteFor(settings: StartSettings): Site {
    const key = keyOf(settings);
    let checkpoint = this.known.get(key);
    const site = checkpoint?.site ?? bringUp(settings, FAMILIES);
    if (this.known.delete(key)) checkpoint ??= checkpointOf(site);
    this.known.set(key, checkpoint);
    for (const oldest of [...this.known.keys()].slice(0, -MOST_KEPT)) this.known.delete(oldest);
    return checkpoint ? deepCopy(site, checkpoint.shared) : site;
  }
}
