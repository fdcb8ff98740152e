import { parseKey, type Key, type KeyParts } from '../api/key';
import type { Write } from '../api/object';
import type { Clock, Timer } from '../engine/clock';
import { bound } from '../engine/copy';
import type { Trigger } from '../engine/trace';

export interface Wake {
  trigger: Trigger;
  cause?: Write;
}

/** All that a queue knows of one key. */
export class Item {
  readonly parts: KeyParts;
  /** Why it is in the queue, while it is. */
  wake: Wake | undefined = undefined;
  delayed: { timer: Timer; wake: Wake; needed: boolean } | undefined = undefined;
  /** Failed reconciles in a row. */
  failures = 0;
  restingUntilMs = -Infinity;

  constructor(readonly key: Key) {
    this.parts = parseKey(key);
  }
}

/** client-go's work queue: first in, first out, each key once, and at most one delayed add for a key. */
export class WorkQueue {
  private readonly items = new Map<Key, Item>();
  private arrivals: Item[] = [];
  /** Earlier arrivals, with the first at the end. */
  private departures: Item[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly onAdd: () => void,
  ) {}

  get empty(): boolean {
    return this.arrivals.length + this.departures.length === 0;
  }

  item(key: Key): Item {
    let item = this.items.get(key);
    if (!item) this.items.set(key, (item = new Item(key)));
    return item;
  }

  add(item: Item, wake: Wake): void {
    if (!item.wake) this.arrivals.push(item);
    item.wake ??= wake;
    this.onAdd();
  }

  /** The earlier of two delayed adds wins. `needed` keeps the run from settling before it. */
  addAfter(item: Item, delayMs: number, wake: Wake, needed: boolean): void {
    const { delayed } = item;
    const atMs = Math.min(this.clock.nowMs + delayMs, delayed?.timer.atMs ?? Infinity);
    if (delayed?.timer.atMs === atMs && delayed.needed === needed) return;
    delayed?.timer.cancel();
    const fire = bound(this.addDelayed, this, item, wake);
    const timer = this.clock.after(atMs - this.clock.nowMs, fire, needed ? 'work' : 'background');
    item.delayed = { timer, wake, needed };
  }

  /** A delayed add that a later reconcile no longer asks for still fires, but the run need not wait for it. */
  relax(item: Item): void {
    if (item.delayed?.needed) this.addAfter(item, Infinity, item.delayed.wake, false);
  }

  /** For a key that may never come again. */
  dropIfIdle(item: Item): void {
    if (!item.wake && !item.delayed && item.restingUntilMs <= this.clock.nowMs) this.items.delete(item.key);
  }

  take(): { item: Item; wake: Wake } | undefined {
    if (this.departures.length === 0) {
      const spent = this.departures;
      this.departures = this.arrivals.reverse();
      this.arrivals = spent;
    }
    const item = this.departures.pop();
    const wake = item?.wake;
    if (!item || !wake) return undefined;
    item.wake = undefined;
    return { item, wake };
  }

  /** Forgets everything, as a restart does. */
  clear(): void {
    for (const { delayed } of this.items.values()) delayed?.timer.cancel();
    this.items.clear();
    this.arrivals = [];
    this.departures = [];
  }

  private addDelayed(item: Item, wake: Wake): void {
    item.delayed = undefined;
    this.add(item, wake);
  }
}
