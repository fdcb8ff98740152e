import { plural, type Rule } from '../../../engine/rule';
import { upstream } from '../common/source';

const PHASES = 'cluster/cluster_controller_phases.go';
const STATUS = 'cluster/cluster_controller_status.go';
const DELETION = upstream('cluster/cluster_controller.go', 'reconcileDelete');

interface Named {
  cluster: string;
}

export const PART_CLAIMED: Rule<Named & { part: string }> = {
  id: 'capi-cluster/part-claimed',
  effect: 'reports',
  source: upstream(PHASES, 'reconcileExternal'),
  evidence: 'read',
  say: ({ cluster, part }) => `It makes Cluster ${cluster} the owner of ${part}.`,
};

export const AWAITS_PART: Rule<Named & { part: string; missing: boolean; because: string[] }> = {
  id: 'capi-cluster/awaits-part',
  effect: 'waits',
  source: upstream(PHASES, 'reconcileInfrastructure'),
  evidence: 'read',
  say: ({ cluster, part, missing }) =>
    `Cluster ${cluster} waits for ${part}, which ${missing ? 'does not exist' : 'is not ready'}.`,
  release: ({ part, missing }) => (missing ? `Create ${part}.` : `${part} has to report that it is ready.`),
};

export const PHASE_CHANGED: Rule<Named & { phase: string }> = {
  id: 'capi-cluster/phase-changed',
  effect: 'reports',
  source: upstream(STATUS, 'setPhase'),
  evidence: 'read',
  say: ({ cluster, phase }) => `Cluster ${cluster} is now ${phase}.`,
};

export const WORKERS_COUNTED: Rule<Named & { workers: number }> = {
  id: 'capi-cluster/workers-counted',
  effect: 'reports',
  source: upstream(STATUS, 'setWorkersReplicas'),
  evidence: 'read',
  say: ({ cluster, workers }) => `It reports that Cluster ${cluster} has ${plural(workers, 'worker')}.`,
};

export const CHILD_DELETED: Rule<Named & { child: string }> = {
  id: 'capi-cluster/child-deleted',
  effect: 'acts',
  source: DELETION,
  evidence: 'read',
  say: ({ cluster, child }) => `Cluster ${cluster} is being deleted, and its workers go first, so it deletes ${child}.`,
};

export const AWAITS_WORKERS: Rule<Named & { kind: string; left: number; because: string[] }> = {
  id: 'capi-cluster/awaits-workers',
  effect: 'waits',
  source: DELETION,
  evidence: 'read',
  say: ({ cluster, kind, left }) =>
    `Cluster ${cluster} is being deleted, and stays while it has ${plural(left, kind)}.`,
  release: () => 'Its workers have to be gone. Then its control plane goes, and last its infrastructure.',
};

export const PART_DELETED: Rule<Named & { part: string }> = {
  id: 'capi-cluster/part-deleted',
  effect: 'acts',
  source: DELETION,
  evidence: 'read',
  say: ({ cluster, part }) => `Nothing in Cluster ${cluster} needs ${part} any more, so it deletes it.`,
};

export const AWAITS_PART_DELETION: Rule<Named & { part: string }> = {
  id: 'capi-cluster/awaits-part-deletion',
  effect: 'waits',
  source: DELETION,
  evidence: 'read',
  say: ({ cluster, part }) => `Cluster ${cluster} stays until ${part} is gone.`,
  release: ({ part }) => `${part} has to lose its finalizers.`,
};

export const CLUSTER_RELEASED: Rule<Named> = {
  id: 'capi-cluster/released',
  effect: 'acts',
  source: DELETION,
  evidence: 'read',
  say: ({ cluster }) => `Nothing is left of Cluster ${cluster}, so it removes its finalizer.`,
};
