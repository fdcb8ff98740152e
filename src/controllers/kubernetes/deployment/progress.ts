import { conditionOf } from '../../../api/conditions';
import type { Key } from '../../../api/key';
import { Deployments } from '../../../api/kinds/workloads';
import { annotationOf, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../workload/calls';
import { REVISION } from './revisions';
import { sizeOf, type Work } from './rollout';
import { COUNTED, PAUSE_NOTED, REVISION_NOTED, TIMED_OUT } from './rules';
import { calculateStatus, deadlineMs, hasDeadline, hasProgressed, isComplete, PROGRESS, PROGRESSING } from './status';
import { progressIs, progressMessage, withCondition, withReplicaFailure, type Status } from './status';

// The guards and actions that keep a Deployment's status: Kubernetes, pkg/controller/deployment/progress.go.

function lastWritten(): Map<Key, number> {
  return new Map();
}

function statusOf({ status }: Work): Status {
  return required(status);
}

/** The reconcile goes on with the Deployment that the server returns. */
function writeProgress(work: Work, reconcile: Reconcile, which: keyof typeof PROGRESS, message: string): void {
  const { deployment } = work;
  const wanted = { type: PROGRESSING, ...PROGRESS[which], message };
  const { conditions } = withCondition(deployment.status ?? {}, wanted, reconcile.now);
  reconcile.write(
    (client) => client.patchStatus(Deployments, deployment, { conditions }),
    (written) => carryOn(work, written, reconcile),
  );
}

/** Unless its spec has changed meanwhile: then the status write conflicts, and the next reconcile sees the change. */
function carryOn(work: Work, written: Work['deployment'], reconcile: Reconcile): void {
  reconcile.memory(lastWritten).set(reconcile.key, Number(written.metadata.resourceVersion));
  if (written.metadata.generation === work.deployment.metadata.generation) work.deployment = written;
}

function setProgress(which: keyof typeof PROGRESS, what: string): (work: Work, reconcile: Reconcile) => void {
  return (work, { now }): void => {
    const wanted = { type: PROGRESSING, ...PROGRESS[which], message: progressMessage(work, what) };
    work.status = withCondition(statusOf(work), wanted, now, which === 'updated');
  };
}

export const guards = {
  // Upstream's write of a condition would meet a conflict, and so not undo the last.
  ownWriteUnseen: ({ deployment }: Work, reconcile: Reconcile): boolean =>
    Number(deployment.metadata.resourceVersion) < (reconcile.memory(lastWritten).get(reconcile.key) ?? 0),
  pauseUnreported: ({ deployment }: Work): boolean =>
    hasDeadline(deployment) &&
    !progressIs(deployment.status, 'timedOut') &&
    progressIs(deployment.status, 'paused') !== (deployment.spec.paused === true),
  revisionOutdated: ({ deployment, current }: Work): boolean =>
    !!current && annotationOf(current, REVISION) !== annotationOf(deployment, REVISION),
  newSetUnreported: ({ deployment, current, created }: Work): boolean =>
    !!current && hasDeadline(deployment) && (created || !conditionOf(deployment.status?.conditions, PROGRESSING)),
  // Once a rollout has ended, scaling the one ReplicaSet is not timed.
  notTimed: (work: Work): boolean =>
    !hasDeadline(work.deployment) ||
    (progressIs(work.deployment.status, 'complete') && statusOf(work).replicas === statusOf(work).updatedReplicas),
  complete: (work: Work): boolean => isComplete(work.deployment, work.status),
  progressed: (work: Work): boolean => hasProgressed(work.deployment.status, statusOf(work)),
  timedOut(work: Work, { clock }: Reconcile): Verdict {
    const dueMs = deadlineMs(work.deployment, statusOf(work), clock);
    return dueMs < Infinity && given(clock.nowMs >= dueMs, { dueMs });
  },
};

export const actions = {
  reportPause(work: Work, reconcile: Reconcile): void {
    const which = work.deployment.spec.paused ? 'paused' : 'resumed';
    reconcile.note(PAUSE_NOTED, { deployment: reconcile.name, which });
    writeProgress(work, reconcile, which, `Deployment is ${which}`);
  },
  copyRevision(work: Work, reconcile: Reconcile): void {
    const set = required(work.current);
    const revision = annotationOf(set, REVISION) ?? '';
    reconcile.note(REVISION_NOTED, { deployment: reconcile.name, set: nameOf(set), revision });
    reconcile.write(
      (client) => client.patch(Deployments, work.deployment, { metadata: { annotations: { [REVISION]: revision } } }),
      (written) => carryOn(work, written, reconcile),
    );
  },
  reportNewSet(work: Work, reconcile: Reconcile): void {
    const set = required(work.current);
    const message = `${work.created ? 'Created' : 'Found'} new replica set "${nameOf(set)}"`;
    reconcile.note(REVISION_NOTED, {
      deployment: reconcile.name,
      set: nameOf(set),
      revision: annotationOf(set, REVISION) ?? '',
    });
    writeProgress(work, reconcile, work.created ? 'created' : 'found', message);
  },
  calculateStatus: (work: Work, { now }: Reconcile): void => void (work.status = calculateStatus(work, now)),
  markComplete: setProgress('complete', 'has successfully progressed'),
  markProgress: setProgress('updated', 'is progressing'),
  markTimedOut: setProgress('timedOut', 'has timed out progressing'),
  timeProgress(work: Work, reconcile: Reconcile): void {
    const dueMs = hasDeadline(work.deployment)
      ? deadlineMs(work.deployment, statusOf(work), reconcile.clock)
      : Infinity;
    if (dueMs < Infinity) reconcile.requeueAfter(Math.max(0, dueMs - reconcile.clock.nowMs));
    work.status = withReplicaFailure(work, statusOf(work), reconcile.now);
  },
  report(work: Work, reconcile: Reconcile): void {
    const { deployment } = work;
    const status = statusOf(work);
    const facts = { deployment: reconcile.name, want: sizeOf(deployment), available: status.availableReplicas ?? 0 };
    reconcile.note(COUNTED, facts);
    if (progressIs(status, 'timedOut'))
      reconcile.note(TIMED_OUT, { deployment: reconcile.name, seconds: deployment.spec.progressDeadlineSeconds ?? 0 });
    writeStatus(reconcile, Deployments, deployment, status);
  },
};
