import type { Badge, BadgeChange } from '../../../engine/trace';

/** The badges in force at any time, reached by applying or undoing changes from the last time asked for. */
export class BadgeBoard {
  private readonly bySubject = new Map<string, Map<string, Badge>>();
  /** For each change applied, what it replaced. */
  private readonly replaced: (Badge | undefined)[] = [];

  constructor(private readonly changes: readonly BadgeChange[]) {}

  /** Returns the span of time over which the badges stay as they now are. */
  seek(atMs: number): [number, number] {
    const { changes, replaced } = this;
    for (let next; (next = changes[replaced.length]) && next.atMs <= atMs;) replaced.push(this.put(next, next.badge));
    for (let last; (last = changes[replaced.length - 1]) && last.atMs > atMs;) this.put(last, replaced.pop());
    return [changes[replaced.length - 1]?.atMs ?? -Infinity, changes[replaced.length]?.atMs ?? Infinity];
  }

  at(subject: string, slot: string): Badge | undefined {
    return this.bySubject.get(subject)?.get(slot);
  }

  /** Another value whenever the subject's badges change. */
  versionOf(subject: string | undefined): unknown {
    return subject && this.bySubject.get(subject);
  }

  /** In order of their slots, so that the way here does not matter. */
  on(subject: string): Badge[] {
    const slots = this.bySubject.get(subject);
    return slots ? [...slots.keys()].sort().map((slot) => slots.get(slot) as Badge) : [];
  }

  hasDeadlines(): boolean {
    for (const slots of this.bySubject.values())
      for (const { untilMs } of slots.values()) if (untilMs !== undefined) return true;
    return false;
  }

  subjects(prefix: string): string[] {
    return [...this.bySubject.keys()].filter((subject) => subject.startsWith(prefix)).sort();
  }

  private put({ subject, slot }: BadgeChange, badge: Badge | undefined): Badge | undefined {
    const slots = new Map(this.bySubject.get(subject));
    const before = slots.get(slot);
    if (badge) slots.set(slot, badge);
    else slots.delete(slot);
    if (slots.size > 0) this.bySubject.set(subject, slots);
    else this.bySubject.delete(subject);
    return before;
  }
}
