import { messageOf } from '../../engine/message-of';
import type * as jobs from '../../explore/jobs';
import { Pool } from '../../explore/pool';
import type { Subject } from '../../explore/subject';
import type { Scenario } from '../../scenario/format';
import { Simulator } from '../worker/simulator';

export const CORES = navigator.hardwareConcurrency;

/** Many runs of one scenario, on workers of their own. It outlives its dialog, so that an answer is still there on return. */
export class Exploration<Progress, Result> {
  subject = $state.raw<Subject>();
  state = $state<'running' | 'done' | 'cancelled' | 'failed'>();
  progress = $state.raw<Progress>();
  result = $state.raw<Result>();
  error = $state<string>();
  /** The scenarios that were opened from the result. */
  private opened = new WeakSet<Scenario>();
  private end: (() => void) | undefined;

  /** Whether it explored this, or led to it. */
  covers({ scenario, variant }: Subject): boolean {
    return variant === this.subject?.variant && (scenario === this.subject?.scenario || this.opened.has(scenario));
  }

  ledTo(scenario: Scenario): void {
    this.opened.add(scenario);
  }

  async start(
    subject: Subject,
    work: (pool: Pool<typeof jobs>, onProgress: (progress: Progress) => void) => Promise<Result>,
  ): Promise<void> {
    this.cancel();
    if (subject !== this.subject) this.opened = new WeakSet();
    [this.subject, this.state, this.progress, this.result] = [subject, 'running', undefined, undefined];
    const ending = new AbortController();
    const { signal } = ending;
    // Each starts its worker with its first job, so a small task uses few.
    const simulators = Array.from({ length: CORES }, () => new Simulator());
    const end = (this.end = () => {
      ending.abort();
      for (const simulator of simulators) simulator.end();
    });
    const threads = simulators.map((simulator) => simulator.tasks<typeof jobs>());
    try {
      const result = await work(new Pool(threads, signal), (progress) => {
        if (!signal.aborted) this.progress = progress;
      });
      if (!signal.aborted) [this.result, this.state] = [result, 'done'];
    } catch (error) {
      if (!signal.aborted) [this.error, this.state] = [messageOf(error), 'failed'];
    } finally {
      end();
    }
  }

  /** Ends the workers at once. */
  cancel(): void {
    if (this.state === 'running') this.state = 'cancelled';
    this.end?.();
  }
}
