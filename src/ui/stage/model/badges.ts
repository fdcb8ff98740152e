import { countWhile } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Badge, BadgeChange } from '../../../engine/trace';
import { Versions, type Place } from './cursor';

type Slots = Readonly<Record<string, Badge | undefined>>;

const FAULTS = /^(cloud|controller\/)/;

function deadlinesIn(badge: Badge | undefined): number {
  return badge?.untilMs === undefined ? 0 : 1;
}

/** The badges in force at any time. */
export class BadgeBoard {
  private readonly bySubject = new Map<string, Versions<Slots>>();
  private readonly faultSubjects: string[] = [];
  /** How many deadlines are in force after so many changes. */
  private readonly deadlines = [0];

  constructor(
    private readonly changes: readonly BadgeChange[],
    private readonly place: Place,
  ) {}

  /** Returns the span of time over which the badges stay as they now are. */
  seek(atMs: number): [number, number] {
    const { changes, place } = this;
    for (; place.length < changes.length; place.length++) this.add(place.length);
    place.at = countWhile(changes, (change) => change.atMs <= atMs);
    return [changes[place.at - 1]?.atMs ?? -Infinity, changes[place.at]?.atMs ?? Infinity];
  }

  at(subject: string, slot: string): Badge | undefined {
    return this.slotsOf(subject)?.[slot];
  }

  /** In order of their slots. */
  on(subject: string): Badge[] {
    const slots = this.slotsOf(subject);
    if (!slots) return [];
    return Object.keys(slots)
      .sort()
      .map((slot) => slots[slot])
      .filter((badge) => badge !== undefined);
  }

  hasDeadlines(): boolean {
    return this.deadlines[this.place.at] !== 0;
  }

  /** The cloud and the controllers that have a badge, in order. */
  faulty(): string[] {
    return this.faultSubjects.filter((subject) => this.on(subject).length > 0).sort();
  }

  private slotsOf(subject: string): Slots | undefined {
    return this.bySubject.get(subject)?.read(this.place);
  }

  private add(index: number): void {
    const { subject, slot, badge } = required(this.changes[index]);
    let versions = this.bySubject.get(subject);
    if (!versions) {
      this.bySubject.set(subject, (versions = new Versions()));
      if (FAULTS.test(subject)) this.faultSubjects.push(subject);
    }
    const { latest } = versions;
    this.deadlines.push(required(this.deadlines[index]) + deadlinesIn(badge) - deadlinesIn(latest?.[slot]));
    versions.add(index, { ...latest, [slot]: badge });
  }
}
