import { ApiError, invalidValue } from '../../api/errors';
import { fieldsOf, isJsonObject, patchBetween, valueAt } from '../../api/merge-patch';
import type { AdmissionRequest, Policy } from '../../api/policy';
import { servesV1beta2 } from '../cluster-api/api/kinds';
import { CONTROL_PLANE_GROUP } from '../cluster-api/api/names';
import { RANDOM_FIELD } from '../cluster-api/api/naming';
import { isSemanticVersion, minorOf } from '../cluster-api/api/version';
import { webhook, type Problems } from '../cluster-api/common/webhook';
import { hasStackedEtcd } from './api/config';
import { KubeadmControlPlanes, maxSurgeOf } from './api/kinds';
import type { KubeadmControlPlane } from './api/types';

// Cluster API v1.12.11, controlplane/kubeadm/internal/webhooks.

type Request = AdmissionRequest<KubeadmControlPlane>;
type Found = ReturnType<Problems<KubeadmControlPlane>>;

const EVEN = 'cannot be an even number when etcd is stacked';
const CLUSTER_CONFIGURATION = 'spec.kubeadmConfigSpec.clusterConfiguration';

/** The rest of a kubeadmConfigSpec may change freely. */
const MUTABLE_CLUSTER_FIELDS = [
  'etcd',
  'dns',
  'imageRepository',
  'featureGates',
  'apiServer',
  'controllerManager',
  'scheduler',
  'certificateValidityPeriodDays',
  'encryptionAlgorithm',
];

function hasEvenMembers(plane: KubeadmControlPlane): boolean {
  return (plane.spec.replicas ?? 1) % 2 === 0 && hasStackedEtcd(plane);
}

function specProblems({ object: plane, profile }: Request): Found {
  const { replicas = 1, version = '', machineNaming } = plane.spec;
  const [rollingUpdate, naming] = servesV1beta2(profile)
    ? ['spec.rollout.strategy.rollingUpdate', 'spec.machineNaming.template']
    : ['spec.rolloutStrategy.rollingUpdate', 'spec.machineNamingStrategy.template'];
  const surge = maxSurgeOf(plane);
  const template = machineNaming?.template;
  return [
    !plane.spec.machineTemplate && 'spec.machineTemplate: Required value',
    replicas <= 0 && 'spec.replicas: Forbidden: cannot be less than or equal to 0',
    hasEvenMembers(plane) && `spec.replicas: Forbidden: ${EVEN}`,
    !isSemanticVersion(version) && invalidValue('spec.version', version, 'must be a valid semantic version'),
    surge === 0 &&
      replicas < 3 &&
      `${rollingUpdate}: Required value: when KubeadmControlPlane is configured to scale-in, replica count needs to be at least 3`,
    surge !== 0 && surge !== 1 && `${rollingUpdate}.maxSurge: Required value: value must be 1 or 0`,
    !!template &&
      !template.includes(RANDOM_FIELD) &&
      invalidValue(naming, template, `invalid template, ${RANDOM_FIELD} is missing`),
    !hasStackedEtcd(plane) &&
      !!valueAt(plane, `${CLUSTER_CONFIGURATION}.etcd.local`) &&
      `${CLUSTER_CONFIGURATION}.etcd.local: Forbidden: cannot have both external and local etcd`,
  ];
}

function leavesOf(value: unknown, path: string): string[] {
  return isJsonObject(value)
    ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`))
    : [path];
}

function changeProblems({ object: plane, previous }: Request): Found {
  if (!previous?.spec.machineTemplate) return [];
  const [was, now] = [previous, plane].map((one) => fieldsOf(valueAt(one, CLUSTER_CONFIGURATION)));
  const [from = '', to = ''] = [previous.spec.version, plane.spec.version];
  return [
    ...leavesOf(patchBetween(was, now, MUTABLE_CLUSTER_FIELDS) ?? {}, CLUSTER_CONFIGURATION).map(
      (path) => `${path}: Forbidden: cannot be modified`,
    ),
    minorOf(to) >= minorOf(from) + 2 &&
      `spec.version: Forbidden: cannot update Kubernetes version from ${from} to ${to}`,
    hasStackedEtcd(previous) !== hasStackedEtcd(plane) &&
      `${CLUSTER_CONFIGURATION}.etcd.external: Forbidden: cannot change between external and local etcd`,
  ];
}

/** With an empty spec it stands for a control plane that is not simulated, and is up at once. */
function isStandIn({ object, previous }: Request): boolean {
  return Object.keys(object.spec).length === 0 && !previous?.spec.machineTemplate;
}

/** The scale subresource has a webhook of its own, and passes the other by. */
const scaleWebhook: Policy<KubeadmControlPlane> = {
  kind: KubeadmControlPlanes,
  admit({ object: plane, subresource }): undefined {
    const problem = plane.spec.replicas === 0 ? 'cannot be 0' : hasEvenMembers(plane) && EVEN;
    if (subresource !== 'scale' || !problem) return;
    throw new ApiError(
      'Forbidden',
      `admission webhook "validation-scale.kubeadmcontrolplane.${CONTROL_PLANE_GROUP}" denied the request: replicas ${problem}`,
    );
  },
};

export const admission: readonly Policy[] = [
  scaleWebhook,
  webhook(KubeadmControlPlanes, (request) =>
    request.subresource || isStandIn(request) ? [] : [...specProblems(request), ...changeProblems(request)],
  ),
];
