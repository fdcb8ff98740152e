import { setup } from 'xstate';
import { statusOf, withConditions, type Condition } from '../../../api/conditions';
import type { Rule } from '../../../engine/rule';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../../kubernetes/workload/calls';
import { ClusterOperators, type ClusterOperator } from '../api/kinds';

export interface Work {
  operator: ClusterOperator;
  operand: string;
  wanted: number;
  ready: number;
}

const REPORTED: Rule<{ operator: string; operand: string; wanted: number; ready: number }> = {
  id: 'cluster-operator/reported',
  effect: 'reports',
  evidence: 'model',
  say: ({ operator, operand, wanted, ready }) =>
    `${operand} has ${ready} of ${wanted} pods ready, which the ClusterOperator ${operator} reports.`,
};

function report({ operator, operand, wanted, ready }: Work, reconcile: Reconcile, ...holding: string[]): void {
  const message = `${operand} has ${ready} of ${wanted} replicas ready`;
  const conditions = ['Available', 'Progressing', 'Degraded'].map((type): Condition => {
    const holds = holding.includes(type);
    return { type, status: statusOf(holds), ...(holds && type !== 'Available' && { message }) };
  });
  reconcile.note(REPORTED, { operator: reconcile.name, operand, wanted, ready });
  writeStatus(reconcile, ClusterOperators, operator, {
    ...operator.status,
    conditions: withConditions(operator.status?.conditions, conditions, reconcile.now),
  });
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    allReady: ({ ready, wanted }: Work) => ready >= wanted,
    someReady: ({ ready }: Work) => ready > 0,
  }),
  actions: actionsOf({
    reportAvailable: (work: Work, reconcile: Reconcile) => report(work, reconcile, 'Available'),
    reportProgressing: (work: Work, reconcile: Reconcile) => report(work, reconcile, 'Available', 'Progressing'),
    reportDegraded: (work: Work, reconcile: Reconcile) => report(work, reconcile, 'Progressing', 'Degraded'),
  }),
}).createMachine({
  id: 'cluster-operator',
  description: 'Cluster operators',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: "Waits for an operator's workload to change",
      on: {
        reconcile: [
          { guard: 'allReady', target: 'available' },
          { guard: 'someReady', target: 'progressing' },
          { target: 'degraded' },
        ],
      },
    },
    available: { description: 'Reports Available', entry: 'reportAvailable', on: { ok: 'idle' } },
    progressing: {
      description: 'Reports Progressing, with some pods down',
      entry: 'reportProgressing',
      on: { ok: 'idle' },
    },
    degraded: { description: 'Reports Degraded, with no pod up', entry: 'reportDegraded', on: { ok: 'idle' } },
  },
});
