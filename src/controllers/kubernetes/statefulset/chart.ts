import { setup } from 'xstate';
import { keyOf } from '../../../api/key';
import { isPodReady, Pods, StatefulSets, type Pod, type StatefulSet } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { createPod, deletePod, pace, paceOver, writeStatus } from '../workload/calls';
import { cacheBehind } from '../workload/expectations';
import { REVISION_LABEL, templateHash } from '../workload/template';
import { isCurrent, type Moves } from './ordinals';
import { COUNTED, POD_CONDEMNED, POD_CREATED, POD_ENDED, POD_OUTDATED } from './rules';

export interface Work extends Moves {
  set: StatefulSet;
  pods: Pod[];
}

function createOne({ set, missing }: Work, reconcile: Reconcile): void {
  const name = required(missing.shift());
  const { template, replicas = 1 } = set.spec;
  const labels = { [REVISION_LABEL]: templateHash(template), 'statefulset.kubernetes.io/pod-name': name };
  reconcile.note(POD_CREATED, { set: reconcile.name, pod: name });
  createPod(reconcile, set, mergePatch(template, { metadata: { labels } }), { wanted: replicas, name });
}

function deleteFirst(pods: Pod[], rule: Rule<{ set: string; pod: string }>, reconcile: Reconcile): void {
  const pod = required(pods.shift());
  reconcile.note(rule, { set: reconcile.name, pod: nameOf(pod) }, { about: [keyOf(Pods, pod, reconcile.server)] });
  deletePod(reconcile, pod);
}

function report({ set, pods }: Work, reconcile: Reconcile): void {
  const ready = count(pods, isPodReady);
  reconcile.note(COUNTED, { set: reconcile.name, desired: set.spec.replicas ?? 1, ready });
  writeStatus(reconcile, StatefulSets, set, {
    observedGeneration: set.metadata.generation,
    replicas: pods.length,
    readyReplicas: ready || undefined,
    availableReplicas: ready,
    updatedReplicas: count(pods, (pod) => isCurrent(pod, set)) || undefined,
  });
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    cacheBehind,
    podEnded: ({ ended }: Work) => ended.length > 0,
    podMissing: ({ missing }: Work) => missing.length > 0,
    podCondemned: ({ condemned }: Work) => condemned.length > 0,
    podOutdated: ({ outdated }: Work) => outdated.length > 0,
  }),
  actions: actionsOf({
    createOne,
    deleteEnded: ({ ended }: Work, reconcile: Reconcile) => deleteFirst(ended, POD_ENDED, reconcile),
    deleteCondemned: ({ condemned }: Work, reconcile: Reconcile) => deleteFirst(condemned, POD_CONDEMNED, reconcile),
    deleteOutdated: ({ outdated }: Work, reconcile: Reconcile) => deleteFirst(outdated, POD_OUTDATED, reconcile),
    report,
    pace: ({ pods }: Work, reconcile: Reconcile) => paceOver(pods.length, reconcile),
  }),
}).createMachine({
  id: 'statefulset',
  description: 'StatefulSet controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a StatefulSet or its pods to change',
      on: { reconcile: [{ guard: 'cacheBehind', target: 'updateStatus' }, { target: 'updateStatefulSet' }] },
    },
    updateStatefulSet: {
      description: 'Keeps one current pod for each number',
      initial: 'compare',
      on: { ok: '.compare' },
      states: {
        compare: {
          description: 'Goes through its pods in the order of their numbers',
          always: [
            { guard: 'podEnded', target: 'deleteEnded' },
            { guard: 'podMissing', target: 'processReplica' },
            { guard: 'podCondemned', target: 'processCondemned' },
            { guard: 'podOutdated', target: 'deleteOutdated' },
            { target: '#updateStatus' },
          ],
        },
        deleteEnded: { description: 'Deletes a pod that has ended', entry: 'deleteEnded' },
        processReplica: { description: 'Creates a missing pod', entry: 'createOne', on: { failed: '#updateStatus' } },
        processCondemned: { description: 'Deletes a pod past its size', entry: 'deleteCondemned' },
        deleteOutdated: { description: 'Deletes an outdated pod', entry: 'deleteOutdated' },
      },
    },
    updateStatus: { id: 'updateStatus', description: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace,
  },
});
