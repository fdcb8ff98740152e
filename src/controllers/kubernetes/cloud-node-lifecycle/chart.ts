import { setup } from 'xstate';
import { ignoring } from '../../../api/errors';
import { hasTaint, Nodes, readiness, SHUTDOWN_TAINT, type Node } from '../../../api/kinds/node';
import type { InstanceState } from '../../../platforms/platform';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { retryActions, retryGuards } from '../../../runtime/retry';
import { patchTaints, taintWrite } from '../node-taints';
import { NODE_DELETED, NODE_KEPT, SHUTDOWN_ENDED, SHUTDOWN_TAINTED } from './rules';

export interface Work {
  node: Node;
  providerId: string;
  /** As the server last gave it. */
  liveNode?: Node;
  instanceState?: InstanceState;
}

function findInstance(work: Work, reconcile: Reconcile): void {
  const { providerId } = work;
  reconcile.cloud(
    (cloud) => (cloud.hasTerminated(providerId) ? 'terminated' : cloud.withProviderId(providerId)?.state),
    (state) => void (work.instanceState = state),
  );
}

function getNode(work: Work, reconcile: Reconcile): void {
  reconcile.read(
    (view) => view.get(Nodes, undefined, reconcile.name),
    (node) => void (work.liveNode = node),
  );
}

function taint({ liveNode: node }: Work, reconcile: Reconcile): void {
  if (!node || hasTaint(node, SHUTDOWN_TAINT)) return;
  reconcile.note(SHUTDOWN_TAINTED, { node: reconcile.name });
  patchTaints(reconcile, node, [...(node.spec?.taints ?? []), { key: SHUTDOWN_TAINT, effect: 'NoSchedule' }]);
}

function untaint({ liveNode: node }: Work, reconcile: Reconcile): void {
  if (!node || !hasTaint(node, SHUTDOWN_TAINT)) return;
  reconcile.note(SHUTDOWN_ENDED, { node: reconcile.name });
  patchTaints(reconcile, node, node.spec?.taints?.filter(({ key }) => key !== SHUTDOWN_TAINT) ?? []);
}

function deleteNode({ node }: Work, reconcile: Reconcile): void {
  reconcile.note(NODE_DELETED, { node: reconcile.name });
  reconcile.event(
    node,
    'Normal',
    'DeletingNode',
    `Deleting node ${reconcile.name} because it does not exist in the cloud provider`,
  );
  reconcile.write((client) => ignoring('NotFound', () => client.delete(Nodes, node)));
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...retryGuards,
    nodeReady: ({ node }: Work) => readiness(node) === 'True',
    instanceGone: ({ instanceState }: Work) => instanceState === 'terminated',
    shutdownUntainted: ({ node, instanceState }: Work) =>
      instanceState === 'stopped' && !hasTaint(node, SHUTDOWN_TAINT),
  }),
  actions: actionsOf({
    ...retryActions,
    findInstance,
    getNode,
    taint,
    untaint,
    deleteNode,
    keepNode: (_: Work, reconcile: Reconcile) => reconcile.note(NODE_KEPT, { node: reconcile.name }),
  }),
}).createMachine({
  id: 'cloud-node-lifecycle',
  description: 'Cloud node lifecycle controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Node that is not Ready, or has the shutdown taint',
      on: {
        reconcile: [{ guard: 'nodeReady', target: 'removeTaintOffNode' }, { target: 'ensureNodeExistsByProviderID' }],
      },
    },
    ensureNodeExistsByProviderID: {
      description: 'Asks the cloud for its instance',
      entry: 'findInstance',
      on: {
        ok: [
          { guard: 'instanceGone', target: 'deleteNode' },
          { guard: 'shutdownUntainted', target: 'addOrUpdateTaintOnNode' },
          { target: 'keepNode' },
        ],
      },
    },
    keepNode: { description: 'Leaves the Node', entry: 'keepNode', always: 'idle' },
    deleteNode: { description: 'Deletes the Node', entry: 'deleteNode', on: { ok: 'idle' } },
    addOrUpdateTaintOnNode: { description: 'Adds the shutdown taint', ...taintWrite('taint'), on: { ok: 'idle' } },
    removeTaintOffNode: { description: 'Removes the shutdown taint', ...taintWrite('untaint'), on: { ok: 'idle' } },
  },
});
