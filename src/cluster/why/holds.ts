import { parseKey, type Key } from '../../api/key';
import { Nodes } from '../../api/kinds/node';
import { Pods } from '../../api/kinds/workloads';
import { required } from '../../engine/required';
import type { Note } from '../../engine/rule';
import type { Model } from '../../model/model';
import { accepts } from '../../runtime/controller';
import { blockingOf, isAtRest, type Blocker } from './blockers';
import { decided } from './chain';
import { reasonFor, type Reason } from './reason';
import { decisionsOf, matters, wellKnown, type Decision, type Records, type When } from './records';
import { aboveOf, childrenOf, selvesOf } from './relatives';
import { Waits } from './waits';

/** Something that holds an object back, itself or by way of others. */
export interface Hold {
  reason: Reason;
  /** The hold that this one explains. Absent for one on the object itself, or on a relative that nothing led to. */
  explains?: Hold;
  /** How many objects lie between it and the one asked about. */
  depth: number;
  /** It holds nothing back: there is nothing to do, or its object is a mirror. */
  idle: boolean;
  /** It only keeps what is well as it is, so it explains nothing about any other object. */
  keeps?: boolean;
  /** It only says again what the object's status does. */
  symptom?: boolean;
  /** A call or its whole reconcile ended with an error, or its machine has failed. */
  failing: boolean;
  /** It gives the error with which a call was answered. */
  refused?: boolean;
  /** What lies beneath its object can explain it: it is the wait of that object's own controller, or names others. */
  passesOn: boolean;
  /** The other objects that it waits for. */
  names: readonly Key[];
  /** It was found by way of what manages the object, and so counts for less than the object's own. */
  above?: boolean;
}

interface Stop {
  key: Key;
  depth: number;
  via?: Hold;
}

/** A walk from an object to all that it waits for. It tells each rule once, where it first meets it. */
class Walk {
  readonly holds = new Map<string, Hold>();
  readonly seen = new Set<Key>();
  /** One note of the autoscaler's is about many Nodes, and is met at each. */
  private readonly keepsNodes = new Map<Note, boolean>();
  private readonly waits: Waits;
  private readonly model: Model;

  constructor(
    private readonly records: Records,
    private readonly when: When,
  ) {
    this.waits = new Waits(records, when);
    this.model = records.modelAt(when);
  }

  from(start: Stop): void {
    const stops = [start];
    for (const stop of stops) for (const next of this.visit(stop)) stops.push(next);
  }

  /** Whether something that manages an object waits, other than for one of that object's siblings. */
  waitsOver(manager: Key, key: Key): boolean {
    const isSibling = (other: Key): boolean => parseKey(other).kind === parseKey(key).kind;
    return this.waits
      .on(manager)
      .some(({ note: { rule, about } }) => rule.effect === 'waits' && about?.length !== 0 && !about?.some(isSibling));
  }

  private visit({ key, depth, via }: Stop): Stop[] {
    const { records, model } = this;
    const { writeCount } = this.when;
    const selves = selvesOf(records, key, writeCount).filter((self) => !this.seen.has(self));
    const next: Stop[] = [];
    const follow = (keys: Key[], from: Hold | undefined): void => {
      for (const other of keys) if (!this.seen.has(other)) next.push({ key: other, depth: depth + 1, via: from });
    };
    let own: Hold | undefined;
    for (const self of selves) this.seen.add(self);
    for (const self of selves) {
      const object = required(records.objectAt(self, writeCount));
      for (const decision of this.waits.on(self)) {
        const idle = this.isIdle(decision, self);
        const keeps = this.keeps(decision, self);
        if ((idle || keeps) && depth > 0) continue;
        const hold =
          this.holds.get(decision.note.rule.id) ?? this.addWait(decision, { key: self, depth, via }, { idle, keeps });
        if (!idle && !keeps && (!own || (hold.passesOn && !own.passesOn))) own = hold;
        follow(wellKnown(decision.note).because ?? [], hold);
      }
      const { blockers, links } = blockingOf(model, self, object, own !== undefined);
      for (const blocker of blockers) follow(blocker.because, this.addBlocker(blocker, depth, own ?? via));
      follow(links, own ?? via);
    }
    for (const self of selves) follow(childrenOf(records, self, writeCount), own ?? via);
    return next;
  }

