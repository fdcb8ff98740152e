import { setup } from 'xstate';
import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, given, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { backOff, retryActions, retryGuards } from '../../../runtime/retry';
import { POD_UNREADY, TAINTED } from './rules';
import { correctedTaints, troubleTaints } from './taints';

export interface Work {
  node: Node;
  /** As the server last gave it. */
  liveNode?: Node;
  readyPods: Pod[];
}

function getNode(work: Work, reconcile: Reconcile): void {
  reconcile.read(
    (view) => view.get(Nodes, undefined, reconcile.name),
    (node) => void (work.liveNode = node),
  );
}

/** Kubernetes, pkg/controller/controller_utils.go, PatchNodeTaints. */
function retaint({ liveNode: node }: Work, reconcile: Reconcile): void {
  const corrected = node && correctedTaints(node, reconcile.now);
  if (!corrected) return;
  const taints = [...new Set(troubleTaints(node).map(({ key }) => key))];
  const cordoned = node.spec?.unschedulable === true;
  reconcile.note(TAINTED, { node: nameOf(node), ready: String(readiness(node)), cordoned, taints });
  const { resourceVersion } = node.metadata;
  const patch = { metadata: { resourceVersion }, spec: { taints: corrected.length > 0 ? corrected : null } };
  reconcile.write((client) => ignoring('NotFound', () => client.patch(Nodes, node, patch)));
}

function markPod({ node, readyPods }: Work, reconcile: Reconcile): void {
  const pod = required(readyPods.shift());
  reconcile.note(
    POD_UNREADY,
    { pod: nameOf(pod), node: nameOf(node) },
    { about: [keyOf(Pods, pod, reconcile.server)] },
  );
  reconcile.event(pod, 'Warning', 'NodeNotReady', 'Node is not ready');
  const conditions = withConditions(pod.status?.conditions, [{ type: 'Ready', status: 'False' }], reconcile.now);
  reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Pods, pod, { conditions })));
}

const whileMarking = [
  { guard: 'readyPodOnDownNode', target: 'markPodsNotReady', reenter: true },
  { target: 'idle' },
] as const;

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...retryGuards,
    taintsOutdated: ({ node }: Work, reconcile: Reconcile) =>
      given(correctedTaints(node, reconcile.now) !== undefined, {
        ready: readiness(node),
        cordoned: node.spec?.unschedulable === true,
      }),
    readyPodOnDownNode: ({ node, readyPods }: Work) => readiness(node) !== 'True' && readyPods.length > 0,
  }),
  actions: actionsOf({ ...retryActions, getNode, retaint, markPod }),
}).createMachine({
  id: 'node-lifecycle',
  description: 'Node lifecycle controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: "Waits for a Node's readiness or cordon to change",
      on: {
        reconcile: [
          { guard: 'taintsOutdated', target: 'doNoScheduleTaintingPass' },
          { guard: 'readyPodOnDownNode', target: 'markPodsNotReady' },
          { target: 'idle', reenter: true },
        ],
      },
    },
    doNoScheduleTaintingPass: {
      description: 'Adds and removes taints',
      initial: 'getNode',
      on: { ok: whileMarking },
      states: {
        getNode: { description: 'Reads the Node from the server', entry: 'getNode', on: { ok: 'patchNodeTaints' } },
        patchNodeTaints: {
          description: 'Writes the taints, unless the Node has changed since',
          entry: 'retaint',
          on: { failed: { guard: 'conflicted', target: 'backOff' } },
        },
        backOff: { ...backOff, on: { ok: 'getNode' } },
      },
    },
    markPodsNotReady: { description: 'Marks a pod not ready', entry: 'markPod', on: { ok: whileMarking } },
  },
});
