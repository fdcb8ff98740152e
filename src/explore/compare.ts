import equal from 'fast-deep-equal';
import { parseKey } from '../api/key';
import type { PassRecord } from '../api/object';
import { decided, written, type Happening } from '../cluster/why/chain';
import { describeWrite, reasonFor, switchesOf, type Reason, type SwitchRead } from '../cluster/why/reason';
import { decisionsOf, wellKnown } from '../cluster/why/records';
import { SECOND } from '../engine/duration';
import type { Scenario } from '../scenario/format';
import { simulate, type Run } from '../scenario/simulate';
import { SWITCHES } from '../versions/registry';
import type { Position, Switch } from '../versions/switch';

/** The same decision this much sooner or later is the same: an extra write or a poll shifts what follows. */
const SLACK_MS = 15 * SECOND;
/** Each trial is a whole simulation, so only the likeliest switches are tried, and none in a large run. */
const MAX_TRIALS = 6;
const MAX_TRIAL_WRITES = 20_000;

type Pair<T> = [left: T, right: T];

export interface Side {
  scenario: Scenario;
  run: Run;
}

export interface SwitchDifference {
  name: string;
  positions: Pair<SwitchRead>;
}

export interface Parting {
  atMs: number;
  /** What each run decided there, or next did to the same object. Undefined if it did nothing more. */
  decisions: Pair<Reason | undefined>;
  /** The switches that caused it. */
  switches: SwitchDifference[];
  /** Whether that was shown by flipping each alone, or only inferred from where it was read. */
  tried: boolean;
  /** The first commands that differ, if they come before it. */
  commands?: Pair<string | undefined>;
}

export interface RunComparison {
  /** Undefined if the controllers decide alike throughout. */
  parting?: Parting;
  /** What else is set differently. */
  settings: string[];
}

/** A decision as it is compared: by what it does, since releases word and count the same step differently. */
interface Choice extends Happening {
  effect: string;
}

interface Fork {
  atMs: number;
  choices: Pair<Choice | undefined>;
}

/** For each object, the changes that controllers made to it, and the first of each unexpected decision about it. */
function choicesOf({ trace }: Run): Map<string, Choice[]> {
  const lanes = new Map<string, Choice[]>();
  const add = (lane: string, choice: Choice): void => void lanes.set(lane, [...(lanes.get(lane) ?? []), choice]);
  for (const write of trace.writes.slice(trace.firstWrite)) {
    if (write.note?.rule.effect === 'acts')
      add(write.key, { ...written(write), effect: `${write.actor} ${describeWrite(write)}` });
  }
  for (const decision of trace.passes.flatMap(decisionsOf)) {
    const { note, pass, visit } = decision;
    const lane = `${note.rule.id} ${note.about?.[0] ?? pass.key}`;
    if (wellKnown(note).pitfall && visit.atMs >= 0 && !lanes.has(lane))
      add(lane, { ...decided(decision), effect: note.rule.id });
  }
  return lanes;
}

function firstFork(runs: Pair<Run>): Fork | undefined {
  const [left, right] = runs.map(choicesOf) as Pair<Map<string, Choice[]>>;
  let first: Fork | undefined;
  for (const lane of new Set([...left.keys(), ...right.keys()])) {
    const [ours, theirs] = [left.get(lane) ?? [], right.get(lane) ?? []];
    const differs = ours.findIndex(({ effect, atMs }, index): boolean => {
      const other = theirs[index];
      return effect !== other?.effect || Math.abs(atMs - other.atMs) > SLACK_MS;
    });
    const index = differs < 0 ? ours.length : differs;
    const atMs = Math.min(ours[index]?.atMs ?? Infinity, theirs[index]?.atMs ?? Infinity);
    if (atMs < (first?.atMs ?? Infinity)) first = { atMs, choices: [ours[index], theirs[index]] };
  }
  return first;
}

/** What the same controller did in the other run at that time, where that run has no such decision. */
function counterpart({ trace }: Run, { pass, atMs }: Choice): Happening | undefined {
  const near = trace.passes
    .filter((other): boolean => other.chart === pass?.chart && other.key === pass.key)
    .flatMap(decisionsOf)
    .filter(({ note, visit }): boolean => note.rule.effect !== 'reports' && Math.abs(visit.atMs - atMs) < SECOND)
    .sort((a, b): number => Math.abs(a.visit.atMs - atMs) - Math.abs(b.visit.atMs - atMs));
  return near[0] && decided(near[0]);
}

function positionIn({ world }: Run, which: Switch, pass: PassRecord | undefined): Position {
  if (!pass) return world.api.installation.profile.position(which);
  const { server, namespace } = parseKey(pass.key);
  return world.api.profileOf(server, namespace).position(which);
}

