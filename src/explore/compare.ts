import equal from 'fast-deep-equal';
import { reasonFor, type Reason } from '../cluster/why/reason';
import { SECOND } from '../engine/duration';
import type { Run } from '../scenario/simulate';
import { findCulprits, type Culprits, type Side } from './culprits';
import { counterpart, firstFork, type Choice, type Pair } from './fork';

export interface Parting extends Culprits {
  atMs: number;
  /** By when the reconcile that differed has made its writes. */
  shownMs: number;
  /** What each run decided there, or next did to the same object. Undefined if it did nothing more. */
  decisions: Pair<Reason | undefined>;
  /** The first commands that differ, if they come before it. */
  commands?: Pair<string | undefined>;
}

export interface RunComparison {
  /** Undefined if the controllers decide alike throughout. */
  parting?: Parting;
  /** What else is set differently. */
  settings: string[];
}

function differingCommands(runs: Pair<Run>, atMs: number): Parting['commands'] {
  const [left, right] = runs.map(({ trace }) => [
    ...new Set(
      trace.writes.flatMap((write) =>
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
  return Object.keys(left ?? {}).filter((name) => !equal(left?.[name], right?.[name]));
}

/** Finds the first decision in which two runs of one scenario differ, and what made it differ. */
export async function compareRuns(left: Side, right: Side): Promise<RunComparison> {
  const runs: Pair<Run> = [left.run, right.run];
  const settings = differingSettings(runs);
  const fork = firstFork([left.run.trace, right.run.trace]);
  if (!fork) return { settings };
  const { atMs, choices } = fork;
  const commands = differingCommands(runs, atMs);
  const leading = choices.find((choice) => choice?.atMs === atMs) as Choice;
  const shownMs = Math.max(atMs, Math.min(leading.pass?.endMs ?? atMs, atMs + SECOND));
  const decisions = runs.map((run, side): Reason | undefined => {
    const own = choices[side];
    const link = own && own.atMs - atMs < SECOND ? own : (counterpart(run.trace, leading) ?? own);
    return link && reasonFor(run.world.model, link);
  }) as Parting['decisions'];
  return {
    settings,
    parting: {
      atMs,
      shownMs,
      decisions,
      ...(await findCulprits([left, right], fork, settings.length === 0)),
      commands,
    },
  };
}
