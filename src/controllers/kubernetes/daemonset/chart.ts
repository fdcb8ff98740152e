import { setup } from 'xstate';
import { keyOf } from '../../../api/key';
import { DaemonSets, isPodReady, Pods, type DaemonSet, type Pod } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { createPod, deletePod, isPaced, pace, paceOver, writeStatus } from '../workload/calls';
import { claimActions, claimGuards, claimState, type Claims } from '../workload/claims';
import { cacheBehind } from '../workload/expectations';
import { untilAvailableMs } from '../workload/members';
import type { Coverage } from './coverage';
import { pinnedTo } from './placement';
import { COUNTED, POD_CREATED, POD_OUTDATED, POD_UNWANTED } from './rules';

export interface Work {
  set: DaemonSet;
  claims: Claims;
  coverage: Coverage;
  /** The Nodes that lack a pod. */
  vacant: string[];
  unwanted: Pod[];
  /** The outdated pods that may be replaced now. */
  outdated: Pod[];
}

function createOne({ set, coverage: { template, counts }, vacant }: Work, reconcile: Reconcile): void {
  const node = required(vacant.shift());
  reconcile.note(POD_CREATED, { set: reconcile.name, node });
  createPod(reconcile, set, pinnedTo(template, node), { wanted: counts.desired });
}

function deleteFirst(pods: Pod[], rule: Rule<{ set: string; pod: string }>, reconcile: Reconcile): void {
  const pod = required(pods.shift());
  reconcile.note(rule, { set: reconcile.name, pod: nameOf(pod) }, { about: [keyOf(Pods, pod, reconcile.server)] });
  deletePod(reconcile, pod);
}

function statusOf({ set, coverage }: Work, unavailable: number): DaemonSet['status'] {
  const { desired, placed, current, ready, misscheduled } = coverage.counts;
  return {
    observedGeneration: set.metadata.generation,
    desiredNumberScheduled: desired,
    currentNumberScheduled: placed,
    updatedNumberScheduled: current || undefined,
    numberMisscheduled: misscheduled,
    numberReady: ready,
    numberAvailable: ready - unavailable || undefined,
  };
}

/** A reconcile would neither write nor wait. */
export function isAtRest(work: Work): boolean {
  const { set, coverage, vacant, unwanted, outdated } = work;
  if (vacant.length + unwanted.length + outdated.length > 0 || claimGuards.claimsOpen(work)) return false;
  return !isPaced(coverage.counts.desired) && !set.spec.minReadySeconds && sameJson(set.status, statusOf(work, 0));
}

function report(work: Work, reconcile: Reconcile): void {
  const { set, coverage } = work;
  const { desired, ready } = coverage.counts;
  const waits = (set.spec.minReadySeconds ? coverage.placed() : [])
    .filter(isPodReady)
    .map((pod) => untilAvailableMs(pod, set.spec.minReadySeconds, reconcile.clock))
    .filter((waitMs) => waitMs > 0);
  for (const waitMs of waits) reconcile.requeueAfter(waitMs);
  reconcile.note(COUNTED, { set: reconcile.name, desired, ready });
  writeStatus(reconcile, DaemonSets, set, statusOf(work, waits.length));
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...claimGuards,
    cacheBehind,
    podUnwanted: ({ unwanted }: Work) => unwanted.length > 0,
    nodeVacant: ({ vacant }: Work) => vacant.length > 0,
    podReplaceable: ({ outdated }: Work) => outdated.length > 0,
  }),
  actions: actionsOf({
    ...claimActions,
    createOne,
    deleteUnwanted: ({ unwanted }: Work, reconcile: Reconcile) => deleteFirst(unwanted, POD_UNWANTED, reconcile),
    deleteOutdated: ({ outdated }: Work, reconcile: Reconcile) => deleteFirst(outdated, POD_OUTDATED, reconcile),
    report,
    pace: ({ coverage }: Work, reconcile: Reconcile) => paceOver(coverage.counts.desired, reconcile),
  }),
}).createMachine({
  id: 'daemonset',
  description: 'DaemonSet controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a DaemonSet, its pods or a Node to change',
      on: {
        reconcile: [
          { guard: 'cacheBehind', target: 'updateDaemonSetStatus' },
          { guard: 'claimsOpen', target: 'claimPods' },
          { target: 'manage' },
        ],
      },
    },
    claimPods: claimState('claimPods'),
    manage: {
      description: 'Keeps one current pod on each Node',
      initial: 'podsShouldBeOnNode',
      on: { ok: '.podsShouldBeOnNode' },
      states: {
        podsShouldBeOnNode: {
          description: 'Compares its pods with the Nodes that should have one',
          always: [
            { guard: 'podUnwanted', target: 'deletePod' },
            { guard: 'nodeVacant', target: 'createPod' },
            { guard: 'podReplaceable', target: 'rollingUpdate' },
            { target: '#updateDaemonSetStatus' },
          ],
        },
        deletePod: { description: 'Deletes a pod that has no place', entry: 'deleteUnwanted' },
        createPod: {
          description: 'Creates a pod for a Node',
          entry: 'createOne',
          on: { failed: '#updateDaemonSetStatus' },
        },
        rollingUpdate: { description: 'Deletes an outdated pod', entry: 'deleteOutdated' },
      },
    },
    updateDaemonSetStatus: {
      id: 'updateDaemonSetStatus',
      description: 'Writes its counts',
      entry: 'report',
      on: { ok: 'pace' },
    },
    pace,
  },
});
