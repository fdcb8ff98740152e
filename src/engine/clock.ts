import TinyQueue from 'tinyqueue';
import { bindingOf } from './copy';

/**
 * What a timer stands for. It breaks ties within a millisecond, and only `work` keeps a run from settling.
 * - `observer`: a script that must look at a write before anything else happens.
 * - `work`: a call, a delivery, a cloud operation or a controller's deadline.
 * - `background`: a poll or resync, which changes nothing unless something else does.
 * - `script`: a sleeping script.
 * - `action`: the start of an action, after every other event of its millisecond.
 */
export type TimerClass = 'observer' | 'work' | 'background' | 'script' | 'action';

const RANK: Record<TimerClass, number> = { observer: 0, work: 1, background: 1, script: 2, action: 3 };

export interface Timer {
  readonly atMs: number;
  cancel(): void;
}

/** A callback that resumes a script returns a promise, which settles when the script next waits. */
type Callback = () => unknown;

/** How many timers of the class `work` are waiting. */
interface Backlog {
  size: number;
}

class Entry implements Timer {
  constructor(
    readonly atMs: number,
    readonly rank: number,
    readonly sequence: number,
    public callback: Callback | undefined,
    private readonly backlog: Backlog | undefined,
  ) {
    if (backlog) backlog.size++;
  }

  cancel(): void {
    if (this.callback && this.backlog) this.backlog.size--;
    this.callback = undefined;
  }
}

function byTurn(a: Entry, b: Entry): number {
  return a.atMs - b.atMs || a.rank - b.rank || a.sequence - b.sequence;
}

function firstLive(queue: TinyQueue<Entry>): Entry | undefined {
  while (queue.length > 0 && !queue.peek()?.callback) queue.pop();
  return queue.peek();
}

const SOON_MS = 10;

/** The one virtual clock and its queue. Ties go by class, then by order of scheduling. */
export class Clock {
  /** Most events are calls and deliveries, which would otherwise pass through a heap of thousands of deadlines. */
  private readonly soon = new TinyQueue<Entry>([], byTurn);
  private readonly later = new TinyQueue<Entry>([], byTurn);
  /** Formatting a date is slow, and most calls fall in the same second as the last. */
  private lastStamp = { second: NaN, text: '' };
  private sequence = 0;
  private readonly backlog: Backlog = { size: 0 };
  private settleListeners: (() => void)[] = [];

  /** `nowMs` counts from `epochMs`, the scenario's start. It is negative while a starting cluster comes up. */
  constructor(
    readonly epochMs: number,
    public nowMs: number = 0,
  ) {}

  get settled(): boolean {
    return this.backlog.size === 0;
  }

  /** Whether a checkpoint can copy all that is waiting. */
  get isCopyable(): boolean {
    return [...this.soon.data, ...this.later.data].every(({ callback }) => !callback || bindingOf(callback));
  }

  after(delayMs: number, callback: Callback, timerClass: TimerClass = 'work'): Timer {
    const atMs = this.nowMs + Math.max(0, Math.ceil(delayMs));
    const backlog = timerClass === 'work' ? this.backlog : undefined;
    const entry = new Entry(atMs, RANK[timerClass], this.sequence++, callback, backlog);
    (delayMs <= SOON_MS ? this.soon : this.later).push(entry);
    return entry;
  }

  /** Calls `listener` once, after the first event that leaves no work. */
  onceSettled(listener: () => void): void {
    this.settleListeners.push(listener);
  }

  /** When the next event is due; Infinity if there is none. */
  nextAtMs(): number {
    return this.nextQueue().peek()?.atMs ?? Infinity;
  }

  /** Runs the next event. If it resumed a script, the caller must await the result before ticking again. */
  tick(): Promise<void> | undefined {
    const entry = this.nextQueue().pop();
    const callback = entry?.callback;
    if (!entry || !callback) return undefined;
    this.nowMs = entry.atMs;
    entry.cancel();
    const result = callback();
    if (result instanceof Promise) return result.then(() => this.announceSettled());
    this.announceSettled();
    return undefined;
  }

  /** The RFC 3339 time, in whole seconds, as Kubernetes stores it. */
  timestamp(atMs: number = this.nowMs): string {
    const second = Math.floor((this.epochMs + atMs) / 1000);
    if (second !== this.lastStamp.second)
      this.lastStamp = { second, text: `${new Date(second * 1000).toISOString().slice(0, 19)}Z` };
    return this.lastStamp.text;
  }

  /** A stored timestamp, on this clock. */
  msOf(timestamp: string): number {
    return Date.parse(timestamp) - this.epochMs;
  }

  /** How long ago a stored timestamp was; 0 if there is none. */
  ageMs(timestamp: string | undefined): number {
    return timestamp ? this.nowMs - this.msOf(timestamp) : 0;
  }

  private nextQueue(): TinyQueue<Entry> {
    const [soon, later] = [firstLive(this.soon), firstLive(this.later)];
    return soon && (!later || byTurn(soon, later) < 0) ? this.soon : this.later;
  }

  private announceSettled(): void {
    if (!this.settled || this.settleListeners.length === 0) return;
    const listeners = this.settleListeners;
    this.settleListeners = [];
    for (const listener of listeners) listener();
  }
}
