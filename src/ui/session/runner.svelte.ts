import { sameRun, type Draft } from '../document/revision';
import type { Progress } from '../worker/computations';
import type { RunSummary } from '../worker/summary';
import { Computation } from './computation.svelte';
import type { Readiness } from './readiness';
import type { SessionState } from './state';

/** A slice that outlasts a Cancel by this long is taken to be stuck. */
const STUCK_MS = 1500;

/** A run to compute, and what to do with it. */
export interface Job {
  draft: Draft;
  /** Whether enough is known to show the run before its end. */
  ready: Readiness;
  /** Takes the first summary, and then each longer one. */
  adopt(run: RunSummary, first: boolean): Promise<void>;
  /** A slice ends early at this simulated time, which `ready` may be waiting for. */
  reachMs?: number;
  /** It goes no further than where it is first shown, as if cancelled. */
  halts?: boolean;
}

/** Computes a session's runs, one slice at a time. A new run goes ahead of the rest of the one that is shown. */
export class Runner {
  private coming = $state.raw<Computation>();
  private shown = $state.raw<{ computation: Computation; job: Job }>();
  /** The shown run has a slice or a summary to come. */
  private growing = $state(false);
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: SessionState) {}

  get computing(): boolean {
    return this.coming !== undefined || this.growing;
  }

  get progress(): Progress | undefined {
    return (this.coming ?? this.shown?.computation)?.progress;
  }

  /** Jobs are made in turn, each on the result of the one before. Tells whether the run came to be shown. */
  start(makeJob: () => Job | undefined): Promise<boolean> {
    return this.enqueue(async (): Promise<boolean> => {
      const job = makeJob();
      if (!job) return false;
      const computation = (this.coming = new Computation(this.session.simulator, job.draft));
      try {
        return await this.bringUp(computation, job);
      } catch (error) {
        this.session.fail('This scenario could not be run', error);
        return false;
      } finally {
        if (this.shown?.computation !== computation) computation.drop();
        this.coming = undefined;
      }
    });
  }

  /** Gives up a run that is not shown yet, unless it is the one that is wanted. */
  abandonFor(wanted: Draft): void {
    if (this.coming && this.shown && !sameRun(this.coming.draft, wanted)) this.coming.stopped = true;
  }

  /** Asks for no more slices. If the one under way does not end, `onStuck` is called. */
  stop(onStuck: () => void): void {
    const stopped = [this.coming, this.shown?.computation].filter((computation) => !!computation);
    for (const computation of stopped) computation.stopped = true;
    setTimeout(() => stopped.some(({ busy, stopped: still }) => busy && still) && onStuck(), STUCK_MS);
  }

  resume(): void {
    if (this.shown) this.shown.computation.stopped = false;
    this.grow();
  }

  async finished(): Promise<void> {
    while (this.computing) await this.queue;
  }

  dispose(): void {
    if (this.coming) this.coming.stopped = true;
    void this.enqueue(async () => {
      this.shown?.computation.drop();
      this.shown = undefined;
      this.session.simulator.release(this.session.slot);
    });
  }

  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result;
    return result;
  }

  private async bringUp(computation: Computation, job: Job): Promise<boolean> {
    const { reachMs = Infinity } = job;
    let progress = await computation.advance(reachMs);
    while (computation.active && !job.ready(progress, computation.elapsedMs))
      progress = await computation.advance(progress.nowMs < reachMs ? reachMs : Infinity);
    if (computation.stopped && this.shown && !job.halts) return false;
    if (job.halts) computation.stopped = true;
    await job.adopt(await computation.show(this.session.slot), true);
    this.shown?.computation.drop();
    this.shown = { computation, job };
    this.grow();
    return true;
  }

  private grow(): void {
    if (this.growing || !this.shown?.computation.active) return;
    this.growing = true;
    void this.enqueue(async () => {
      await this.growOneSlice();
      this.growing = false;
      this.grow();
    });
  }

  private async growOneSlice(): Promise<void> {
    if (!this.shown || !this.session.run?.partial) return;
    const { computation, job } = this.shown;
    try {
      if (computation.active) await computation.advance();
      if (computation.summaryDue) await job.adopt(await computation.show(this.session.slot), false);
    } catch (error) {
      computation.stopped = true;
      this.session.fail('The rest of this run could not be computed', error);
    }
  }
}
