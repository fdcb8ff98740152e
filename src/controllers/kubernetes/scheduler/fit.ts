import type { Node, Taint } from '../../../api/kinds/node';
import {
  requestsOf,
  tolerates,
  UNSCHEDULABLE_TAINT,
  type Container,
  type NodeSelectorTerm,
  type Pod,
  type PodSpec,
  type Resources,
} from '../../../api/kinds/workloads';
import { meets } from '../../../api/selector';
import { memoized } from '../../../engine/memo';
import type { Dialect } from './dialect';
import type { Host } from './host';

// The filters of Kubernetes v1.34, pkg/scheduler/framework/plugins, that look at one Node alone.

/** A filter's no, in its own words. It is `resolvable` if taking pods off the Node might help. */
export interface Refusal {
  reasons: readonly string[];
  resolvable: boolean;
}

export function refusal(reason: string, resolvable: boolean = false): Refusal {
  return { reasons: [reason], resolvable };
}

export const REPELLING = ['NoSchedule', 'NoExecute'];

export function untoleratedTaint(spec: PodSpec, node: Node, effects: readonly string[]): Taint | undefined {
  return node.spec?.taints?.find((taint) => effects.includes(taint.effect) && !isTolerated(spec, taint));
}

export function isTolerated({ tolerations = [] }: PodSpec, taint: Taint): boolean {
  return tolerations.some((toleration) => tolerates(toleration, taint));
}

export function meetsTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm, { metadata }: Node): boolean {
  return (
    matchExpressions.length + matchFields.length > 0 &&
    matchExpressions.every((requirement) => meets(requirement, metadata.labels)) &&
    matchFields.every((requirement) => meets(requirement, { 'metadata.name': metadata.name }))
  );
}

/** The node selector, and required node affinity. */
export function selectsNode({ nodeSelector, affinity }: PodSpec, node: Node): boolean {
  for (const key in nodeSelector) if (node.metadata.labels?.[key] !== nodeSelector[key]) return false;
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return !required || (required.nodeSelectorTerms ?? []).some((term) => meetsTerm(term, node));
}

/** NodeAffinity's PreFilter: the only Nodes worth trying, if every term names some, as a daemon pod's does. */
export function namedNodes({ affinity }: PodSpec): string[] | undefined {
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  const names = new Set<string>();
  for (const { matchFields = [] } of terms) {
    const [first, ...more] = matchFields.filter(({ key, operator }) => key === 'metadata.name' && operator === 'In');
    if (!first) return undefined;
    for (const name of first.values ?? []) if (more.every(({ values }) => values?.includes(name))) names.add(name);
  }
  return terms.length > 0 ? [...names] : undefined;
}

interface HostPort {
  port: string;
  /** Undefined for every address. */
  address: string | undefined;
}

const portsOf = memoized((containers: Container[]): HostPort[] =>
  containers.flatMap(({ ports = [] }) =>
    ports.flatMap(({ hostPort, protocol = 'TCP', hostIP }) =>
      hostPort
        ? [{ port: `${protocol}/${hostPort}`, address: hostIP && hostIP !== '0.0.0.0' ? hostIP : undefined }]
        : [],
    ),
  ),
);

export function hostPortsOf({ spec: { containers, initContainers } }: Pod): HostPort[] {
  const sidecars = initContainers?.filter(({ restartPolicy }) => restartPolicy === 'Always');
  return portsOf(sidecars?.length ? [...sidecars, ...containers] : containers);
}

function clash(a: HostPort, b: HostPort): boolean {
  return a.port === b.port && (!a.address || !b.address || a.address === b.address);
}

const CORDON: Taint = { key: UNSCHEDULABLE_TAINT, effect: 'NoSchedule' };
const CORDONED = refusal('node(s) were unschedulable');
const TAINTED = refusal('node(s) had untolerated taint(s)');
const NOT_SELECTED = refusal("node(s) didn't match Pod's node affinity/selector");
const PORT_TAKEN = refusal("node(s) didn't have free ports for the requested pod ports", true);

/** A resource that a pod asks for, and the refusal of a Node that is short of that alone. */
interface Need {
  name: string;
  amount: number;
  unmet: Refusal;
}

const needsOf = memoized((requests: Resources): Need[] =>
  Object.entries(requests)
    .filter(([, amount]) => amount !== 0)
    .map(([name, amount]) => ({
      name,
      amount,
      unmet: refusal(name === 'pods' ? 'Too many pods' : `Insufficient ${name}`, true),
    })),
);

function shortage(needs: readonly Need[], { allocatable, requested }: Host, dialect: Dialect): Refusal | undefined {
  let found: Refusal | undefined;
  for (const { name, amount, unmet } of needs) {
    const total = allocatable[name] ?? 0;
    if (amount <= total - (requested[name] ?? 0)) continue;
    found = found ? { ...found, reasons: [...found.reasons, ...unmet.reasons] } : unmet;
    if (name !== 'pods' && amount > total && dialect.oversizeIsFinal) found = { ...found, resolvable: false };
  }
  return found;
}

/** NodeUnschedulable, TaintToleration, NodeAffinity, NodePorts and NodeResourcesFit. The first to refuse is heard. */
export function nodeFilter(pod: Pod, dialect: Dialect): (host: Host) => Refusal | undefined {
  const { spec } = pod;
  const [needs, ports] = [needsOf(requestsOf(pod)), hostPortsOf(pod)];
  const takesPort = (other: Pod): boolean => hostPortsOf(other).some((used) => ports.some((own) => clash(own, used)));
  return (host): Refusal | undefined => {
    const { node } = host;
    if (node.spec?.unschedulable && !isTolerated(spec, CORDON)) return CORDONED;
    const taint = untoleratedTaint(spec, node, REPELLING);
    if (taint)
      return dialect.namesTaints
        ? refusal(`node(s) had untolerated taint {${taint.key}: ${taint.value ?? ''}}`)
        : TAINTED;
    if (!selectsNode(spec, node)) return NOT_SELECTED;
    if (ports.length > 0 && host.pods.some(takesPort)) return PORT_TAKEN;
    return shortage(needs, host, dialect);
  };
}
