import { isA } from '../../../api/kind';
import { autoscalerContainer } from '../../../controllers/autoscaler/api/deployment';
import { conditionOf } from '../../../api/conditions';
import {
  DaemonSets,
  Deployments,
  StatefulSets,
  type DaemonSet,
  type Deployment,
  type StatefulSet,
} from '../../../api/kinds/workloads';
import type { KubeObject, Write } from '../../../api/object';
import { templateHash } from '../../../controllers/kubernetes';
import { SECOND } from '../../../engine/duration';
import { fail } from '../../failure';

// k8s.io/kubectl v0.34, pkg/polymorphichelpers/rollout_status.go.

export interface Progress {
  text: string;
  done?: boolean;
}

export function rolledOut(name: string, sort: string = 'deployment'): Progress {
  return { text: `${sort} "${name}" successfully rolled out`, done: true };
}

function isObserved({ metadata, status }: Deployment | DaemonSet): boolean {
  return (status?.observedGeneration ?? 0) >= (metadata.generation ?? 1);
}

function requireRolling({ spec }: DaemonSet | StatefulSet): void {
  if (spec.updateStrategy?.type === 'OnDelete')
    fail('rollout status is only available for RollingUpdate strategy type');
}

function ofDeployment(deployment: Deployment): Progress {
  const {
    metadata,
    spec,
    status: { replicas = 0, updatedReplicas: updated = 0, availableReplicas = 0 } = {},
  } = deployment;
  const waiting = (text: string): Progress => ({
    text: `Waiting for deployment "${metadata.name}" rollout to finish: ${text}...`,
  });
  // An autoscaler runs without a pod, and restarts at once.
  if (autoscalerContainer(deployment)) return rolledOut(metadata.name);
  if (!isObserved(deployment)) return { text: 'Waiting for deployment spec update to be observed...' };
  if (updated < (spec.replicas ?? 1))
    return waiting(`${updated} out of ${spec.replicas} new replicas have been updated`);
  if (replicas > updated) return waiting(`${replicas - updated} old replicas are pending termination`);
  if (availableReplicas < updated) return waiting(`${availableReplicas} of ${updated} updated replicas are available`);
  return rolledOut(metadata.name);
}

function ofDaemonSet(set: DaemonSet): Progress {
  const { desiredNumberScheduled: desired = 0, updatedNumberScheduled = 0, numberAvailable = 0 } = set.status ?? {};
  const waiting = (text: string): Progress => ({
    text: `Waiting for daemon set "${set.metadata.name}" rollout to finish: ${text}...`,
  });
  requireRolling(set);
  if (!isObserved(set)) return { text: 'Waiting for daemon set spec update to be observed...' };
  if (updatedNumberScheduled < desired)
    return waiting(`${updatedNumberScheduled} out of ${desired} new pods have been updated`);
  if (numberAvailable < desired) return waiting(`${numberAvailable} of ${desired} updated pods are available`);
  return rolledOut(set.metadata.name, 'daemon set');
}

function ofStatefulSet(set: StatefulSet): Progress {
  const { replicas = 1, updateStrategy, template } = set.spec;
  const { readyReplicas = 0, updatedReplicas: updated = 0 } = set.status ?? {};
  requireRolling(set);
  if (!isObserved(set)) return { text: 'Waiting for statefulset spec update to be observed...' };
  if (readyReplicas < replicas) return { text: `Waiting for ${replicas - readyReplicas} pods to be ready...` };
  // The API server adds a partition of 0, unless the type alone is given.
  if (updateStrategy?.type && !updateStrategy.rollingUpdate) {
    const pods = `${updated} pods at revision ${set.metadata.name}-${templateHash(template)}...`;
    if (updated < replicas) return { text: `waiting for statefulset rolling update to complete ${pods}` };
    return { text: `statefulset rolling update complete ${pods}`, done: true };
  }
  const wanted = replicas - (updateStrategy?.rollingUpdate?.partition ?? 0);
  if (updated < wanted)
    return {
      text: `Waiting for partitioned roll out to finish: ${updated} out of ${wanted} new pods have been updated...`,
    };
  return { text: `partitioned roll out complete: ${updated} new pods have been updated...`, done: true };
}

export function progressOf(object: KubeObject): Progress {
  if (isA(Deployments, object)) return ofDeployment(object);
  if (isA(DaemonSets, object)) return ofDaemonSet(object);
  return isA(StatefulSets, object)
    ? ofStatefulSet(object)
    : fail(`no status viewer has been implemented for ${object.kind}`);
}

/**
 * Follows a Deployment's writes, to tell when its controller would report ProgressDeadlineExceeded, which the
 * simulated one does not. Kubernetes 1.34, controller/deployment/progress.go, syncRolloutStatus.
 */
export class ProgressDeadline {
  atMs = Infinity;
  /** When it last came closer to its end; undefined while nothing is being rolled out. */
  private progressedMs: number | undefined;
  private template = '';

  see({ atMs, object: now, previous }: Write): void {
    if (!isA(Deployments, now)) return;
    const before = isA(Deployments, previous) ? previous : undefined;
    const { paused, progressDeadlineSeconds = 600 } = now.spec;
    const counts = (deployment?: Deployment): number[] => {
      const { replicas = 0, updatedReplicas = 0, readyReplicas = 0, availableReplicas = 0 } = deployment?.status ?? {};
      return [updatedReplicas, updatedReplicas - replicas, readyReplicas, availableReplicas];
    };
    const template = templateHash(now.spec.template);
    const hasAdvanced = counts(now).some((count, at) => count > (counts(before)[at] ?? 0));
    // Scaling a Deployment that has rolled out starts no deadline.
    const isUnderWay = this.progressedMs !== undefined;
    if (template !== this.template || before?.spec.paused || (isUnderWay && hasAdvanced)) this.progressedMs = atMs;
    if (ofDeployment(now).done) this.progressedMs = undefined;
    this.template = template;
    const hasTimedOut =
      isObserved(now) && conditionOf(now.status?.conditions, 'Progressing')?.reason === 'ProgressDeadlineExceeded';
    // The controller looks a second after the deadline.
    const dueMs = (this.progressedMs ?? Infinity) + (progressDeadlineSeconds + 1) * SECOND;
    this.atMs = paused ? Infinity : hasTimedOut ? atMs : dueMs;
  }
}
