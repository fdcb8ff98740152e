import { HOSTNAME_LABEL, type Node, type Taint } from '../../../api/kinds/node';
import {
  addResources,
  isFinished,
  requestsOf,
  resourcesOf,
  tolerates,
  UNSCHEDULABLE_TAINT,
  type NodeSelectorTerm,
  type Pod,
  type PodAffinityTerm,
  type PodSpec,
  type Resources,
} from '../../../api/kinds/workloads';
import type { StringMap } from '../../../api/object';
import { matches, meets } from '../../../api/selector';

// The filters of Kubernetes v1.34, pkg/scheduler/framework/plugins, in their order and with their words.

/** A Node, real or imagined, with the pods that take room on it. */
export interface Host {
  node: Node;
  allocatable: Resources;
  requested: Resources;
  pods: Pod[];
}

export function hostOf(node: Node, pods: readonly Pod[] = []): Host {
  const host: Host = { node, allocatable: resourcesOf(node.status?.allocatable), requested: resourcesOf(), pods: [] };
  for (const pod of pods) if (!isFinished(pod)) place(host, pod);
  return host;
}

/** Changes `host`. */
export function place(host: Host, pod: Pod): void {
  host.pods.push(pod);
  addResources(host.requested, requestsOf(pod));
}

export function untoleratedTaint(spec: PodSpec, node: Node, effects: readonly string[]): Taint | undefined {
  return node.spec?.taints?.find((taint) => effects.includes(taint.effect) && !isTolerated(spec, taint));
}

function isTolerated({ tolerations = [] }: PodSpec, taint: Taint): boolean {
  return tolerations.some((toleration) => tolerates(toleration, taint));
}

function meetsTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm, { metadata }: Node): boolean {
  return (
    matchExpressions.length + matchFields.length > 0 &&
    matchExpressions.every((requirement) => meets(requirement, metadata.labels)) &&
    matchFields.every((requirement) => meets(requirement, { 'metadata.name': metadata.name }))
  );
}

/** The node selector, and required node affinity. */
export function selectsNode({ nodeSelector, affinity }: PodSpec, node: Node): boolean {
  if (nodeSelector && !matches({ matchLabels: nodeSelector }, node.metadata.labels)) return false;
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return !required || (required.nodeSelectorTerms ?? []).some((term) => meetsTerm(term, node));
}

function hostPortsOf({ spec }: Pod): string[] {
  if (!spec.containers.some(({ ports }) => ports !== undefined)) return [];
  return spec.containers.flatMap(({ ports = [] }) =>
    ports.flatMap(({ hostPort, protocol = 'TCP' }) => (hostPort ? [`${protocol}/${hostPort}`] : [])),
  );
}

function portsClash(pod: Pod, host: Host): boolean {
  return hostPortsOf(pod).some((port) => host.pods.some((other) => hostPortsOf(other).includes(port)));
}

export function antiAffinityOf({ spec }: Pod): PodAffinityTerm[] | undefined {
  return spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
}

/** Whether `pod` refuses to share a host with `other`. Any namespace selector is read as every namespace. */
function shuns(pod: Pod, other: Pod): boolean {
  const terms = antiAffinityOf(pod);
  if (!terms) return false;
  const { namespace = '', labels } = other.metadata;
  const applies = ({ topologyKey, labelSelector, namespaces, namespaceSelector }: PodAffinityTerm): boolean =>
    topologyKey === HOSTNAME_LABEL &&
    labelSelector !== undefined &&
    (namespaceSelector !== undefined ||
      (namespaces?.length ? namespaces.includes(namespace) : namespace === (pod.metadata.namespace ?? ''))) &&
    matches(labelSelector, labels);
  return terms.some(applies);
}

/** The resources of which the pod asks for more than the host has left. */
function shortages(pod: Pod, { allocatable, requested }: Host): string[] {
  const requests = requestsOf(pod);
  const short: string[] = [];
  for (const name in requests) {
    const amount = requests[name] ?? 0;
    if (amount > 0 && amount > (allocatable[name] ?? 0) - (requested[name] ?? 0)) short.push(name);
  }
  return short;
}

const CORDON: Taint = { key: UNSCHEDULABLE_TAINT, effect: 'NoSchedule' };
const REPELLING = ['NoSchedule', 'NoExecute'];

/** Why the pod cannot go on the host, from the first filter that refuses. It is empty if the pod fits. */
export function misfits(pod: Pod, host: Host): string[] {
  const { node } = host;
  if (node.spec?.unschedulable && !isTolerated(pod.spec, CORDON)) return ['node(s) were unschedulable'];
  const taint = untoleratedTaint(pod.spec, node, REPELLING);
  if (taint) return [`node(s) had untolerated taint {${taint.key}: ${taint.value ?? ''}}`];
  if (!selectsNode(pod.spec, node)) return ["node(s) didn't match Pod's node affinity/selector"];
  if (portsClash(pod, host)) return ["node(s) didn't have free ports for the requested pod ports"];
  const short = shortages(pod, host);
  if (short.length > 0) return short.map((name) => (name === 'pods' ? 'Too many pods' : `Insufficient ${name}`));
  if (antiAffinityOf(pod) && host.pods.some((other) => shuns(pod, other)))
    return ["node(s) didn't match pod anti-affinity rules"];
  if (host.pods.some((other) => shuns(other, pod))) return ["node(s) didn't satisfy existing pods anti-affinity rules"];
  return [];
}

export function fits(pod: Pod, host: Host): boolean {
  return misfits(pod, host).length === 0;
}

/** `0/4 nodes are available: 1 Insufficient cpu, 3 node(s) had untolerated taint {…}.` */
export function unschedulableMessage(pod: Pod, hosts: readonly Host[]): string {
  if (hosts.length === 0) return 'no nodes available to schedule pods';
  const counts = new Map<string, number>();
  for (const host of hosts) for (const reason of misfits(pod, host)) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const reasons = [...counts].map(([reason, nodes]) => `${nodes} ${reason}`);
  return `0/${hosts.length} nodes are available: ${reasons.sort().join(', ')}.`;
}

/** For a spec, the shape of the last pod that had it. */
const shapes = new WeakMap<PodSpec, { namespace?: string; labels?: StringMap; shape: string }>();

/** Equal for pods that the filters cannot tell apart, so that one of them can be tried for all. */
export function shapeOf(pod: Pod): string {
  const { namespace, labels } = pod.metadata;
  const last = shapes.get(pod.spec);
  if (last && last.namespace === namespace && last.labels === labels) return last.shape;
  const { nodeSelector, affinity, tolerations } = pod.spec;
  const shape = JSON.stringify([
    namespace,
    labels,
    requestsOf(pod),
    nodeSelector,
    affinity,
    tolerations,
    hostPortsOf(pod),
  ]);
  shapes.set(pod.spec, { namespace, labels, shape });
  return shape;
}
