import { aggregate } from '../../../api/errors';
import type { Key } from '../../../api/key';
import { annotationOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { ETCD_MEMBER_HEALTHY, REMEDIATION_IN_PROGRESS } from '../api/names';
import { remediatesSeveralFailures } from '../switches';
import { DELETION_POLL_MS } from './etcd';
import { keepsHealthyPods, keepsQuorum } from './quorum';
import { AWAITS_DEPARTURE, PREFLIGHT_FAILED } from './rules';
import { countsOf, isLeaving, keysOf, nodeNameOf, type Replica, type Work } from './work';

// Cluster API v1.12.11, scale.go, preflightChecks.

const RETRY_MS = 15 * SECOND;

function failingBesides({ replicas }: Work, going: Replica | undefined): Replica[] {
  return replicas.filter((replica) => replica !== going && replica.health.some(({ status }) => status !== 'True'));
}

function errorsOf(replica: Replica): string[] {
  const { name, health } = replica;
  if (!nodeNameOf(replica))
    return [`Machine ${name} does not have a corresponding Node yet (Machine.status.nodeRef not set)`];
  return health
    .filter(({ status }) => status !== 'True')
    .map(
      ({ type, status, message }) =>
        `Machine ${name} reports ${type} condition is ${status.toLowerCase()} (${message})`,
    );
}

function troubleOf(replica: Replica): string {
  const first = required(replica.health.find(({ status }) => status !== 'True'));
  return nodeNameOf(replica) ? `${replica.name} has ${first.type} ${first.status}` : `${replica.name} has no Node yet`;
}

function lastWarnings(): Map<Key, string> {
  return new Map();
}

export const preflightGuards = {
  someDeleting: ({ replicas }: Work): boolean => replicas.some(isLeaving),
  allHealthy: (work: Work): boolean => failingBesides(work, undefined).length === 0,
  othersHealthy: (work: Work): boolean => failingBesides(work, work.going).length === 0,
  /** v1.13.4, checkHealthinessWhileRemediationInProgress. */
  replacementIsSafe: (work: Work, reconcile: Reconcile): boolean =>
    annotationOf(work.object, REMEDIATION_IN_PROGRESS) !== undefined &&
    reconcile.switchValue(remediatesSeveralFailures) &&
    keepsHealthyPods(work) &&
    keepsQuorum(work, reconcile, { add: true }),
};

export const preflightActions = {
  awaitDeletion(work: Work, reconcile: Reconcile): void {
    const leaving = required(work.replicas.find(isLeaving));
    work.blockers = ['a control plane Machine to complete deletion'];
    reconcile.note(AWAITS_DEPARTURE, { plane: reconcile.name, machine: leaving.name, because: keysOf(leaving) });
    reconcile.pollAfter(DELETION_POLL_MS);
  },
  awaitHealth(work: Work, reconcile: Reconcile): void {
    const { choice } = work;
    const failing = failingBesides(work, choice && work.going);
    const types = failing.flatMap(({ health }) =>
      health.filter(({ status }) => status !== 'True').map(({ type }) => type),
    );
    work.blockers = [
      ...(types.some((type) => type !== ETCD_MEMBER_HEALTHY) ? ['control plane components to become healthy'] : []),
      ...(types.includes(ETCD_MEMBER_HEALTHY) ? ['etcd cluster to become healthy'] : []),
    ];
    const facts = { ...countsOf(work), adding: !choice, troubles: failing.map(troubleOf), because: keysOf(...failing) };
    reconcile.note(PREFLIGHT_FAILED, { ...facts, starting: failing.every((replica) => !nodeNameOf(replica)) });
    // Upstream repeats the event with each try.
    const message = `Waiting for control plane to pass preflight checks to continue reconciliation: ${aggregate(failing.flatMap(errorsOf))}`;
    const warned = reconcile.memory(lastWarnings);
    if (warned.get(reconcile.key) !== message)
      reconcile.event(work.object, 'Warning', 'ControlPlaneUnhealthy', message);
    warned.set(reconcile.key, message);
    // The next try may pick the very Machine that is unhealthy.
    if (choice?.tied.some((replica) => failingBesides(work, replica).length === 0)) reconcile.requeueAfter(RETRY_MS);
    else reconcile.pollAfter(RETRY_MS);
  },
};
