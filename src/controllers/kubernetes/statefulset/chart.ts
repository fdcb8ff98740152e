import { keyOf } from '../../../api/key';
import { isPodReady, Pods, StatefulSets, type Pod, type StatefulSet } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { count } from '../../../engine/order';
import type { Rule } from '../../../engine/rule';
import { defineChart, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { createPod, deletePod, paceOver, PACING, writeStatus } from '../workload/calls';
import { cacheBehind } from '../workload/expectations';
import { REVISION_LABEL, templateHash } from '../workload/template';
import { isCurrent, type Moves } from './ordinals';
import { COUNTED, POD_CONDEMNED, POD_CREATED, POD_ENDED, POD_OUTDATED } from './rules';

export interface Work extends Moves {
  set: StatefulSet;
  pods: Pod[];
}

function createOne({ set, missing }: Work, reconcile: Reconcile): void {
  const name = missing.shift() as string;
  const { template, replicas = 1 } = set.spec;
  const labels = { [REVISION_LABEL]: templateHash(template), 'statefulset.kubernetes.io/pod-name': name };
  reconcile.note(POD_CREATED, { set: reconcile.name, pod: name });
  createPod(reconcile, set, mergePatch(template, { metadata: { labels } }), { wanted: replicas, name });
}

function deleteFirst(pods: Pod[], rule: Rule<{ set: string; pod: string }>, reconcile: Reconcile): void {
  const pod = pods.shift() as Pod;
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

export const chart: Chart<Work> = defineChart({
  id: 'statefulset',
  title: 'StatefulSet controller',
  initial: 'idle',
  guards: {
    cacheBehind,
    podEnded: ({ ended }: Work) => ended.length > 0,
    podMissing: ({ missing }: Work) => missing.length > 0,
    podCondemned: ({ condemned }: Work) => condemned.length > 0,
    podOutdated: ({ outdated }: Work) => outdated.length > 0,
  },
  actions: {
    createOne,
    deleteEnded: ({ ended }: Work, reconcile: Reconcile) => deleteFirst(ended, POD_ENDED, reconcile),
    deleteCondemned: ({ condemned }: Work, reconcile: Reconcile) => deleteFirst(condemned, POD_CONDEMNED, reconcile),
    deleteOutdated: ({ outdated }: Work, reconcile: Reconcile) => deleteFirst(outdated, POD_OUTDATED, reconcile),
    report,
    pace: ({ pods }: Work, reconcile: Reconcile) => paceOver(pods.length, reconcile),
  },
  states: {
    idle: {
      about: 'Waits for a StatefulSet or its pods to change',
      on: { reconcile: [{ guard: 'cacheBehind', target: 'report' }, { target: 'compare' }] },
    },
    compare: {
      about: 'Goes through its pods in the order of their numbers',
      always: [
        { guard: 'podEnded', target: 'deleteEnded' },
        { guard: 'podMissing', target: 'createOne' },
        { guard: 'podCondemned', target: 'deleteCondemned' },
        { guard: 'podOutdated', target: 'deleteOutdated' },
        { target: 'report' },
      ],
    },
    deleteEnded: { about: 'Deletes a pod that has ended', entry: 'deleteEnded', on: { ok: 'compare' } },
    createOne: { about: 'Creates a missing pod', entry: 'createOne', on: { ok: 'compare', failed: 'report' } },
    deleteCondemned: { about: 'Deletes a pod past its size', entry: 'deleteCondemned', on: { ok: 'compare' } },
    deleteOutdated: { about: 'Deletes an outdated pod', entry: 'deleteOutdated', on: { ok: 'compare' } },
    report: { about: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace: PACING,
  },
});
