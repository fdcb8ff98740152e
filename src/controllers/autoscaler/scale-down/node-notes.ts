import { keyFor, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { sameFields } from '../../../api/merge-patch';
import { listed, type Facts, type Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import type { NodeRule } from './rules';

interface Located {
  /** By Node name. */
  members: ReadonlyMap<string, { group: { key: Key }; keys: readonly Key[] }>;
  memory: { nodeServer: string };
}

interface Reason {
  rule: Rule;
  facts: Facts;
  untilMs: number | undefined;
  names: string[];
}

/** Gathers why each Node stays, and makes one note for all that share a reason. */
export class NodeNotes {
  private readonly reasons = new Map<string, Reason>();
  /** Most Nodes stay for the same reason as the one before. */
  private last: Reason | undefined;

  add<F extends Facts>(name: string, rule: NodeRule<F>, facts: NoInfer<F>, untilMs?: number): void {
    let reason = this.last;
    if (reason?.rule.id !== rule.id || reason.untilMs !== untilMs || !sameFields(reason.facts, facts)) {
      const id = `${rule.id} ${untilMs} ${Object.values(facts).join()}`;
      reason = this.reasons.get(id) ?? { rule, facts, untilMs, names: [] };
      this.reasons.set(id, (this.last = reason));
    }
    reason.names.push(name);
  }

  record(located: Located, reconcile: Reconcile): void {
    for (const { rule, facts, untilMs, names } of this.reasons.values())
      reconcile.note(rule, { ...facts, nodes: listed(names, 'Nodes') }, { about: keysOf(names, located), untilMs });
  }
}

/** The Nodes, with their Machines and groups. */
function keysOf(names: readonly string[], { members, memory }: Located): Key[] {
  const keys: Key[] = [];
  const groups = new Set<Key>();
  for (const name of names) {
    const member = members.get(name);
    if (member) keys.push(...member.keys);
    else keys.push(keyFor(Nodes, undefined, name, memory.nodeServer));
    if (!member || groups.has(member.group.key)) continue;
    groups.add(member.group.key);
    keys.push(member.group.key);
  }
  // The trace keeps it, and a list that grew has room to spare.
  return keys.slice();
}
