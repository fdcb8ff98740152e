import { keyFor, parseKey, type Key } from '../../api/key';
import type { KubeObject, ReconcileRecord, Trace, Write } from '../../api/object';
import { Replay } from '../../api/replay';
import { addTo } from '../../engine/grouping';
import type { Note, Ranked } from '../../engine/rule';
import type { Visit } from '../../engine/trace';
import { countWhile } from '../../engine/order';
import { Model } from '../../model/model';

/** A moment of a trace: a time, and how many writes had been made. */
export interface When {
  atMs: number;
  writeCount: number;
}

/** A note, with where it was made. */
export interface Decision {
  reconcile: ReconcileRecord;
  visit: Visit;
  note: Note;
}

/** The facts that explanations read by name. */
interface WellKnownFacts {
  /** The candidates of a choice, best first. */
  ranking?: Ranked[];
  /** What a call was answered with, if it failed. */
  error?: string;
  /** The other objects whose state decided it. */
  because?: Key[];
}

export function wellKnown(note: Note | undefined): WellKnownFacts {
  return note?.facts ?? {};
}

/** Whether a note is more than bookkeeping. */
export function matters({ rule }: Note): boolean {
  return rule.effect !== 'reports' || rule.release !== undefined;
}

export function decisionsOf(reconcile: ReconcileRecord): Decision[] {
  return reconcile.path.flatMap((visit) => (visit.notes ?? []).map((note): Decision => ({ reconcile, visit, note })));
}

const SUBJECTS = new WeakMap<Note, ReadonlySet<Key>>();

/** The keys that a decision is about: the reconciled object, and those that it names. */
export function subjectsOf({ reconcile, note }: Decision): ReadonlySet<Key> {
  const subjects = SUBJECTS.get(note) ?? new Set([reconcile.key, ...(note.about ?? [])]);
  SUBJECTS.set(note, subjects);
  return subjects;
}

/** The candidates that a decision ranked, which are of the kind of the first object that it names. */
function candidatesOf({ note }: Decision): Key[] {
  const { server, kind, namespace } = parseKey(note.about?.[0] ?? '');
  return (wellKnown(note).ranking ?? []).map(({ name }) => keyFor({ id: kind }, namespace, name, server));
}

/** A trace, indexed by object. It covers what the trace held when it was made. */
export class Records {
  private readonly writes = new Map<Key, Write[]>();
  private readonly decisions = new Map<Key, Decision[]>();
  private readonly reconciles = new Map<Key, ReconcileRecord[]>();
  private readonly keysByName = new Map<string, Key[]>();
  private readonly keyByUid = new Map<string, Key>();
  private readonly keysByOwnerUid = new Map<string, Set<Key>>();
  private replay: Replay | undefined;

  readonly trace: Trace;

  /** `model` is the run's own. */
  constructor(readonly model: Model) {
    const trace = (this.trace = model.api.engine.trace);
    for (const write of trace.writes) this.addWrite(write);
    for (const reconcile of trace.reconciles.toSorted((a, b) => a.startMs - b.startMs)) {
      addTo(this.reconciles, reconcile.key, reconcile);
      this.addDecisions(reconcile);
    }
    for (const decisions of this.decisions.values()) decisions.sort((a, b) => a.visit.atMs - b.visit.atMs);
  }

  has(key: Key): boolean {
    return this.writes.has(key);
  }

  /** The writes to an object among the first `writeCount` of the log. */
  writesTo(key: Key, writeCount: number): Write[] {
    const writes = this.writes.get(key) ?? [];
    return writes.slice(
      0,
      countWhile(writes, ({ index }) => index < writeCount),
    );
  }

  /** The object after the first `writeCount` writes; undefined if it is not there then. */
  objectAt(key: Key, writeCount: number): KubeObject | undefined {
    const last = this.writesTo(key, writeCount).at(-1);
    return last?.verb === 'delete' ? undefined : last?.object;
  }

  /** The groups and machines of a moment. They are valid until the next call. */
  modelAt({ atMs, writeCount }: When): Model {
    const { families, api } = this.model;
    this.replay ??= new Replay(this.trace.writes);
    return new Model(families, api, this.replay.seek(writeCount), { nowMs: atMs });
  }

  /** The decisions about an object up to `atMs`, oldest first, without bookkeeping. */
  decisionsAbout(key: Key, atMs: number): Decision[] {
    return (this.decisions.get(key) ?? []).filter(({ visit }) => visit.atMs <= atMs);
  }

  /** The reconciles that the same chart began for the same key up to `atMs`. */
  laneOf({ chart, key }: ReconcileRecord, atMs: number): ReconcileRecord[] {
    return (this.reconciles.get(key) ?? []).filter(
      (reconcile) => reconcile.chart === chart && reconcile.startMs <= atMs,
    );
  }

  /** Every object that ever had this name, of any kind. */
  keysNamed(name: string): Key[] {
    return this.keysByName.get(name) ?? [];
  }

  ownersOf({ metadata }: KubeObject): Key[] {
    return (metadata.ownerReferences ?? []).flatMap(({ uid }): Key | Key[] => this.keyByUid.get(uid) ?? []);
  }

  /** Every object that this one ever owned. */
  dependentsOf({ metadata }: KubeObject): Key[] {
    return [...(this.keysByOwnerUid.get(metadata.uid) ?? [])];
  }

  private addDecisions(reconcile: ReconcileRecord): void {
    let ranked = false;
    for (const visit of reconcile.path) {
      for (const note of visit.notes ?? []) {
        if (!matters(note)) continue;
        const decision = { reconcile, visit, note };
        // A scale-down repeats its ranking with each deletion, and the candidates need hear of it only once.
        const candidates = !ranked && wellKnown(note).ranking ? candidatesOf(decision) : [];
        ranked ||= wellKnown(note).ranking !== undefined;
        for (const subject of [reconcile.key, ...(note.about ?? []), ...candidates]) {
          const known = this.decisions.get(subject);
          if (!known) this.decisions.set(subject, [decision]);
          else if (known.at(-1) !== decision) known.push(decision);
        }
      }
    }
  }

  private addWrite(write: Write): void {
    const { key, object, previous } = write;
    const { name, uid, ownerReferences = [] } = object.metadata;
    if (!this.writes.has(key)) addTo(this.keysByName, name, key);
    addTo(this.writes, key, write);
    if (!previous) this.keyByUid.set(uid, key);
    if (ownerReferences === previous?.metadata.ownerReferences) return;
    for (const owner of ownerReferences)
      this.keysByOwnerUid.set(owner.uid, (this.keysByOwnerUid.get(owner.uid) ?? new Set<Key>()).add(key));
  }
}
