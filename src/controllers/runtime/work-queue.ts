import type { Key } from '../../api/key';
import type { Write } from '../../api/object';
import type { Clock, Timer } from '../../engine/clock';
import type { Trigger } from '../../engine/trace';

export interface Wake {
  trigger: Trigger;
  cause?: Write;
}

/** client-go's work queue: first in, first out, each key once, and at most one delayed add for a key. */
export class WorkQueue {
  private readonly waiting = new Map<Key, Wake>();
  private readonly delayed = new Map<Key, { timer: Timer; wake: Wake; needed: boolean }>();

  constructor(
    private readonly clock: Clock,
    private readonly onAdd: () => void,
  ) {}

  get empty(): boolean {
    return this.waiting.size === 0;
  }

  add(key: Key, wake: Wake): void {
    if (!this.waiting.has(key)) this.waiting.set(key, wake);
    this.onAdd();
  }

  /** The earlier of two delayed adds wins. `needed` keeps the run from settling before it. */
  addAfter(key: Key, delayMs: number, wake: Wake, needed: boolean): void {
    const existing = this.delayed.get(key);
    const atMs = Math.min(this.clock.nowMs + delayMs, existing?.timer.atMs ?? Infinity);
    if (existing?.timer.atMs === atMs && existing.needed === needed) return;
    existing?.timer.cancel();
    const fire = (): void => {
      this.delayed.delete(key);
      this.add(key, wake);
    };
    this.delayed.set(key, {
      timer: this.clock.after(atMs - this.clock.nowMs, fire, needed ? 'work' : 'background'),
      wake,
      needed,
    });
  }

  /** A delayed add that a later pass no longer asks for still fires, but the run need not wait for it. */
  relax(key: Key): void {
    const existing = this.delayed.get(key);
    if (existing?.needed) this.addAfter(key, Infinity, existing.wake, false);
  }

  take(): [Key, Wake] | undefined {
    const [next] = this.waiting;
    if (next) this.waiting.delete(next[0]);
    return next;
  }

  clear(): void {
    for (const { timer } of this.delayed.values()) timer.cancel();
    this.delayed.clear();
    this.waiting.clear();
  }
}
