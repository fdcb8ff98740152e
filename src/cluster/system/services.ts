import type { Client } from '../../api/client';
import { HOSTNAME_LABEL, ROLE_LABEL_PREFIX, ZONE_LABEL } from '../../api/kinds/node';
import {
  Deployments,
  PodDisruptionBudgets,
  StatefulSets,
  type PodDisruptionBudget,
  type PodTemplate,
} from '../../api/kinds/workloads';
import { OPERANDS } from '../../controllers/openshift/api/operands';
import { install, manifestOf, type SystemWorkload } from './workload';

// The pods that hold up drains on a real cluster. A pod here takes its whole grace period, so each is given the time
// in which the real one stops, and not the real one's limit.

const WORKER_LABEL = `${ROLE_LABEL_PREFIX}worker`;
const CRITICAL = { priorityClassName: 'system-cluster-critical' };

function onePerHost({ labels }: SystemWorkload): PodTemplate['spec']['affinity'] {
  const term = { topologyKey: HOSTNAME_LABEL, labelSelector: { matchLabels: labels } };
  return { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
}

function spread(
  { labels }: SystemWorkload,
  whenUnsatisfiable: 'DoNotSchedule' | 'ScheduleAnyway',
  ...keys: string[]
): PodTemplate['spec']['topologySpreadConstraints'] {
  return keys.map((topologyKey) => ({
    maxSkew: 1,
    topologyKey,
    whenUnsatisfiable,
    labelSelector: { matchLabels: labels },
  }));
}

function installBudget(
  client: Client,
  { namespace, name, labels }: SystemWorkload,
  spec: PodDisruptionBudget['spec'],
): void {
  install(client, PodDisruptionBudgets, {
    metadata: { namespace, name },
    spec: { selector: { matchLabels: labels }, ...spec },
  });
}

/** cluster-ingress-operator 4.18, pkg/operator/controller/ingress: desiredRouterDeployment, desiredRouterPodDisruptionBudget. */
function installRouter(client: Client): void {
  const labels = { 'ingresscontroller.operator.openshift.io/deployment-ingresscontroller': 'default' };
  const router = { ...OPERANDS.ingress, labels, cpu: '100m', memory: '256Mi' };
  const { metadata, spec } = manifestOf(router, {
    ...CRITICAL,
    nodeSelector: { [WORKER_LABEL]: '' },
    affinity: onePerHost(router),
    topologySpreadConstraints: spread(router, 'ScheduleAnyway', ZONE_LABEL),
    terminationGracePeriodSeconds: 45,
  });
  install(client, Deployments, { metadata, spec: { ...spec, replicas: 2 } });
  installBudget(client, router, { maxUnavailable: '50%' });
}

/** cluster-image-registry-operator 4.18, pkg/resource: makePodTemplateSpec, generatorPodDisruptionBudget. */
function installRegistry(client: Client): void {
  const registry = {
    ...OPERANDS['image-registry'],
    labels: { 'docker-registry': 'default' },
    cpu: '100m',
    memory: '256Mi',
  };
  const { metadata, spec } = manifestOf(registry, {
    ...CRITICAL,
    topologySpreadConstraints: spread(registry, 'DoNotSchedule', HOSTNAME_LABEL, WORKER_LABEL, ZONE_LABEL),
    terminationGracePeriodSeconds: 25,
  });
  install(client, Deployments, { metadata, spec: { ...spec, replicas: 2 } });
  installBudget(client, registry, { minAvailable: 1 });
}

/** cluster-monitoring-operator 4.15, assets/prometheus-k8s. Without storage of its own, its data is in an emptyDir. */
function installPrometheus(client: Client): void {
  const prometheus = {
    ...OPERANDS.monitoring,
    labels: { 'app.kubernetes.io/name': 'prometheus' },
    cpu: '75m',
    memory: '1099Mi',
  };
  const { metadata, spec } = manifestOf(prometheus, {
    ...CRITICAL,
    affinity: onePerHost(prometheus),
    volumes: [{ name: 'prometheus-k8s-db', emptyDir: {} }],
    terminationGracePeriodSeconds: 2,
  });
  install(client, StatefulSets, { metadata, spec: { ...spec, replicas: 2, podManagementPolicy: 'Parallel' } });
  installBudget(client, prometheus, { minAvailable: 1 });
}

export function installServices(client: Client): void {
  installRouter(client);
  installRegistry(client);
  installPrometheus(client);
}
