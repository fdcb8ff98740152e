import type { Machine } from '../../cluster-api/api/types';
import { UNINITIALIZED_TAINT } from '../api/bootstrap';
import { LABELS_SYNCED, MANAGED_LABEL_PREFIX, NODE_POOL_KEY, POOL_TAINTS } from '../api/names';
import { keyOf } from '../../../api/key';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { Nodes, type Node, type Taint } from '../../../api/kinds/node';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, nameOf, type StringMap } from '../../../api/object';
import { plural, type Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { CONFIG_OPERATOR, ruleReader } from '../source';

export interface Work {
  node: Node;
  machine: Machine;
  pool: string;
}

const rule = ruleReader('node-sync', `${CONFIG_OPERATOR}/node`);

const SYNCED: Rule<{ node: string; pool: string; labels: number; taints: number }> = rule(
  'synced',
  'reports',
  ['node.go', 'Reconcile'],
  ({ node, pool, labels, taints }) =>
    `It gives Node ${node} the ${plural(labels, 'label')} and ${plural(taints, 'taint')} of NodePool ${pool}, once: later edits reach only new Nodes.`,
);

const AWAITS_TAINTS: Rule<{ node: string; machine: string }> = rule(
  'awaits-taints',
  'waits',
  ['node.go', 'Reconcile'],
  ({ node, machine }) => `Machine ${machine} does not carry its pool's taints yet, so Node ${node} takes no pods.`,
  () => 'It goes on when the NodePool controller has annotated that Machine.',
);

/** Undefined if the annotation is absent or unreadable. */
function taintsOn(machine: Machine): Taint[] | undefined {
  try {
    const taints: unknown = JSON.parse(annotationOf(machine, POOL_TAINTS) ?? '') ?? [];
    return Array.isArray(taints) ? taints.filter((taint?: Partial<Taint>) => taint?.key && taint.effect) : undefined;
  } catch {
    return undefined;
  }
}

function labelsOn({ metadata }: Machine): StringMap {
  const managed = Object.entries(metadata.labels ?? {}).filter(([key]) => key.startsWith(MANAGED_LABEL_PREFIX));
  return Object.fromEntries(managed.map(([key, value]) => [key.slice(MANAGED_LABEL_PREFIX.length), value]));
}

export const guards = {
  machineHasTaints: ({ machine }: Work): boolean => taintsOn(machine) !== undefined,
};

export const actions = {
  awaitTaints({ machine }: Work, reconcile: Reconcile): void {
    reconcile.note(
      AWAITS_TAINTS,
      { node: reconcile.name, machine: nameOf(machine) },
      { about: [keyOf(CapiMachines, machine)] },
    );
  },
  sync({ node, machine, pool }: Work, reconcile: Reconcile): void {
    const labels = labelsOn(machine);
    const added = taintsOn(machine) ?? [];
    const facts = { node: reconcile.name, pool, labels: Object.keys(labels).length, taints: added.length };
    reconcile.note(SYNCED, facts, { about: [keyOf(CapiMachines, machine)] });
    const replaced = (taint: Taint): boolean =>
      added.some(({ key, effect }) => key === taint.key && effect === taint.effect);
    const kept = node.spec?.taints?.filter((taint) => taint.key !== UNINITIALIZED_TAINT && !replaced(taint));
    const taints = [...(kept ?? []), ...added];
    const synced = mergePatch(node, {
      metadata: { labels: { ...labels, [NODE_POOL_KEY]: pool }, annotations: { [LABELS_SYNCED]: 'true' } },
      spec: { taints: taints.length > 0 ? taints : null },
    });
    reconcile.write((client) => client.update(Nodes, synced));
  },
};
