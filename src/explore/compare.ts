import equal from 'fast-deep-equal';
import { reasonFor, switchRead, type Reason, type Stage } from '../cluster/why/reason';
import { switchNamed } from '../controllers/all-switches';
import { SECOND } from '../engine/duration';
import { required } from '../engine/required';
import { expectationName } from '../scenario/expectation-name';
import type { Run } from '../scenario/simulate';
import { findCulprits, type Culprits, type SwitchDifference } from './culprits';
import { differencesOf, type Difference } from './differences';
import { counterpart, firstFork, mapPair, type Fork, type Pair } from './fork';
import { causeOf } from './proven-why';
import { leastCure, type Cure } from './turn/cure';
import { Inquiry } from './turn/inquiry';
import { switchValueIn } from './turn/suspects';
import { Trials, type Side } from './turn/trials';
import { isFreeOf, troublesOf, type Trouble } from './turn/trouble';
import { turnOf } from './wrong-turn';

export interface Parting extends Culprits {
  atMs: number;
  /** By when the reconcile that differed has made its writes. */
  shownMs: number;
  /** What each run decided there, or next did to the same object. Undefined if it did nothing more. */
  decisions: Pair<Reason | undefined>;
  /** The first commands that differ, if they come before it. */
  commands?: Pair<string | undefined>;
  /** Where the switch is read, in the run that goes wrong. */
  stage?: Stage;
}

/** What goes wrong in one run, and not in the other. */
export interface Contrast {
  side: 0 | 1;
  /** The names of the expectations, or else of the checks. */
  troubles: string[];
}

export interface RunComparison {
  /** Undefined if the same goes wrong in both, or nothing does. */
  contrast?: Contrast;
  /** Where the cause of the contrast acts, or else the first change that differs. Undefined if none does. */
  parting?: Parting;
  /** What they are given differently, apart from releases and switches. */
  differences: Difference[];
}

function differingCommands(runs: Pair<Run>, atMs: number): Parting['commands'] {
  const [left, right] = mapPair(runs, ({ trace }) => [
    ...new Set(
      trace.writes.flatMap((write) =>
        write.actor === 'user' && write.command && write.atMs <= atMs ? [write.command] : [],
      ),
    ),
  ]);
  const own: Pair<string | undefined> = [
    left.find((line) => !right.includes(line)),
    right.find((line) => !left.includes(line)),
  ];
  return own.some(Boolean) ? own : undefined;
}

function ordered<T>(side: 0 | 1, own: T, other: T): Pair<T> {
  return side === 0 ? [own, other] : [other, own];
}

/** An expectation counts for more than a finding, and the left run for more than the right. */
function contrastOf(runs: Pair<Run>): { side: 0 | 1; troubles: [Trouble, ...Trouble[]] } | undefined {
  for (const broken of [true, false]) {
    for (const side of [0, 1] as const) {
      const [run, other] = ordered(side, ...runs);
      const [first, ...rest] = troublesOf(run).filter((one) => !!one.step === broken && isFreeOf(other, one));
      if (first) return { side, troubles: [first, ...rest] };
    }
  }
  return undefined;
}

function atSwitches(inquiry: Inquiry, cure: Cure, other: Run, side: 0 | 1, tried: boolean): Parting {
  const turn = turnOf(inquiry, cure);
  const { atMs } = turn.moment;
  const switches = Object.entries(cure.flips).map(([name, to]): SwitchDifference => {
    const which = switchNamed(name);
    const values = ordered(side, which ? switchValueIn(inquiry.run, which) : to, to);
    return { name, values: mapPair(values, (switchValue) => switchRead(name, switchValue)) };
  });
  const reconcile = inquiry.run.trace.reconciles[turn.reconcile?.index ?? -1];
  const meanwhile = reconcile && counterpart(other.trace, { atMs, reconcile });
  const instead = turn.instead ?? (meanwhile && reasonFor(other.world.model, meanwhile));
  const leads = ({ name }: SwitchDifference): number => Number(name === turn.switch?.name);
  return {
    atMs,
    shownMs: Math.max(atMs, Math.min(turn.reconcile?.endMs ?? atMs, atMs + SECOND)),
    decisions: ordered(side, turn.did, instead),
    switches: switches.sort((a, b) => leads(b) - leads(a)),
    tried,
    stage: causeOf(turn)?.stage,
  };
}

function atFork(runs: Pair<Run>, { atMs, choices }: Fork, culprits: Culprits): Parting {
  const leading = required(choices.find((choice) => choice?.atMs === atMs));
  const shownMs = Math.max(atMs, Math.min(leading.reconcile?.endMs ?? atMs, atMs + SECOND));
  const decisions = mapPair(runs, (run, side) => {
    const own = choices[side];
    const link = own && own.atMs - atMs < SECOND ? own : (counterpart(run.trace, leading) ?? own);
    return link && reasonFor(run.world.model, link);
  });
  return { atMs, shownMs, decisions, ...culprits, commands: differingCommands(runs, atMs) };
}

/** The least switches that rid a run of its troubles when they are flipped to where the other run has them. */
async function partingOver(
  troubles: [Trouble, ...Trouble[]],
  trials: Trials,
  other: Run,
  side: 0 | 1,
): Promise<Parting | undefined> {
  const inquiry = new Inquiry(trials.side, troubles[0]);
  const suspects = inquiry.suspectsBeside(other);
  const cure = await leastCure(trials, suspects, (run) => troubles.every((trouble) => isFreeOf(run, trouble)));
  if (cure) return atSwitches(inquiry, cure, other, side, true);
  const likeliest = trials.spent ? suspects.slice(0, 1) : [];
  if (likeliest.length === 0) return undefined;
  return atSwitches(inquiry, { flips: Object.fromEntries(likeliest), run: other }, other, side, false);
}

/**
 * Finds why two runs of one scenario end differently, and when that cause acts. Where they end alike, it finds the
 * first change that differs. `trialsOf` gives the trials of the run that goes wrong.
 */
export async function compareRuns(
  left: Side,
  right: Side,
  trialsOf: (side: Side) => Trials = (side) => new Trials(side),
): Promise<RunComparison> {
  const runs: Pair<Run> = [left.run, right.run];
  const differences = differencesOf([left.run.plan, right.run.plan]);
  const found = contrastOf(runs);
  if (!found) {
    const fork = firstFork([left.run.trace, right.run.trace]);
    const alike = differences.length === 0 && equal(left.run.plan.settings.versions, right.run.plan.settings.versions);
    return { differences, parting: fork && atFork(runs, fork, await findCulprits([left, right], fork, alike)) };
  }
  const { side, troubles } = found;
  const names = troubles.map(({ step, finding }) => (step ? expectationName(step) : finding.check));
  const contrast = { side, troubles: [...new Set(names)] };
  const [wrong, other] = ordered(side, left, right);
  const parting = await partingOver(troubles, trialsOf(wrong), other.run, side);
  const fork = parting ? undefined : firstFork([left.run.trace, right.run.trace]);
  return { contrast, differences, parting: fork ? atFork(runs, fork, { switches: [], tried: true }) : parting };
}
