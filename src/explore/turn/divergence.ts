import equal from 'fast-deep-equal';
import type { ReconcileRecord, Trace, Write } from '../../api/object';
import { decided, written, type Cause } from '../../cluster/why/chain';
import { decisionsOf, matters, wellKnown } from '../../cluster/why/records';
import { SECOND } from '../../engine/duration';
import { addTo } from '../../engine/grouping';
import type { Rule } from '../../engine/rule';
import type { Visit } from '../../engine/trace';

/** A reconcile that went otherwise than its counterpart in another run. */
export interface Divergence {
  reconcile: ReconcileRecord;
  counterpart: ReconcileRecord | undefined;
  /** The first place in its path that differs. */
  at: number;
}

export interface Oddity extends Cause {
  /** The decision itself differs, and not only bookkeeping or what a write holds. */
  decides: boolean;
}

function laneOf({ chart, key }: ReconcileRecord): string {
  return `${chart} ${key}`;
}

function distance({ startMs: atMs }: ReconcileRecord, { startMs, lastStartMs }: ReconcileRecord): number {
  return Math.max(0, startMs - atMs, atMs - lastStartMs);
}

function sameVisit(a: Visit, b: Visit | undefined): boolean {
  return a.state === b?.state && equal(a.exit, b.exit) && equal(a.notes, b.notes);
}

export function sameWrite(a: Write, b: Write | undefined): boolean {
  const unversioned = ({ object }: Write): object => ({
    ...object,
    metadata: { ...object.metadata, resourceVersion: undefined },
  });
  return a.key === b?.key && a.verb === b.verb && equal(unversioned(a), unversioned(b));
}

/** One run held against another, reconcile by reconcile. */
export class Alignment {
  private readonly lanes = new Map<string, ReconcileRecord[]>();
  private readonly writes = new Map<ReconcileRecord | undefined, Write[]>();
  private readonly theirRules = new Set<Rule>();

  constructor(ours: Trace, theirs: Trace) {
    for (const reconcile of theirs.reconciles) {
      addTo(this.lanes, laneOf(reconcile), reconcile);
      for (const { notes = [] } of reconcile.path) for (const { rule } of notes) this.theirRules.add(rule);
    }
    for (const { writes } of [ours, theirs]) for (const write of writes) addTo(this.writes, write.reconcile, write);
  }

  private writesOf(reconcile: ReconcileRecord): Write[] {
    return this.writes.get(reconcile) ?? [];
  }

  /** The other run's reconciles of the same object, within a moment of this one. */
  private around(reconcile: ReconcileRecord): ReconcileRecord[] {
    return (this.lanes.get(laneOf(reconcile)) ?? []).filter((other) => distance(reconcile, other) <= SECOND);
  }

  /** Undefined if the other run's nearest reconcile of that object does the same. */
  divergenceOf(reconcile: ReconcileRecord): Divergence | undefined {
    const lane = this.lanes.get(laneOf(reconcile)) ?? [];
    const least = lane.reduce((nearest, other) => Math.min(nearest, distance(reconcile, other)), Infinity);
    const near = lane.filter((other) => distance(reconcile, other) === least);
    const places = near.map((other) => this.firstDifference(reconcile, other));
    if (places.includes(-1)) return undefined;
    return { reconcile, counterpart: near[0], at: places[0] ?? 0 };
  }

  /** What a reconcile decided or wrote, and none of the other run's did at about that time. At best a failure, or by a rule that it never applies. */
  onlyIn(reconcile: ReconcileRecord, counterpart: ReconcileRecord | undefined): Oddity | undefined {
    const others = [...this.around(reconcile), ...(counterpart ? [counterpart] : [])];
    const said = new Set(others.flatMap(decisionsOf).map(({ note }) => note.rule.say(note.facts)));
    const theirs = others.flatMap((other) => this.writesOf(other));
    const own = decisionsOf(reconcile).filter(({ note }) => !said.has(note.rule.say(note.facts)));
    const odd = this.writesOf(reconcile).filter((write) => !theirs.some((one) => sameWrite(write, one)));
    const weighty = own.filter(({ note }) => matters(note));
    const decision =
      weighty.find(({ note }) => wellKnown(note).error) ??
      weighty.find(({ note }) => !this.theirRules.has(note.rule)) ??
      weighty[0] ??
      own[0];
    const write = decision ? odd.find(({ note }) => note === decision.note) : odd[0];
    const cause = write ? written(write) : decision && decided(decision);
    return cause && { ...cause, decides: decision !== undefined && matters(decision.note) };
  }

  private firstDifference(reconcile: ReconcileRecord, other: ReconcileRecord): number {
    const { path } = reconcile;
    const turn = path.findIndex((visit, index) => !sameVisit(visit, other.path[index]));
    const [ours, theirs] = [this.writesOf(reconcile), this.writesOf(other)];
    const odd = ours.find((write, index) => !sameWrite(write, theirs[index])) ?? theirs[ours.length];
    if (!odd) return turn;
    const sent = (odd.reconcile?.path ?? []).findLastIndex(({ atMs }) => atMs < odd.atMs);
    return Math.min(turn < 0 ? path.length - 1 : turn, Math.max(0, sent));
  }
}
