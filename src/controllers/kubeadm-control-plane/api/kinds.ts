import { AGE, conditionColumn, defineKind, type Column, type Kind } from '../../../api/kind';
import { fieldsOf, mergePatch, withDefaults } from '../../../api/merge-patch';
import { labelOf } from '../../../api/object';
import {
  anything,
  atLeast,
  conditions,
  duration,
  integer,
  intOrString,
  object,
  oneOf,
  openObject,
  string,
  templateMeta,
  type Schema,
} from '../../../api/schema';
import { asV1beta1, durationMove, move, referenceMove, statusMoves, type Move } from '../../cluster-api/api/conversion';
import { prefixed } from '../../cluster-api/api/defaults';
import { servesV1beta2 } from '../../cluster-api/api/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_GROUP } from '../../cluster-api/api/names';
import { oldStatusOf } from '../../cluster-api/api/old-status';
import { DELETION, OLD_REFERENCE, OLD_TIMEOUTS, READINESS_GATES, REFERENCE } from '../../cluster-api/api/schemas';
import { flagsAsLists, flagsAsMaps } from './config';
import type { KubeadmControlPlane } from './types';

// Cluster API v1.12.11, api/controlplane/kubeadm.

const strategy = object({ type: oneOf('RollingUpdate'), rollingUpdate: object({ maxSurge: intOrString }) });
const before = object({ certificatesExpiryDays: atLeast(7) });
const naming = object({ template: string });

function schemaWith(fields: Record<string, Schema>): Schema {
  const common = { replicas: integer, version: string, kubeadmConfigSpec: openObject({}) };
  const status = openObject({ conditions, replicas: integer, version: string, v1beta2: openObject({ conditions }) });
  return object({ spec: object({ ...common, ...fields }), status });
}

const V1BETA2 = schemaWith({
  machineTemplate: object(
    {
      metadata: templateMeta,
      spec: object(
        { infrastructureRef: REFERENCE, readinessGates: READINESS_GATES, deletion: DELETION, taints: anything },
        ['infrastructureRef'],
      ),
    },
    ['spec'],
  ),
  rollout: object({ before, after: string, strategy }),
  remediation: object({ maxRetry: integer, retryPeriodSeconds: atLeast(0), minHealthyPeriodSeconds: atLeast(0) }),
  machineNaming: naming,
});

const V1BETA1 = schemaWith({
  machineTemplate: object(
    { metadata: templateMeta, infrastructureRef: OLD_REFERENCE, readinessGates: READINESS_GATES, ...OLD_TIMEOUTS },
    ['infrastructureRef'],
  ),
  rolloutBefore: before,
  rolloutAfter: string,
  rolloutStrategy: strategy,
  remediationStrategy: object({ maxRetry: integer, retryPeriod: duration, minHealthyPeriod: duration }),
  machineNamingStrategy: naming,
});

const MOVES: readonly Move[] = [
  {
    ...referenceMove('spec.machineTemplate.infrastructureRef'),
    v1beta2: 'spec.machineTemplate.spec.infrastructureRef',
  },
  move('spec.machineTemplate.readinessGates', 'spec.machineTemplate.spec.readinessGates'),
  ...Object.keys(OLD_TIMEOUTS).map((name) =>
    durationMove(`spec.machineTemplate.${name}`, `spec.machineTemplate.spec.deletion.${name}Seconds`),
  ),
  { ...move('spec.kubeadmConfigSpec', 'spec.kubeadmConfigSpec'), up: flagsAsLists, down: flagsAsMaps },
  move('spec.rolloutBefore', 'spec.rollout.before'),
  move('spec.rolloutAfter', 'spec.rollout.after'),
  move('spec.rolloutStrategy', 'spec.rollout.strategy'),
  move('spec.remediationStrategy.maxRetry', 'spec.remediation.maxRetry'),
  ...['retryPeriod', 'minHealthyPeriod'].map((name) =>
    durationMove(`spec.remediationStrategy.${name}`, `spec.remediation.${name}Seconds`),
  ),
  move('spec.machineNamingStrategy', 'spec.machineNaming'),
  move('status.initialized', 'status.initialization.controlPlaneInitialized'),
  move('status.lastRemediation.timestamp', 'status.lastRemediation.time'),
  ...statusMoves(
    ['failureReason', 'failureMessage', 'updatedReplicas', 'readyReplicas', 'unavailableReplicas'],
    ['readyReplicas', 'availableReplicas', 'upToDateReplicas'],
  ),
];

const moved = asV1beta1<KubeadmControlPlane>(MOVES);

function column(header: string, path: string, wide?: boolean): Column {
  return { header, path, wide };
}

const CLUSTER: Column = { header: 'CLUSTER', cell: (plane) => labelOf(plane, CLUSTER_NAME_LABEL) ?? '' };
const VERSION = column('VERSION', '.spec.version');

export const KubeadmControlPlanes: Kind<KubeadmControlPlane> = defineKind<KubeadmControlPlane>({
  group: CONTROL_PLANE_GROUP,
  kind: 'KubeadmControlPlane',
  shortNames: ['kcp'],
  status: 'subresource',
  scalable: true,
  defaults(plane) {
    if (!plane.spec?.machineTemplate) return withDefaults(plane, { spec: {} });
    return withDefaults(mergePatch(plane, { spec: { version: prefixed(plane.spec.version) } }), {
      spec: { replicas: 1, rollout: { strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1 } } } },
    });
  },
  versions: [
    {
      name: 'v1beta2',
      servedBy: servesV1beta2,
      schema: V1BETA2,
      columns: [
        CLUSTER,
        conditionColumn('AVAILABLE', 'Available'),
        column('DESIRED', '.spec.replicas'),
        column('CURRENT', '.status.replicas'),
        column('READY', '.status.readyReplicas'),
        column('AVAILABLE', '.status.availableReplicas'),
        column('UP-TO-DATE', '.status.upToDateReplicas'),
        conditionColumn('PAUSED', 'Paused', true),
        column('INITIALIZED', '.status.initialization.controlPlaneInitialized'),
        AGE,
        VERSION,
      ],
    },
    {
      name: 'v1beta1',
      schema: V1BETA1,
      // Only v1beta1 has `status.ready`, which follows from the count of ready Nodes.
      fromStored(stored) {
        const ready = oldStatusOf(stored)?.readyReplicas ? { status: { ready: true } } : {};
        return mergePatch(moved.fromStored(stored), ready);
      },
      toStored(served, previous, profile) {
        const ready = 'ready' in fieldsOf(served.status) ? { status: { ready: null } } : {};
        return moved.toStored(mergePatch(served, ready), previous, profile);
      },
      columns: [
        CLUSTER,
        column('INITIALIZED', '.status.initialized'),
        column('API SERVER AVAILABLE', '.status.ready'),
        column('DESIRED', '.spec.replicas', true),
        column('REPLICAS', '.status.replicas'),
        column('READY', '.status.readyReplicas'),
        column('UPDATED', '.status.updatedReplicas'),
        column('UNAVAILABLE', '.status.unavailableReplicas'),
        AGE,
        VERSION,
      ],
    },
  ],
});

export function maxSurgeOf({ spec }: KubeadmControlPlane): number {
  return Number(spec.rollout?.strategy?.rollingUpdate?.maxSurge ?? 1) || 0;
}
