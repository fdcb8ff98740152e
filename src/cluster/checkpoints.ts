import { SWITCHES } from '../controllers/all-switches';
import { FAMILIES } from '../controllers/families';
import { imageOf, reachableFrom } from '../engine/copy';
import { bringUp, type StartSettings } from './bring-up';
import type { Site } from './starting-cluster';

/** A search or a page uses one or two starting clusters, and a comparison a few. */
const MOST_KEPT = 12;

type Running = Pick<Site, 'engine' | 'api' | 'runners'>;

/** Makes the cluster ready to be copied. False if a reconcile or a call is under way. */
export function comesToRest({ engine, runners }: Running): boolean {
  return engine.clock.isCopyable && [...runners.values()].every((runner) => runner.shedActors());
}

/** What no run changes: the program's own definitions, and all that the trace has recorded. */
export function constantsOf({ engine: { trace }, api }: Running): Set<object> {
  const constants = reachableFrom([...trace.writes, ...trace.reconciles, ...trace.badges, ...trace.logs]);
  for (const open of trace.openReconciles()) constants.delete(open);
  const definitions = FAMILIES.flatMap((family) => [family, ...family.controllers, ...(family.admission ?? [])]);
  for (const definition of [...definitions, ...api.catalog.all(), ...SWITCHES]) constants.add(definition);
  return constants;
}

export function startKeyOf(settings: StartSettings): string {
  const { cluster, bare, platform, versions, switches, seed, epochMs, instanceTypes } = settings;
  return JSON.stringify([cluster, bare, platform, versions, switches, seed, epochMs, [...instanceTypes]]);
}

/** Starting clusters, each brought up once. A copy runs exactly as one that was brought up afresh. */
export class Checkpoints {
  /** The latest is last. One that was asked for only once, as each release of a matrix is, has no checkpoint yet. */
  private readonly known = new Map<string, (() => Site) | undefined>();

  siteFor(settings: StartSettings): Site {
    const key = startKeyOf(settings);
    let copy = this.known.get(key);
    const site = copy?.() ?? bringUp(settings, FAMILIES);
    if (this.known.delete(key) && !copy && comesToRest(site)) copy = imageOf(site, constantsOf(site));
    this.known.set(key, copy);
    for (const oldest of [...this.known.keys()].slice(0, -MOST_KEPT)) this.known.delete(oldest);
    return site;
  }
}
