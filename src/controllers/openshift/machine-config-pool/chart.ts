import { setup } from 'xstate';
import { statusOf, withConditions } from '../../../api/conditions';
import { readiness, type Node } from '../../../api/kinds/node';
import { count } from '../../../engine/order';
import { plural, type Rule } from '../../../engine/rule';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../../kubernetes/workload/calls';
import { MachineConfigPools, type MachineConfigPool } from '../api/kinds';

export interface Work {
  pool: MachineConfigPool;
  nodes: Node[];
}

const COUNTED: Rule<{ pool: string; nodes: number; ready: number }> = {
  id: 'machine-config-pool/counted',
  effect: 'reports',
  source: {
    repo: 'openshift/machine-config-operator',
    version: 'release-4.18',
    file: 'pkg/controller/node/status.go',
    symbol: 'calculateStatus',
  },
  evidence: 'read',
  say: ({ pool, nodes, ready }) =>
    `MachineConfigPool ${pool} has ${plural(nodes, 'Node')}, with ${ready} Ready and not cordoned.`,
};

export function isAvailable(node: Node): boolean {
  return readiness(node) === 'True' && !node.spec?.unschedulable;
}

/** No configuration ever changes here, so every Node has the current one. */
function report({ pool, nodes }: Work, reconcile: Reconcile, state: 'Updated' | 'Updating' | 'paused'): void {
  const ready = count(nodes, isAvailable);
  const wanted = ['Updated', 'Updating', 'Degraded'].map((type) => ({ type, status: statusOf(type === state) }));
  const hash = reconcile.random.uuid(`rendered/${reconcile.name}`).replaceAll('-', '');
  reconcile.note(COUNTED, { pool: reconcile.name, nodes: nodes.length, ready });
  writeStatus(reconcile, MachineConfigPools, pool, {
    observedGeneration: pool.metadata.generation,
    configuration: pool.status?.configuration ?? { name: `rendered-${reconcile.name}-${hash}` },
    machineCount: nodes.length,
    readyMachineCount: ready,
    updatedMachineCount: nodes.length,
    unavailableMachineCount: nodes.length - ready,
    degradedMachineCount: 0,
    conditions: withConditions(pool.status?.conditions, wanted, reconcile.now),
  });
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    allAvailable: ({ nodes }: Work) => nodes.every(isAvailable),
    paused: ({ pool }: Work) => !!pool.spec?.paused,
  }),
  actions: actionsOf({
    reportUpdated: (work: Work, reconcile: Reconcile) => report(work, reconcile, 'Updated'),
    reportUpdating: (work: Work, reconcile: Reconcile) => report(work, reconcile, 'Updating'),
    reportPaused: (work: Work, reconcile: Reconcile) => report(work, reconcile, 'paused'),
  }),
}).createMachine({
  id: 'machine-config-pool',
  description: 'MachineConfigPool controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for a pool or a Node to change', on: { reconcile: 'calculateStatus' } },
    calculateStatus: {
      description: 'Reports on its Nodes',
      initial: 'countNodes',
      on: { ok: 'idle' },
      states: {
        countNodes: {
          description: 'Looks for a Node that is cordoned or not Ready',
          always: [
            { guard: 'allAvailable', target: 'updated' },
            { guard: 'paused', target: 'paused' },
            { target: 'updating' },
          ],
        },
        updated: { description: 'Reports Updated', entry: 'reportUpdated' },
        paused: { description: 'Reports neither Updated nor Updating', entry: 'reportPaused' },
        updating: { description: 'Reports Updating', entry: 'reportUpdating' },
      },
    },
  },
});
