import type { Kind } from '../../../api/kind';
import { Secrets } from '../../../api/kinds/core';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { MIRROR_ANNOTATION, PodDisruptionBudgets, Pods, type Pod } from '../../../api/kinds/workloads';
import { controllerReference, nameOf, type KubeObject, type Manifest } from '../../../api/object';
import type { View } from '../../../api/view';
import { controlPlaneNodesIn } from './masters';
import type { Member } from './members';
import { ETCD_NAMESPACE } from './names';

// cluster-etcd-operator b4786ae33: bindata/etcd/pod.gotpl.yaml, pkg/operator/etcdcertsigner, and library-go's guard controller.

export const GUARD_BUDGET = 'etcd-guard-pdb';
const GUARD_LABELS = { app: 'guard' };
const CERTIFICATES = ['etcd-peer', 'etcd-serving', 'etcd-serving-metrics'];
const ETCD_CONTAINERS = [
  ['etcdctl', '10m', '60Mi'],
  ['etcd', '300m', '600Mi'],
  ['etcd-metrics', '40m', '200Mi'],
  ['etcd-readyz', '10m', '50Mi'],
  ['etcd-rev', '10m', '50Mi'],
] as const;

/** An object that the etcd operator keeps in its namespace. */
export interface Operand {
  kind: Kind;
  name: string;
  manifest: Manifest;
}

function operand<T extends KubeObject>(
  kind: Kind<T>,
  name: string,
  { metadata, ...rest }: Partial<Manifest<T>>,
): Operand {
  return { kind, name, manifest: { ...rest, metadata: { ...metadata, name, namespace: ETCD_NAMESPACE } } };
}

function podSpec(node: string, containers: readonly (readonly [string, string, string])[]): Pod['spec'] {
  return {
    nodeName: node,
    tolerations: [{ operator: 'Exists' }],
    containers: containers.map(([name, cpu, memory]) => ({
      name,
      image: name,
      resources: { requests: { cpu, memory } },
    })),
  };
}

export function guardName(node: string): string {
  return `etcd-guard-${node}`;
}

function etcdPod(node: Node): Operand {
  return operand(Pods, `etcd-${nameOf(node)}`, {
    metadata: {
      labels: { app: 'etcd', etcd: 'true', 'k8s-app': 'etcd' },
      annotations: { [MIRROR_ANNOTATION]: node.metadata.uid },
      ownerReferences: [controllerReference(node)],
    },
    spec: {
      ...podSpec(nameOf(node), ETCD_CONTAINERS),
      priorityClassName: 'system-node-critical',
      terminationGracePeriodSeconds: 0,
    },
  });
}

function guardPod(node: string): Operand {
  return operand(Pods, guardName(node), {
    metadata: { labels: GUARD_LABELS },
    spec: {
      ...podSpec(node, [['guard', '10m', '5Mi']]),
      priorityClassName: 'system-cluster-critical',
      terminationGracePeriodSeconds: 3,
    },
  });
}

/** All the control plane's Nodes but one. */
export function guardsNeeded(view: View): number {
  return Math.max(controlPlaneNodesIn(view).length - 1, 0);
}

/** What ought to be there and is not. A cordoned Node gets no guard, and so stays drained. */
export function missingOperands(view: View, members: readonly Member[]): Operand[] {
  const pods = members.flatMap(({ name, role }) => {
    const node = view.get(Nodes, undefined, name);
    if (!node || readiness(node) !== 'True') return [];
    return role === 'voter' && !node.spec?.unschedulable ? [etcdPod(node), guardPod(name)] : [etcdPod(node)];
  });
  const secrets = controlPlaneNodesIn(view).flatMap((node) =>
    CERTIFICATES.map((prefix) =>
      operand(Secrets, `${prefix}-${node}`, { type: 'kubernetes.io/tls', data: { 'tls.crt': '', 'tls.key': '' } }),
    ),
  );
  const budget = operand(PodDisruptionBudgets, GUARD_BUDGET, {
    spec: { minAvailable: guardsNeeded(view), selector: { matchLabels: GUARD_LABELS } },
  });
  return [...secrets, ...pods, budget].filter(({ kind, name }) => !view.get(kind, ETCD_NAMESPACE, name));
}
