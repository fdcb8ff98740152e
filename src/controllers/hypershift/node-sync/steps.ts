import type { Machine } from '../../cluster-api/api/types';
import { UNINITIALIZED_TAINT } from '../api/bootstrap';
import { LABELS_SYNCED, MANAGED_LABEL_PREFIX, NODE_POOL_KEY, POOL_TAINTS } from '../api/names';
import { keyOf } from '../../../api/key';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { Nodes, type Node, type Taint } from '../../../api/kinds/node';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, nameOf, type StringMap } from '../../../api/object';
import { required } from '../../../engine/required';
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

const TAINT_REPEATED: Rule<{ node: string; taint: string }> = rule(
  'taint-repeated',
  'waits',
  ['node.go', 'Reconcile'],
  ({ node, taint }) =>
    `It appends the pool's taints, which would give Node ${node} ${taint} twice. The API server refuses that, so the Node gets no label or taint.`,
  () => 'It goes on when only one of them is left.',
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

/** The place, among the Node's taints and then the pool's, of one that repeats an earlier key and effect. */
function repeatedTaint({ node, machine }: Work): { place: number; taint: string } | undefined {
  const all = [...(node.spec?.taints ?? []), ...(taintsOn(machine) ?? [])].map(({ key, effect }) => `${key}:${effect}`);
  const place = all.findIndex((taint, index) => all.indexOf(taint) < index);
  return place < 0 ? undefined : { place, taint: all[place] ?? '' };
}

export const guards = {
  taintRepeated: (work: Work): boolean => repeatedTaint(work) !== undefined,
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
  reportRefusal(work: Work, reconcile: Reconcile): void {
    const { place, taint } = required(repeatedTaint(work));
    reconcile.note(TAINT_REPEATED, { node: reconcile.name, taint });
    reconcile.fail(
      `failed to reconcile Node: Node "${reconcile.name}" is invalid: metadata.taints[${place}]: Duplicate value: ${taint}: taints must be unique by key and effect pair`,
    );
  },
  sync({ node, machine, pool }: Work, reconcile: Reconcile): void {
    const labels = labelsOn(machine);
    const added = taintsOn(machine) ?? [];
    const facts = { node: reconcile.name, pool, labels: Object.keys(labels).length, taints: added.length };
    reconcile.note(SYNCED, facts, { about: [keyOf(CapiMachines, machine)] });
    // Upstream only appends. Removing this one taint stands for the cloud's node controller.
    const kept = node.spec?.taints?.filter(({ key }) => key !== UNINITIALIZED_TAINT);
    const taints = [...(kept ?? []), ...added];
    const synced = mergePatch(node, {
      metadata: { labels: { ...labels, [NODE_POOL_KEY]: pool }, annotations: { [LABELS_SYNCED]: 'true' } },
      spec: { taints: taints.length > 0 ? taints : null },
    });
    reconcile.write((client) => client.update(Nodes, synced));
  },
};
