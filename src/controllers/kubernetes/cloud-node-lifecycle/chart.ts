import { setup } from 'xstate';
import { ignoring } from '../../../api/errors';
import { Nodes, type Node } from '../../../api/kinds/node';
import { SECOND } from '../../../engine/duration';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { NODE_DELETED, NODE_KEPT } from './rules';

export interface Work {
  node: Node;
  providerId: string;
  instanceState?: string;
}

const MONITOR_PERIOD_MS = 5 * SECOND;

function findInstance(work: Work, reconcile: Reconcile): void {
  const { providerId } = work;
  reconcile.cloud(
    (cloud) => (cloud.hasTerminated(providerId) ? 'terminated' : cloud.withProviderId(providerId)?.state),
    (state) => void (work.instanceState = state),
  );
}

/** Upstream polls every such Node. Only an instance that is shutting down can give another answer. */
function keepNode({ instanceState }: Work, reconcile: Reconcile): void {
  reconcile.note(NODE_KEPT, { node: reconcile.name });
  if (instanceState === 'shutting-down') reconcile.requeueAfter(MONITOR_PERIOD_MS);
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
  guards: guardsOf({ instanceGone: ({ instanceState }: Work) => instanceState === 'terminated' }),
  actions: actionsOf({ findInstance, keepNode, deleteNode }),
}).createMachine({
  id: 'cloud-node-lifecycle',
  description: 'Cloud node lifecycle controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Node that is not Ready and has no Machine',
      on: { reconcile: 'ensureNodeExistsByProviderID' },
    },
    ensureNodeExistsByProviderID: {
      description: 'Asks the cloud for its instance',
      entry: 'findInstance',
      on: { ok: [{ guard: 'instanceGone', target: 'deleteNode' }, { target: 'keepNode' }] },
    },
    keepNode: { description: 'Leaves the Node', entry: 'keepNode', always: 'idle' },
    deleteNode: { description: 'Deletes the Node', entry: 'deleteNode', on: { ok: 'idle' } },
  },
});
