import type { Draft } from '../document/revision';
import type { Progress } from '../worker/computations';
import type { Simulator } from '../worker/simulator';
import type { RunSummary } from '../worker/summary';

/**
 * A query waits for at most one slice, and a fleet's first picture for the first. Where queries or a busy page keep the
 * worker from its work, slices are longer.
 */
const SLICE_MS = { first: 10, least: 40, most: 160, timesThePause: 3 };
/** At first the page is busy only with showing the run, and the reader waits for every answer. */
const SETTLING_MS = 1000;
/**
 * A summary reads the whole trace, and so does each open panel's index. Making them at times that grow by a factor
 * keeps their total cost in proportion to the run's.
 */
const SUMMARY_FACTOR = 1.6;
const LEAST_SUMMARY_GAP_MS = 400;

let nextId = 0;

/** The page's hold on one run that the worker computes in slices. */
export class Computation {
  /** Undefined until the first slice has ended. */
  progress = $state.raw<Progress>();
  /** The reader has asked for no more slices. */
  stopped = $state(false);
  /** A slice is under way. */
  busy = false;
  private readonly id = nextId++;
  private readonly begunMs = performance.now();
  private summaryDueMs = 0;
  private sliceMs = SLICE_MS.first;

  constructor(
    private readonly simulator: Simulator,
    readonly draft: Draft,
  ) {}

  get elapsedMs(): number {
    return performance.now() - this.begunMs;
  }

  get active(): boolean {
    return !this.stopped && !this.progress?.done;
  }

  get summaryDue(): boolean {
    return !this.active || this.elapsedMs >= this.summaryDueMs;
  }

  /** Computes one slice, which stops early at `untilMs` of simulated time. */
  async advance(untilMs: number = Infinity): Promise<Progress> {
    const { simulator, id, draft } = this;
    this.busy = true;
    try {
      if (!this.progress) await simulator.call((api) => api.begin(id, draft.scenario, draft.variant));
      const [askedMs, { sliceMs }] = [this.elapsedMs, this];
      const progress = await simulator.call((api) => api.advance(id, sliceMs, untilMs));
      const pauseMs = this.elapsedMs - askedMs - sliceMs;
      const wantedMs = this.elapsedMs < SETTLING_MS ? 0 : pauseMs * SLICE_MS.timesThePause;
      this.sliceMs = Math.max(SLICE_MS.least, Math.min(SLICE_MS.most, wantedMs));
      return (this.progress = progress);
    } finally {
      this.busy = false;
    }
  }

  /** Points the slot's queries at the run so far. */
  async show(slot: number): Promise<RunSummary> {
    const summary = await this.simulator.call((api) => api.show(this.id, slot));
    this.summaryDueMs = Math.max(this.elapsedMs * SUMMARY_FACTOR, this.elapsedMs + LEAST_SUMMARY_GAP_MS);
    return summary;
  }

  drop(): void {
    this.stopped = true;
    this.simulator.drop(this.id);
  }
}
