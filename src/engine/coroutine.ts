import type { Clock, Timer, TimerClass } from './clock';

/** Subscribes `wake` to something, and returns how to unsubscribe. */
export type Subscribe = (wake: () => void) => () => void;

/**
 * An async script on the virtual clock. The event loop stands still while it runs, so only one
 * thing happens at a time. It must not wait for two things at once.
 */
export class Coroutine {
  private yieldToLoop: () => void = (): void => undefined;
  private failLoop: (error: unknown) => void = (): void => undefined;

  private constructor(readonly clock: Clock) {}

  static start(
    clock: Clock,
    delayMs: number,
    timerClass: TimerClass,
    body: (coroutine: Coroutine) => Promise<void>,
  ): Timer {
    const coroutine = new Coroutine(clock);
    const begin = (): void => {
      body(coroutine).then(
        () => coroutine.yieldToLoop(),
        (error: unknown) => coroutine.failLoop(error),
      );
    };
    return clock.after(delayMs, () => coroutine.takeTurn(begin), timerClass);
  }

  /** Resumes after every other event of the millisecond in which the delay ends. */
  async sleep(delayMs: number, timerClass: 'script' | 'action' = 'script'): Promise<void> {
    await this.waitFor(() => (): void => undefined, delayMs, timerClass);
  }

  /** Resumes straight after the event that calls `wake` (true), or at the timeout (false). */
  waitFor(subscribe: Subscribe, timeoutMs: number, timerClass: 'script' | 'action' = 'script'): Promise<boolean> {
    return new Promise<boolean>((resolve: (woken: boolean) => void) => {
      let waiting = true;
      const resume = (woken: boolean): Promise<void> => {
        waiting = false;
        unsubscribe();
        return this.takeTurn(() => resolve(woken));
      };
      const timeout = this.clock.after(timeoutMs, () => resume(false), timerClass);
      const unsubscribe = subscribe(() => {
        if (!waiting) return;
        waiting = false;
        timeout.cancel();
        this.clock.after(0, () => resume(true), 'observer');
      });
      this.yieldToLoop();
    });
  }

  /** Lets time pass until no work is left (true), or for at most `limitMs` (false). */
  async settle(limitMs: number): Promise<boolean> {
    if (this.clock.settled) return true;
    return this.waitFor((wake: () => void): (() => void) => {
      this.clock.onceSettled(wake);
      return (): void => undefined;
    }, limitMs);
  }

  private takeTurn(proceed: () => void): Promise<void> {
    return new Promise<void>((resolve: () => void, reject: (error: unknown) => void) => {
      this.yieldToLoop = resolve;
      this.failLoop = reject;
      proceed();
    });
  }
}