/** The switches that are set differently, likeliest first: read by the pass that forked, then read most lately. */
function suspects(runs: Pair<Run>, { atMs, choices }: Fork): (SwitchDifference & { read: boolean })[] {
  const reads = new Map<string, { rank: number; pass: PassRecord }>();
  for (const pass of runs.flatMap(({ trace }): PassRecord[] => trace.passes)) {
    const forked = choices.some((choice): boolean => choice?.pass === pass);
    for (const visit of pass.path.filter((candidate): boolean => forked || candidate.atMs <= atMs)) {
      const rank = forked ? Number.MAX_SAFE_INTEGER - Math.abs(visit.atMs - atMs) : visit.atMs;
      for (const name of Object.keys(visit.switches ?? {}))
        if (rank > (reads.get(name)?.rank ?? -Infinity)) reads.set(name, { rank, pass });
    }
  }
  const rankOf = ({ name }: { name: string }): number => reads.get(name)?.rank ?? Number.MIN_SAFE_INTEGER;
  return SWITCHES.map((which) => {
    const { name } = which;
    const positions = runs.flatMap((run): SwitchRead[] =>
      switchesOf({ [name]: positionIn(run, which, reads.get(name)?.pass) }),
    );
    return { name, positions: positions as Pair<SwitchRead>, read: reads.has(name) };
  })
    .filter(({ positions: [left, right] }): boolean => left.position !== right.position)
    .sort((a, b): number => rankOf(b) - rankOf(a));
}

/** A scenario in which one variant has further overrides. */
export function overridden(
  scenario: Scenario,
  variant: string | undefined,
  more: Pick<Scenario, 'versions' | 'switches'>,
): Scenario {
  const merged = <T extends Pick<Scenario, 'versions' | 'switches'>>(own: T): T => ({
    ...own,
    versions: { ...own.versions, ...more.versions },
    switches: { ...own.switches, ...more.switches },
  });
  const own = scenario.variants?.[variant ?? ''];
  return own && variant
    ? { ...scenario, variants: { ...scenario.variants, [variant]: merged(own) } }
    : merged(scenario);
}

/** Whether flipping one switch, and nothing else, makes a run part from itself by `atMs`. */
async function changesBy({ scenario, run }: Side, { name, position }: SwitchRead, atMs: number): Promise<boolean> {
  const { variant } = run.plan;
  const flipped = await simulate(overridden(scenario, variant, { switches: { [name]: position } }), variant);
  return (firstFork([run, flipped])?.atMs ?? Infinity) <= atMs + SECOND;
}

async function culprits(
  sides: Pair<Side>,
  fork: Fork,
  otherwiseAlike: boolean,
): Promise<Pick<Parting, 'switches' | 'tried'>> {
  const runs: Pair<Run> = [sides[0].run, sides[1].run];
  const likely = suspects(runs, fork).slice(0, MAX_TRIALS);
  if (otherwiseAlike && likely.length === 1) return { switches: likely, tried: true };
  if (runs.some(({ trace }): boolean => trace.writes.length > MAX_TRIAL_WRITES))
    return { switches: likely.filter(({ read }): boolean => read).slice(0, 1), tried: false };
  // Where one switch hides behind another, it shows only when flipped from the other side.
  const switches: SwitchDifference[] = [];
  for (const { name, positions } of likely) {
    if ((await changesBy(sides[0], positions[1], fork.atMs)) || (await changesBy(sides[1], positions[0], fork.atMs)))
      switches.push({ name, positions });
  }
  return { switches, tried: true };
}

function differingCommands(runs: Pair<Run>, atMs: number): Parting['commands'] {
  const [left, right] = runs.map(({ trace }): string[] => [
    ...new Set(
      trace.writes.flatMap((write): string[] =>
        write.actor === 'user' && write.command && write.atMs <= atMs ? [write.command] : [],
      ),
    ),
  ]) as Pair<string[]>;
  const own: Pair<string | undefined> = [
    left.find((line) => !right.includes(line)),
    right.find((line) => !left.includes(line)),
  ];
  return own.some(Boolean) ? own : undefined;
}

function differingSettings(runs: Pair<Run>): string[] {
  const [left, right] = runs.map(({ plan: { settings, env, steps, actions } }): Record<string, unknown> => {
    const { versions, seed, timing } = settings;
    return { versions, seed, timing, variables: env, steps: [steps, actions] };
  });
  return Object.keys(left ?? {}).filter((name): boolean => !equal(left?.[name], right?.[name]));
}

/** Finds the first decision in which two runs of one scenario differ, and what made it differ. */
export async function compareRuns(left: Side, right: Side): Promise<RunComparison> {
  const runs: Pair<Run> = [left.run, right.run];
  const settings = differingSettings(runs);
  const fork = firstFork(runs);
  if (!fork) return { settings };
  const { atMs, choices } = fork;
  const commands = differingCommands(runs, atMs);
  const leading = choices.find((choice): boolean => choice?.atMs === atMs) as Choice;
  const decisions = runs.map((run, side): Reason | undefined => {
    const own = choices[side];
    const happening = own && own.atMs - atMs < SECOND ? own : (counterpart(run, leading) ?? own);
    return happening && reasonFor(happening);
  }) as Parting['decisions'];
  return {
    settings,
    parting: { atMs, decisions, ...(await culprits([left, right], fork, settings.length === 0)), commands },
  };
}
