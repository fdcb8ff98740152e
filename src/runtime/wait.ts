import { ApiError } from '../api/errors';
import { REPLY_MS, REQUEST_MS } from '../api/latency';
import { CloudError } from '../cloud/instance';
import type { Clock, Timer } from '../engine/clock';
import type { Process } from './process';

/** Both machine APIs poll their cache this often, for this long, after creating or deleting. */
const CACHE_POLL_MS = 100;
const CACHE_TIMEOUT_MS = 10_000;

/** Every 100 ms, or at once and then a fifth later each time. */
export type Polling = 'steady' | 'backoff';

/** The one thing that a state waits for. It ends through the event queue, and not while its controller is held. */
export class Wait {
  private readonly clock: Clock;
  private timer: Timer | undefined;
  private dropped = false;

  constructor(
    private readonly process: Process,
    private readonly onEnd: (error?: Error) => void,
  ) {
    this.clock = process.api.engine.clock;
  }

  /** A request that has left is carried out, even if its caller has since moved on or crashed. */
  forCall<T>(perform: () => T, onReply: ((reply: T) => void) | undefined, extraMs: number = 0): void {
    this.clock.after(REQUEST_MS + this.process.slowMs + extraMs, () => {
      try {
        const reply = perform();
        this.later(REPLY_MS, () => {
          onReply?.(reply);
          this.onEnd();
        });
      } catch (error) {
        if (!(error instanceof ApiError || error instanceof CloudError)) throw error;
        this.later(REPLY_MS, () => this.onEnd(error));
      }
    });
  }

  forTime(delayMs: number, timerClass: 'work' | 'background'): void {
    this.later(delayMs, this.onEnd, timerClass);
  }

  forCache(shown: () => boolean, polling: Polling): void {
    const startMs = this.clock.nowMs;
    const deadlineMs = startMs + CACHE_TIMEOUT_MS;
    const pauseMs = (): number =>
      polling === 'steady' ? CACHE_POLL_MS : Math.ceil((this.clock.nowMs - startMs + 1) / 5);
    const poll = (): void => {
      if (shown()) this.onEnd();
      else if (this.clock.nowMs < deadlineMs) this.later(pauseMs(), poll);
      else this.onEnd(new Error('timed out waiting for the cache to show the change'));
    };
    this.later(pauseMs(), poll);
  }

  drop(): void {
    this.dropped = true;
    this.timer?.cancel();
  }

  private later(delayMs: number, proceed: () => void, timerClass: 'work' | 'background' = 'work'): void {
    if (this.dropped) return;
    const fire = (): void => {
      if (this.process.frozen) this.process.park(fire);
      else if (!this.dropped) proceed();
    };
    this.timer = this.clock.after(delayMs, fire, timerClass);
  }
}
