import type { Scenario } from '../../scenario/format';
import { startRun, type Advance, type Run } from '../../scenario/simulate';
import { RunContext } from './context';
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
      steps.some(({ index }): boolean => !scenario.steps?.[index]?.setup) ||
      (steps.length === plan.steps.length && steps.every((step): boolean => step.endMs < endMs)),
    busyActions: actions.filter((action): boolean => action.endMs === endMs).map(({ index }): number => index),
    done: !partial,
  };
}

/** The worker's runs. The page asks for each slice, so its queries are answered in between. */
export class Computations {
  /** What each session's queries see, by `Session.slot`. */
  readonly shown = new Map<number, RunContext>();
  private readonly begun = new Map<number, Computation>();

  /** Computes the run's first millisecond. */
  async begin(id: number, scenario: Scenario, variant: string | undefined): Promise<void> {
    const advance = startRun(scenario, variant);
    this.begun.set(id, { scenario, advance, run: await advance((): boolean => true) });
  }

  /** Computes for `wallMs` of real time, and no further than `untilMs` of simulated time. */
  async advance(id: number, wallMs: number, untilMs: number): Promise<Progress> {
    const computation = this.find(id);
    const { clock } = computation.run.world.engine;
    const deadline = performance.now() + wallMs;
    computation.run = await computation.advance((): boolean => clock.nowMs >= untilMs || performance.now() >= deadline);
    // The hash goes on from where it last stopped, so this spreads its cost over the slices.
    computation.run.trace.hash();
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
