import type { Scenario } from '../../scenario/format';
import { startRun, type Advance, type Run } from '../../scenario/simulate';
import { historyOf } from '../stage/model/stager';
import { RunContext } from './context';
import { Spare } from './spare';
import { summarize, type RunSummary } from './summary';

/** How far a run has been computed. */
export interface Progress {
  nowMs: number;
  writes: number;
  stepsBegun: number;
  steps: number;
  /** It is past its leading `setup` steps. */
  opened: boolean;
  /** The actions that may still be under way, by their index. */
  busyActions: number[];
  done: boolean;
}

/** A larger run gets no spare, which would double its memory. */
const MOST_SPARE_WRITES = 150_000;
const SPARE_SLICE_MS = 12;

interface Computation {
  scenario: Scenario;
  advance: Advance;
  run: Run;
}

function progressOf({ scenario, run }: Computation): Progress {
  const { endMs, trace, steps, plan, actions, partial } = run;
  return {
    nowMs: endMs,
    writes: trace.writes.length - trace.firstWrite,
    stepsBegun: steps.length,
    steps: plan.steps.length,
    opened:
      steps.some(({ index }) => !scenario.steps?.[index]?.setup) ||
      (steps.length === plan.steps.length && steps.every((step) => step.endMs < endMs)),
    busyActions: actions.filter((action) => action.endMs === endMs).map(({ index }) => index),
    done: !partial,
  };
}

/** The worker's runs. The page asks for each slice, so its queries are answered in between. */
export class Computations {
  /** What each session's queries see, by `Session.slot`. */
  readonly shown = new Map<number, RunContext>();
  private readonly begun = new Map<number, Computation>();
  private spare: Spare | undefined;

  /** Computes the run's first millisecond, or takes the spare's head start. */
  async begin(id: number, scenario: Scenario, variant: string | undefined): Promise<void> {
    const { spare } = this;
    this.spare = undefined;
    const ahead = await spare?.become(scenario, variant);
    const advance = ahead?.advance ?? startRun(scenario, variant);
    this.begun.set(id, { scenario, advance, run: ahead?.run ?? (await advance(() => true)) });
  }

  /** Brings the spare of the slot's run one slice nearer to `atMs`. Tells whether there is no more to do. */
  async prepare(slot: number, atMs: number): Promise<boolean> {
    const { scenario, run } = this.shown.get(slot) ?? {};
    if (!scenario || !run || run.partial || run.trace.writes.length > MOST_SPARE_WRITES || atMs <= 0) return true;
    if (!this.spare?.leadsTo(scenario, run.plan.variant, atMs)) this.spare = new Spare(scenario, run.plan.variant);
    return this.spare.approach(atMs, SPARE_SLICE_MS);
  }

  /** Computes for `wallMs` of real time, and no further than `untilMs` of simulated time. */
  async advance(id: number, wallMs: number, untilMs: number): Promise<Progress> {
    const computation = this.find(id);
    const { clock } = computation.run.world.engine;
    const deadline = performance.now() + wallMs;
    computation.run = await computation.advance(() => clock.nowMs >= untilMs || performance.now() >= deadline);
    // Both go on from where they last stopped, so this spreads their cost over the slices.
    computation.run.trace.hash();
    historyOf(computation.run);
    return progressOf(computation);
  }

  /** From now on the slot's queries see this run, as far as it has come. */
  show(id: number, slot: number): RunSummary {
    const { scenario, run } = this.find(id);
    const context = new RunContext(scenario, run, this.shown);
    const summary = summarize(context);
    this.shown.set(slot, context);
    return summary;
  }

  drop(id: number): void {
    this.begun.delete(id);
  }

  private find(id: number): Computation {
    const computation = this.begun.get(id);
    if (!computation) throw new Error('The simulator no longer has this run.');
    return computation;
  }
}
