import { parseKey } from '../api/key';
import type { ReconcileRecord, Trace } from '../api/object';
import { switchRead, type SwitchRead } from '../cluster/why/reason';
import type { World } from '../cluster/world';
import { SECOND } from '../engine/duration';
import { required } from '../engine/required';
import type { Scenario } from '../scenario/format';
import { simulate, type Run } from '../scenario/simulate';
import { SWITCHES } from '../controllers/all-switches';
import type { SwitchValue, Switch } from '../versions/switch';
import { firstFork, mapPair, SLACK_MS, type Fork, type Pair } from './fork';
import { overridden, type Side } from './turn/trials';

/** Each trial is a whole simulation, so only the likeliest switches are tried, and none in a large run. */
const MAX_TRIALS = 6;
const MAX_TRIAL_WRITES = 20_000;

export interface SwitchDifference {
  name: string;
  values: Pair<SwitchRead>;
}

export interface Culprits {
  switches: SwitchDifference[];
  /** Whether that was shown by flipping each alone, or only inferred from where it was read. */
  tried: boolean;
}

/** `at the fork`: by a reconcile that made one of the two choices. */
type Suspect = SwitchDifference & { read: 'at the fork' | 'before' | 'never' };

function switchValueIn({ world }: Run, which: Switch, reconcile: ReconcileRecord | undefined): SwitchValue {
  if (!reconcile) return world.api.installation.profile.peek(which);
  const { server, namespace } = parseKey(reconcile.key);
  return world.api.profileOf(server, namespace).switchValue(which);
}

/** The switches that are set differently, likeliest first: read by the reconcile that forked, then read most lately. */
function suspects(runs: Pair<Run>, { atMs, choices }: Fork): Suspect[] {
  const reads = new Map<string, { rank: number; reconcile: ReconcileRecord; read: Suspect['read'] }>();
  for (const reconcile of runs.flatMap(({ trace }): ReconcileRecord[] => trace.reconciles)) {
    const forked = choices.some((choice) => choice?.reconcile === reconcile);
    for (const visit of reconcile.path.filter((candidate) => forked || candidate.atMs <= atMs)) {
      const rank = forked ? Number.MAX_SAFE_INTEGER - Math.abs(visit.atMs - atMs) : visit.atMs;
      for (const name of Object.keys(visit.switches ?? {}))
        if (rank > (reads.get(name)?.rank ?? -Infinity))
          reads.set(name, { rank, reconcile, read: forked ? 'at the fork' : 'before' });
    }
  }
  const rankOf = ({ name }: { name: string }): number => reads.get(name)?.rank ?? Number.MIN_SAFE_INTEGER;
  return SWITCHES.map((which): Suspect => {
    const { name } = which;
    const values = mapPair(runs, (run) => switchRead(name, switchValueIn(run, which, reads.get(name)?.reconcile)));
    return { name, values, read: reads.get(name)?.read ?? 'never' };
  })
    .filter(({ values: [left, right] }) => left.switchValue !== right.switchValue)
    .sort((a, b) => rankOf(b) - rankOf(a));
}

/** The start of a run: a trial needs no more. */
async function traceUntil(scenario: Scenario, variant: string | undefined, endMs: number): Promise<Trace> {
  const enough = new Error('The trial has run far enough.');
  let trace: Trace | undefined;
  const observe = ({ engine }: World): void => {
    const stop = (): never => {
      throw enough;
    };
    trace = engine.trace;
    engine.clock.after(endMs, stop, 'background');
  };
  try {
    await simulate(scenario, variant, { observe });
  } catch (error) {
    if (error !== enough) throw error;
  }
  return required(trace);
}

/** Whether flipping one switch, and nothing else, makes a run part from itself by `atMs`. */
async function changesBy({ scenario, run }: Side, { name, switchValue }: SwitchRead, atMs: number): Promise<boolean> {
  const { variant } = run.plan;
  const byMs = atMs + SECOND;
  const flipped = await traceUntil(
    overridden(scenario, variant, { switches: { [name]: switchValue } }),
    variant,
    byMs + SLACK_MS,
  );
  return (firstFork([run.trace, flipped])?.atMs ?? Infinity) <= byMs;
}

/** The switches that made two runs fork. If they are `otherwiseAlike` and one switch differs, no trial is needed. */
export async function findCulprits(sides: Pair<Side>, fork: Fork, otherwiseAlike: boolean): Promise<Culprits> {
  const runs: Pair<Run> = [sides[0].run, sides[1].run];
  const likely = suspects(runs, fork).slice(0, MAX_TRIALS);
  if (otherwiseAlike && likely.length === 1) return { switches: likely, tried: true };
  if (runs.some(({ trace }) => trace.writes.length > MAX_TRIAL_WRITES))
    return { switches: likely.filter(({ read }) => read !== 'never').slice(0, 1), tried: false };
  const switches: Suspect[] = [];
  for (const suspect of likely) {
    if (switches.length > 0 && suspect.read !== 'at the fork') break;
    const [left, right] = suspect.values;
    // Where one switch hides behind another, it shows only when flipped from the other side.
    if ((await changesBy(sides[0], right, fork.atMs)) || (await changesBy(sides[1], left, fork.atMs)))
      switches.push(suspect);
  }
  return { switches, tried: true };
}
