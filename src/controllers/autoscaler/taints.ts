import { Nodes, type Node, type Taint } from '../../api/kinds/node';
import { mergePatch } from '../../api/merge-patch';
import type { Clock } from '../../engine/clock';
import { required } from '../../engine/required';
import type { Note } from '../../engine/rule';
import type { Reconcile } from '../../runtime/reconcile';

// Autoscaler 1.35, utils/taints/taints.go.

export const TO_BE_DELETED = 'ToBeDeletedByClusterAutoscaler';
export const DELETION_CANDIDATE = 'DeletionCandidateOfClusterAutoscaler';

export function taintOf(node: Node, wanted: string): Taint | undefined {
  return node.spec?.taints?.find(({ key }) => key === wanted);
}

export interface TaintChange {
  node: Node;
  key: string;
  present: boolean;
}

/** A change on its way. Its Node is the one that was read last. */
export interface TaintUpdate extends TaintChange {
  note: Note;
}

interface Tainting {
  memory: { nodeServer: string; options: { cordon: boolean } };
  taintUpdate?: TaintUpdate;
}

const RETRY_INTERVAL_MS = 750;
/** As many as fit in the deadline of five seconds. */
const ATTEMPTS = 8;

function isMade({ node, key, present }: TaintChange): boolean {
  return present === (taintOf(node, key) !== undefined);
}

/** With `cordon`, the Node's schedulability follows the taint. */
function withChange({ node, key, present }: TaintChange, cordon: boolean, { epochMs, nowMs }: Clock): Node {
  const taints = (node.spec?.taints ?? []).filter((taint) => taint.key !== key);
  const effect = key === TO_BE_DELETED ? 'NoSchedule' : 'PreferNoSchedule';
  if (present) taints.push({ key, value: String(Math.floor((epochMs + nowMs) / 1000)), effect });
  const spec = { taints: taints.length > 0 ? taints : null, ...(cordon && { unschedulable: present || null }) };
  return mergePatch(node, { spec });
}

export const taintGuards = {
  taintSeemsRight: ({ taintUpdate }: Tainting): boolean => isMade(required(taintUpdate)),
  taintConflicted: (_: Tainting, reconcile: Reconcile): boolean => reconcile.mayRetryConflict(ATTEMPTS),
};

export const taintActions = {
  getNode({ taintUpdate, memory }: Tainting, reconcile: Reconcile): void {
    const update = required(taintUpdate);
    reconcile.read(
      (view) => view.require(Nodes, update.node),
      (node) => void (update.node = node),
      memory.nodeServer,
    );
  },
  updateNode({ taintUpdate, memory }: Tainting, reconcile: Reconcile): void {
    const update = required(taintUpdate);
    reconcile.note(update.note.rule, update.note.facts, update.note);
    if (isMade(update)) return;
    const node = withChange(update, memory.options.cordon && update.key === TO_BE_DELETED, reconcile.clock);
    reconcile.write((client) => client.on(memory.nodeServer).update(Nodes, node));
  },
  awaitTaintRetry: (_: Tainting, reconcile: Reconcile): void => reconcile.retryAfter(RETRY_INTERVAL_MS),
};

/** AddTaints and CleanTaints, as the inside of a state whose entry sets `taintUpdate`, and which gets the last reply. */
export const updateTaint = {
  initial: 'compareTaints',
  states: {
    compareTaints: {
      description: 'Looks at the Node that it holds, which may be stale',
      always: [{ guard: 'taintSeemsRight', target: 'getNode' }, { target: 'updateNode' }],
    },
    getNode: { description: 'Reads the Node from the server', entry: 'getNode', on: { ok: 'updateNode' } },
    updateNode: {
      description: 'Writes the taints, unless the Node has changed since',
      entry: 'updateNode',
      on: { failed: { guard: 'taintConflicted', target: 'backOff' } },
    },
    backOff: { description: 'Waits after a conflict, to try again', entry: 'awaitTaintRetry', on: { ok: 'getNode' } },
  },
} as const;
