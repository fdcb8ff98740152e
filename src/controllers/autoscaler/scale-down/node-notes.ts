import { keyFor, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { listed, type Facts, type Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { machineKey } from '../provider/delete-nodes';
import type { Group } from '../provider/group';
import type { NodeRule } from './rules';

interface Located {
  /** By Node name. */
  members: ReadonlyMap<string, { group: Group; machine: string }>;
  memory: { nodeServer: string };
}

/** Gathers why each Node stays, and makes one note for all that share a reason. */
export class NodeNotes {
  private readonly reasons = new Map<string, { rule: Rule; facts: Facts; untilMs?: number; names: string[] }>();

  add<F extends Facts>(name: string, rule: NodeRule<F>, facts: NoInfer<F>, untilMs?: number): void {
    const id = `${rule.id} ${untilMs} ${Object.values(facts).join()}`;
    const known = this.reasons.get(id);
    if (known) known.names.push(name);
    else this.reasons.set(id, { rule, facts, untilMs, names: [name] });
  }

  record({ members, memory }: Located, reconcile: Reconcile): void {
    for (const { rule, facts, untilMs, names } of this.reasons.values()) {
      const about = new Set<Key>();
      for (const name of names) {
        const member = members.get(name);
        about.add(keyFor(Nodes, undefined, name, memory.nodeServer));
        if (member) about.add(machineKey(member.group, member.machine)).add(member.group.key);
      }
      reconcile.note(rule, { ...facts, nodes: listed(names, 'Nodes') }, { about: [...about], untilMs });
    }
  }
}