  private isIdle(decision: Decision, key: Key): boolean {
    const { rule, about } = decision.note;
    if (rule.effect === 'reports' || about?.length === 0) return true;
    // A mirror is meant to be left alone by its own API's controllers.
    const resource = this.model.get(key);
    const mirror = resource && this.model.mirrorOf(resource);
    return (
      !!mirror &&
      this.model.authorityOf(resource) !== 'authoritative' &&
      this.isOwnControllers(decision, key, mirror.key)
    );
  }

  private keeps({ note }: Decision, key: Key): boolean {
    const atRest = (one: Key): boolean => isAtRest(this.model, one, this.records.objectAt(one, this.when.writeCount));
    if (!this.keepsNodes.has(note)) {
      const nodes = note.about?.filter((one) => parseKey(one).kind === Nodes.id) ?? [];
      this.keepsNodes.set(note, nodes.length > 0 && nodes.every(atRest));
    }
    return this.keepsNodes.get(note) === true || atRest(key);
  }

  /** What keeps a pair in step is woken by both, unlike the controller of one side. */
  private isOwnControllers({ reconcile }: Decision, key: Key, mirror: Key): boolean {
    const { model } = this.records;
    const kind = required(model.api.catalog.withId(parseKey(mirror).kind));
    const { watches = [] } = model.controllerNamed(reconcile.controller) ?? {};
    return reconcile.key === key && !watches.some(({ kinds }) => accepts(kinds, kind));
  }

  private addWait(decision: Decision, { key, depth, via }: Stop, standing: Pick<Hold, 'idle' | 'keeps'>): Hold {
    const { reconcile, note } = decision;
    const sinceMs = standing.idle ? undefined : this.waits.sinceMs(decision, key);
    const machine = this.model.machine(parseKey(key).kind, this.records.objectAt(key, this.when.writeCount));
    const last = this.records.writesTo(key, this.when.writeCount).at(-1);
    // A group's own controller only quotes the error of one of its machines.
    const refused = !!wellKnown(note).error && !this.model.isGroupKind(parseKey(reconcile.key).kind);
    const endsReconcile = decisionsOf(reconcile).findLast((one) => matters(one.note))?.note === note;
    const hold: Hold = {
      reason: { ...reasonFor(this.records.model, decided(decision)), subject: key, sinceMs },
      explains: via,
      depth,
      ...standing,
      symptom:
        last?.kind === Pods.id &&
        last.actor === reconcile.controller &&
        !last.object.metadata.deletionTimestamp &&
        !wellKnown(note).because,
      refused,
      failing:
        refused ||
        (reconcile.error !== undefined && endsReconcile) ||
        (reconcile.key === key && machine?.failed === true),
      names: wellKnown(note).because ?? [],
      passesOn: reconcile.key === key || wellKnown(note).because !== undefined,
    };
    this.holds.set(note.rule.id, hold);
    return hold;
  }

  private addBlocker({ id, since, because, ...words }: Blocker, depth: number, via: Hold | undefined): Hold {
    const { atMs } = this.when;
    const sinceMs = since ? Math.min(atMs, Math.max(0, this.records.model.api.engine.clock.msOf(since))) : atMs;
    const hold: Hold = this.holds.get(id) ?? {
      reason: { ...words, atMs: sinceMs, sinceMs, actor: id, unusual: 'blocker', comparisons: [], switches: [] },
      explains: via,
      depth,
      idle: false,
      failing: false,
      names: because,
      passesOn: because.length > 0,
    };
    this.holds.set(id, hold);
    return hold;
  }
}

/** What holds an object back, nearest first: its own waits, those that they lead to, and then those of what manages it. */
export function holdsOf(records: Records, key: Key, when: When): { holds: Hold[]; reached: Key[] } {
  const walk = new Walk(records, when);
  walk.from({ key, depth: 0 });
  const own = walk.holds.size;
  const managers = aboveOf(records, key, when.writeCount);
  for (const [level, manager] of managers.entries())
    if (walk.waitsOver(manager, key)) walk.from({ key: manager, depth: level + 1 });
  const all = [...walk.holds.values()];
  for (const [index, hold] of all.entries()) hold.above = index >= own || managers.includes(hold.reason.subject ?? '');
  const rank = ({ idle, keeps }: Hold): number => (idle ? 2 : Number(keeps ?? false));
  return { holds: all.sort((a, b) => rank(a) - rank(b)), reached: [...walk.seen] };
}
