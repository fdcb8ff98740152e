import equal from 'fast-deep-equal';
import type { Clock } from './clock';
import type { Facts, Note } from './rule';
import { TraceHash } from './trace-hash';

export interface GuardResult {
  name: string;
  held: boolean;
  facts?: Facts;
}

/** A transition of a chart. No two have the same three fields. */
export interface Transition {
  /** The state that declares it, which may lie around the one that was left. */
  from: string;
  /** Absent for an eventless transition. */
  event?: string;
  guard?: string;
}

/** One stay in one atomic state of a chart. */
export interface Visit {
  /** Its path, such as `syncReplicas.deleteMachine`. */
  state: string;
  atMs: number;
  /** What ended the stay. */
  exit?: Transition;
  /** The guards tried on the way out, in order. */
  guards?: readonly GuardResult[];
  notes?: Note[];
  switches?: Readonly<Record<string, string | boolean>>;
}

export type Trigger = 'watch' | 'timer' | 'retry' | 'resync' | 'start' | 'step' | 'parent';

/** One way through a chart, from rest to rest. */
export interface ReconcileRecord<T = unknown> {
  controller: string;
  chart: string;
  key: string;
  trigger: Trigger;
  /** The write that woke it; for a timer, the one that woke the reconcile that set the timer. */
  cause?: Write<T>;
  startMs: number;
  endMs: number;
  /** How many writes its view had received when it began, and for which kinds fewer, under `sim lag`. */
  seenWrites: number;
  laggingKinds?: Record<string, number>;
  path: Visit[];
  error?: string;
  /** Identical reconciles in a row that wrote nothing are stored once. */
  count: number;
  lastStartMs: number;
}

/** Who made a write, and why. */
export interface Origin<T = unknown> {
  /** A controller's name, or `user`. */
  actor: string;
  /** @internal */
  reconcile?: ReconcileRecord<T>;
  /** @internal The decision that the write carries out. */
  note?: Note;
  /** @internal The user's command line. */
  command?: string;
}

export interface Write<T = unknown> extends Origin<T> {
  /** @internal */
  index: number;
  atMs: number;
  server: string;
  /** @internal The id of the object's kind. */
  kind: string;
  /** @internal */
  key: string;
  verb: 'create' | 'update' | 'delete';
  /** @internal What was stored before; absent for `create`. */
  previous?: T;
  /** For `delete`, the object as it last stood. */
  object: T;
}

/** Something that the page shows but no object holds: a deadline, a backoff, an instance's state, a fault. */
export interface Badge {
  label: string;
  tone: 'plain' | 'waiting' | 'alarm';
  /** What the label has no room for. */
  detail?: string;
  /** With `untilMs`, the page draws a ring that runs out. */
  sinceMs?: number;
  untilMs?: number;
}

export interface BadgeChange {
  atMs: number;
  /** An object's key, `instance/<provider id>`, `controller/<name>` or `cloud`. */
  subject: string;
  slot: string;
  /** Absent when the slot is cleared. */
  badge?: Badge;
}

export interface LogLine {
  atMs: number;
  controller: string;
  /** The key of the reconcile that logged it. */
  key: string;
  level: 'info' | 'warning' | 'error';
  text: string;
}

/** A switch that the API server read while it admitted a request, which it may have refused. */
export interface AdmissionRead<T = unknown> extends Origin<T> {
  name: string;
  switchValue: string | boolean;
  atMs: number;
  /** How many writes had been made. */
  writeCount: number;
  key: string;
}

export interface Finding {
  check: string;
  atMs: number;
  message: string;
  /** @internal The key of the object it is about. */
  subject?: string;
  /** @internal How many writes had been made. */
  writeCount?: number;
}

/** Everything that happened in a run, in order. */
export class Trace<T extends object> {
  readonly writes: Write<T>[] = [];
  /** @internal In order of their first write or sleep, or else their end. */
  readonly reconciles: ReconcileRecord<T>[] = [];
  /** @internal */
  readonly badges: BadgeChange[] = [];
  /** @internal */
  readonly logs: LogLine[] = [];
  readonly findings: Finding[] = [];
  /** @internal Each read for a user's request, and the first of each switch for a controller's. */
  readonly admissionReads: AdmissionRead<T>[] = [];
  readonly notices: Set<string> = new Set();
  /** @internal The notices of a field or flag that is used, and that the release does not have. */
  readonly lacking = new Set<string>();
  /** @internal The writes before this index built the starting cluster, at negative times. */
  firstWrite = 0;
  private readonly runningHash = new TraceHash();
  /** By chart, then by key. */
  private readonly lastQuietReconcile = new Map<string, Map<string, ReconcileRecord<T> | undefined>>();
  private readonly readForControllers = new Set<string>();
  private readonly currentBadges = new Map<string, Badge | undefined>();

  /** @internal */
  constructor(private readonly clock: Clock) {}

  /** @internal The starting cluster is up, and no later reconcile is folded into one of its. */
  start(): void {
    this.firstWrite = this.writes.findLastIndex(({ atMs }) => atMs < 0) + 1;
    this.lastQuietReconcile.clear();
  }

  /** @internal The reconciles that have ended and can still change, as a later one is folded into them. */
  openReconciles(): ReconcileRecord<T>[] {
    return [...this.lastQuietReconcile.values()].flatMap((lanes) => [...lanes.values()].flatMap((last) => last ?? []));
  }

  /** @internal */
  noticeLacking(text: string): void {
    this.notices.add(text);
    this.lacking.add(text);
  }

  /** @internal */
  wantsAdmissionRead(name: string, { actor }: Origin<T>): boolean {
    if (actor === 'user') return true;
    const first = !this.readForControllers.has(name);
    this.readForControllers.add(name);
    return first;
  }

  /** @internal Stores a reconcile. One that is `quiet` wrote nothing, and is folded into an identical one before it. */
  addReconcile(reconcile: ReconcileRecord<T>, quiet: boolean): void {
    let lanes = this.lastQuietReconcile.get(reconcile.chart);
    if (!lanes) this.lastQuietReconcile.set(reconcile.chart, (lanes = new Map()));
    const last = quiet && lanes.get(reconcile.key);
    if (last && samePath(last, reconcile)) {
      last.count++;
      last.lastStartMs = reconcile.startMs;
      return;
    }
    this.reconciles.push(reconcile);
    lanes.set(reconcile.key, quiet ? reconcile : undefined);
  }

  /** @internal */
  badgeAt(subject: string, slot: string): Badge | undefined {
    return this.currentBadges.get(`${subject} ${slot}`);
  }

  /** @internal */
  setBadge(subject: string, slot: string, badge: Badge | undefined): void {
    const place = `${subject} ${slot}`;
    if (equal(this.currentBadges.get(place), badge)) return;
    this.currentBadges.set(place, badge);
    this.badges.push({ atMs: this.clock.nowMs, subject, slot, badge });
  }

  /** Covers every write and its time, but no `message` field: wording may change without changing a run. */
  hash(): string {
    return this.runningHash.of(this.writes);
  }
}

function samePath<T>(a: ReconcileRecord<T>, b: ReconcileRecord<T>): boolean {
  return (
    a.error === b.error &&
    a.path.length === b.path.length &&
    a.path.every((visit: Visit, index: number) => {
      const other = b.path[index];
      return (
        visit.state === other?.state &&
        visit.switches === other.switches &&
        equal(visit.guards, other.guards) &&
        equal(visit.notes, other.notes)
      );
    })
  );
}
