import { switchNamed, SWITCHES } from '../../controllers/all-switches';
import type { Run } from '../../scenario/simulate';
import { mergedOn } from '../../versions/dates';
import type { SwitchValue, Switch } from '../../versions/switch';
import type { Flip } from './cure';

/** The switches that a run read. Those of hosted clusters come last and win, since such a scenario is about them. */
export function switchesReadIn({ world }: Run): Map<Switch, SwitchValue> {
  const { profile, hostedProfile } = world.api.installation;
  return new Map([...profile.switchesRead, ...hostedProfile.switchesRead]);
}

export function switchValueIn(run: Run, which: Switch): SwitchValue {
  const { profile, hostedProfile } = run.world.api.installation;
  return switchesReadIn(run).get(which) ?? (run.world.api.servers.length > 1 ? hostedProfile : profile).peek(which);
}

/** When each switch was first read. One that every reconcile reads is read at once, and one that is asked only where it matters is not. */
function firstReads({ trace }: Run): Map<string, number> {
  const first = new Map<string, number>();
  for (const { path } of trace.reconciles)
    for (const { switches, atMs } of path) for (const name in switches) if (!first.has(name)) first.set(name, atMs);
  for (const { name, atMs } of trace.admissionReads) if (!first.has(name)) first.set(name, atMs);
  return first;
}

/** The flips that take a run's switches to where `wanted` has them, likeliest first. `also` may be read once others are flipped. */
export function suspectsIn(run: Run, wanted: (which: Switch) => SwitchValue, also?: Run): Flip[] {
  const read = switchesReadIn(run);
  const later = also && switchesReadIn(also);
  const first = firstReads(run);
  const rank = (which: Switch): number => (read.has(which) ? (first.get(which.name) ?? 0) : Number.MIN_SAFE_INTEGER);
  return SWITCHES.filter(
    (which) => (read.has(which) || later?.has(which)) && switchValueIn(run, which) !== wanted(which),
  )
    .sort((a, b) => rank(b) - rank(a))
    .map((which): Flip => [which.name, wanted(which)]);
}

/**
 * In the order in which upstream went on to flip them, and hypothetical ones last. The first change that ends a
 * trouble is its fix; a much later one may only keep the run from getting that far.
 */
export function soonestFirst(run: Run, flips: readonly Flip[]): Flip[] {
  const dayOf = ([name]: Flip): number => {
    const which = switchNamed(name);
    const next = which?.changes[which.changes.findLastIndex(({ to }) => to === switchValueIn(run, which)) + 1];
    return Number((next && mergedOn(next))?.replaceAll('-', '') ?? Number.MAX_SAFE_INTEGER);
  };
  return flips.toSorted((a, b) => dayOf(a) - dayOf(b));
}
