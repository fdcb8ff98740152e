import type { Deployment, PodTemplate, ReplicaSet } from '../../../api/kinds/workloads';
import { mergePatch, sameJson } from '../../../api/merge-patch';
import { LAST_APPLIED } from '../../../api/metadata';
import { annotationOf, type KubeObject, type StringMap } from '../../../api/object';
import type { Rollout } from './rollout';

export const HASH_LABEL = 'pod-template-hash';
export const REVISION = 'deployment.kubernetes.io/revision';
const REVISION_HISTORY = 'deployment.kubernetes.io/revision-history';

export function unhashed(template: PodTemplate): PodTemplate {
  return mergePatch(template, { metadata: { labels: { [HASH_LABEL]: null } } });
}

export function hasTemplateOf(set: ReplicaSet, deployment: Deployment): boolean {
  return sameJson(unhashed(set.spec.template), unhashed(deployment.spec.template));
}

export function revisionOf(set: ReplicaSet | undefined): number {
  return Number(annotationOf(set, REVISION)) || 0;
}

/** The annotations that pass from a Deployment to its newest ReplicaSet, and back in a rollback. */
export function sharedAnnotations({ metadata: { annotations = {} } }: KubeObject): StringMap {
  const own = /^deployment\.kubernetes\.io\/(?:revision|revision-history|desired-replicas|max-replicas)$/;
  return Object.fromEntries(Object.entries(annotations).filter(([key]) => key !== LAST_APPLIED && !own.test(key)));
}

/**
 * What the newest ReplicaSet lacks. One that is used again gets the next revision, and keeps its earlier ones in a list.
 * Kubernetes 1.34, controller/deployment/util/deployment_util.go, SetNewReplicaSetAnnotations.
 */
export function missingAnnotations({ deployment, current, old }: Rollout): StringMap {
  const wanted = sharedAnnotations(deployment);
  const [has, next] = [revisionOf(current), 1 + Math.max(0, ...old.map(revisionOf))];
  if (has < next) wanted[REVISION] = String(next);
  if (has < next && has > 0)
    wanted[REVISION_HISTORY] = [annotationOf(current, REVISION_HISTORY), has].filter(Boolean).join();
  return Object.fromEntries(Object.entries(wanted).filter(([key, value]) => annotationOf(current, key) !== value));
}
