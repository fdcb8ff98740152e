import { setup } from 'xstate';
import { ignoring } from '../../../api/errors';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { plural, type Rule } from '../../../engine/rule';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';

export interface Work {
  node: Node;
  /** What its status should list. */
  inUse: string[];
}

const MOUNTED: Rule<{ node: string; volumes: number }> = {
  id: 'volume-manager/mounted',
  effect: 'reports',
  evidence: 'model',
  say: ({ node, volumes }) => `The pods on ${node} use ${plural(volumes, 'disk')}.`,
};

function report({ node, inUse }: Work, reconcile: Reconcile): void {
  const status = { volumesInUse: inUse.length > 0 ? inUse : null };
  reconcile.note(MOUNTED, { node: reconcile.name, volumes: inUse.length });
  reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Nodes, node, status)));
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ nodeUnreachable: ({ node }: Work) => readiness(node) === 'Unknown' }),
  actions: actionsOf({ report }),
}).createMachine({
  id: 'volume-manager',
  description: "Kubelet's volume manager",
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a pod with a disk to come or go',
      on: { reconcile: [{ guard: 'nodeUnreachable', target: 'idle', reenter: true }, { target: 'report' }] },
    },
    report: { description: 'Lists the disks in use in the Node', entry: 'report', on: { ok: 'idle' } },
  },
});
