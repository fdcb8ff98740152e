import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { ControllerRevisions, isPodReady, Pods, StatefulSets } from '../../../api/kinds/workloads';
import type { Pod, StatefulSet } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { controllerReference, isDeleting, labelOf, nameOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { createPod, deletePod, paceOver, writeStatus } from '../workload/calls';
import type { Claims } from '../workload/claims';
import { cacheBehind } from '../workload/expectations';
import { untilAvailableMs } from '../workload/members';
import { REVISION_LABEL } from '../workload/template';
import { ordinalOf, type Moves } from './ordinals';
import { revisionFor, updateRevisionOf, type Revision } from './revisions';
import { AWAITS_POD, COUNTED, POD_CONDEMNED, POD_CREATED, POD_ENDED, POD_OUTDATED, REVISION_STORED } from './rules';
import { withClaims, type VolumeWork } from './volumes';

export interface Work extends Moves, VolumeWork {
  set: StatefulSet;
  pods: Pod[];
  claims: Claims;
  current: Revision;
}

function deleteFirst(pods: Pod[], rule: Rule<{ set: string; pod: string }>, reconcile: Reconcile): void {
  const pod = required(pods.shift());
  reconcile.note(rule, { set: reconcile.name, pod: nameOf(pod) }, { about: [keyOf(Pods, pod, reconcile.server)] });
  deletePod(reconcile, pod);
}

export const guards = {
  cacheBehind,
  revisionMissing: ({ set }: Work, { view, namespace }: Reconcile): boolean =>
    !view.get(ControllerRevisions, namespace, updateRevisionOf(set)),
  podEnded: ({ ended }: Work): boolean => ended.length > 0,
  podMissing: ({ missing }: Work): boolean => missing.length > 0,
  podCondemned: ({ condemned }: Work): boolean => condemned.length > 0,
  podOutdated: ({ outdated }: Work): boolean => outdated.length > 0,
  podAwaited: ({ awaited }: Work): boolean => awaited !== undefined,
};

export const actions = {
  storeRevision({ set }: Work, reconcile: Reconcile): void {
    const { template } = set.spec;
    const name = updateRevisionOf(set);
    const earlier = reconcile.view.ownedBy(ControllerRevisions, set).map(({ revision }) => revision ?? 0);
    const { namespace } = reconcile;
    const metadata = {
      name,
      namespace,
      labels: template.metadata?.labels,
      ownerReferences: [controllerReference(set)],
    };
    const manifest = { metadata, revision: 1 + Math.max(0, ...earlier), data: { spec: { template } } };
    reconcile.note(REVISION_STORED, { set: reconcile.name, revision: name });
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(ControllerRevisions, manifest)));
  },
  createOne({ set, missing, current }: Work, reconcile: Reconcile): void {
    const name = required(missing.shift());
    const ordinal = ordinalOf(set, name);
    const revision = revisionFor(set, current, ordinal);
    const labels = {
      [REVISION_LABEL]: revision.name,
      'statefulset.kubernetes.io/pod-name': name,
      'apps.kubernetes.io/pod-index': String(ordinal),
    };
    reconcile.note(POD_CREATED, { set: reconcile.name, pod: name, old: revision.name !== updateRevisionOf(set) });
    createPod(reconcile, set, mergePatch(withClaims(set, revision.template, name), { metadata: { labels } }), {
      wanted: set.spec.replicas ?? 1,
      name,
    });
  },
  deleteEnded: ({ ended }: Work, reconcile: Reconcile): void => deleteFirst(ended, POD_ENDED, reconcile),
  deleteCondemned: ({ condemned }: Work, reconcile: Reconcile): void =>
    deleteFirst(condemned, POD_CONDEMNED, reconcile),
  deleteOutdated: ({ outdated }: Work, reconcile: Reconcile): void => deleteFirst(outdated, POD_OUTDATED, reconcile),
  awaitPod({ awaited }: Work, reconcile: Reconcile): void {
    const pod = required(awaited);
    const key = keyOf(Pods, pod, reconcile.server);
    reconcile.note(AWAITS_POD, { set: reconcile.name, pod: nameOf(pod), terminating: isDeleting(pod), because: [key] });
  },
  report({ set, pods, current }: Work, reconcile: Reconcile): void {
    const { replicas: desired = 1, minReadySeconds, updateStrategy } = set.spec;
    const waits = pods.filter(isPodReady).map((pod) => untilAvailableMs(pod, minReadySeconds, reconcile.clock));
    for (const waitMs of waits) if (waitMs > 0) reconcile.requeueAfter(waitMs);
    const ready = waits.length;
    const countAt = (revision: string): number =>
      count(pods, (pod) => !isDeleting(pod) && labelOf(pod, REVISION_LABEL) === revision);
    const updateRevision = updateRevisionOf(set);
    const rolledOut = updateStrategy?.type !== 'OnDelete' && Math.min(countAt(updateRevision), ready) >= desired;
    const currentRevision = rolledOut ? updateRevision : current.name;
    reconcile.note(COUNTED, { set: reconcile.name, desired, ready });
    writeStatus(reconcile, StatefulSets, set, {
      observedGeneration: set.metadata.generation,
      replicas: pods.length,
      readyReplicas: ready || undefined,
      availableReplicas: count(waits, (waitMs) => waitMs <= 0),
      currentReplicas: countAt(currentRevision) || undefined,
      updatedReplicas: countAt(updateRevision) || undefined,
      currentRevision,
      updateRevision,
    });
  },
  pace: ({ pods }: Work, reconcile: Reconcile): void => paceOver(pods.length, reconcile),
};
