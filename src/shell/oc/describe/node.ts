import type { Condition } from '../../../api/conditions';
import { humanDuration } from '../../../api/human-duration';
import { readiness, ROLE_LABEL_PREFIX, type Node } from '../../../api/kinds/node';
import type { StringMap } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { compareText } from '../../../engine/order';
import { amountLines, amountOf, amountText, larger, total, type Amount } from './amounts';
import { annotationLines, indented, labelLines, listLines, optional, ruled, section, timeText } from './lines';
import { withRequests } from './pod';
import type { Container, NodeSpec, Pod } from './types';

// k8s.io/kubectl v0.34, pkg/describe/describe.go, describeNode.

const SIDES = ['requests', 'limits'] as const;
const ALWAYS_SHOWN = ['cpu', 'memory', 'ephemeral-storage'];
const SYSTEM_INFO = {
  machineID: 'Machine ID',
  systemUUID: 'System UUID',
  bootID: 'Boot ID',
  kernelVersion: 'Kernel Version',
  osImage: 'OS Image',
  operatingSystem: 'Operating System',
  architecture: 'Architecture',
  containerRuntimeVersion: 'Container Runtime Version',
  kubeletVersion: 'Kubelet Version',
  kubeProxyVersion: 'Kube-Proxy Version',
};

/** k8s.io/kubectl v0.34, pkg/util/resource/resource.go, PodRequestsAndLimits. */
function amountIn({ spec }: Pod, side: (typeof SIDES)[number], resource: string): Amount {
  const of = (container: Container): Amount => amountOf(withRequests(container).resources?.[side]?.[resource]);
  const sidecars: Amount[] = [];
  let initPeak = amountOf(0);
  for (const container of spec.initContainers ?? [])
    if (container.restartPolicy === 'Always') sidecars.push(of(container));
    else initPeak = larger(initPeak, total([of(container), ...sidecars]));
  const own = larger(total([...spec.containers.map(of), ...sidecars]), initPeak);
  // Overhead does not put a limit on a pod that has none.
  return side === 'limits' && !own.thousandths ? own : total([own, amountOf(spec.overhead?.[resource])]);
}

function usageLines({ status }: Node, pods: Pod[], clock: Clock): string[] {
  const room = status?.allocatable ?? status?.capacity ?? {};
  const usage = (some: Pod[], resource: string, withShare: boolean = true): string[] =>
    SIDES.map((side) => {
      const amount = total(some.map((pod) => amountIn(pod, side, resource)));
      const whole = Number(amountOf(room[resource]).thousandths);
      const share = whole && Math.trunc((Number(amount.thousandths) / whole) * 100);
      return amountText(amount) + (withShare ? ` (${share}%)` : '');
    });
  const podRows = pods.map((pod) => {
    const { namespace, name, creationTimestamp } = pod.metadata;
    const age = humanDuration(clock.ageMs(creationTimestamp));
    return [namespace, name, '', ...usage([pod], 'cpu'), ...usage([pod], 'memory'), age].join('\t');
  });
  const others = Object.keys(room).filter((resource) => ![...ALWAYS_SHOWN, 'pods'].includes(resource));
  const hugePages = others.filter((resource) => resource.startsWith('hugepages-')).sort();
  const extended = others.filter((resource) => !hugePages.includes(resource)).sort();
  const totalRows = [...ALWAYS_SHOWN, ...hugePages, ...extended].map((resource) =>
    [resource, ...usage(pods, resource, !extended.includes(resource))].join('\t'),
  );
  return [
    `Non-terminated Pods:\t(${pods.length} in total)`,
    ...indented([
      ...ruled('Namespace\tName\t\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge'),
      ...podRows,
    ]),
    ...section('Allocated resources', [
      '(Total limits may be over 100 percent, i.e., overcommitted.)',
      ...ruled('Resource\tRequests\tLimits'),
      ...totalRows,
    ]),
  ];
}

/** Heartbeats are not simulated, so the last that is known is the one that changed the condition. */
function heartbeatOf(condition: (Condition & { lastHeartbeatTime?: string }) | undefined): string | undefined {
  return condition?.lastHeartbeatTime ?? condition?.lastTransitionTime;
}

function conditionLines(conditions: Condition[] = []): string[] {
  const rows = conditions.map((condition) => {
    const { type, status, lastTransitionTime, reason = '', message = '' } = condition;
    return [type, status, timeText(heartbeatOf(condition)), timeText(lastTransitionTime), reason, message].join(' \t');
  });
  const header = ruled('Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage');
  return rows.length > 0 ? section('Conditions', [...header, ...rows]) : [];
}

/** No Lease is stored. A kubelet that can be reached has just renewed its own. */
function leaseLines(node: Node, clock: Clock): string[] {
  const ready = node.status?.conditions?.find(({ type }) => type === 'Ready');
  const renewed = readiness(node) === 'Unknown' ? heartbeatOf(ready) : clock.timestamp();
  const lines = [`HolderIdentity:\t${node.metadata.name}`, 'AcquireTime:\t<unset>', `RenewTime:\t${timeText(renewed)}`];
  return section('Lease', lines);
}

function rolesOf(labels: StringMap = {}): string {
  const roles = Object.entries(labels).map(([key, value]) =>
    key.startsWith(ROLE_LABEL_PREFIX) ? key.slice(ROLE_LABEL_PREFIX.length) : key === 'kubernetes.io/role' && value,
  );
  return [...new Set(roles.filter(Boolean))].sort().join() || '<none>';
}

/** `pods` are those on it that have not finished. */
export function nodeLines(node: Node, pods: Pod[], clock: Clock): string[] {
  const { metadata, spec = {}, status = {} } = node;
  const { podCIDR, podCIDRs }: NodeSpec = spec;
  const info: StringMap = status.nodeInfo ?? {};
  const taints = (spec.taints ?? [])
    .toSorted((a, b) => compareText(`${a.effect},${a.key}`, `${b.effect},${b.key}`))
    .map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
  return [
    `Name:\t${metadata.name}`,
    `Roles:\t${rolesOf(metadata.labels)}`,
    ...labelLines('Labels', metadata.labels),
    ...annotationLines(metadata.annotations),
    `CreationTimestamp:\t${timeText(metadata.creationTimestamp)}`,
    ...listLines('Taints', taints),
    `Unschedulable:\t${!!spec.unschedulable}`,
    ...leaseLines(node, clock),
    ...conditionLines(status.conditions),
    'Addresses:',
    ...(status.addresses ?? []).map(({ type, address }) => `  ${type}:\t${address}`),
    ...section('Capacity', amountLines(status.capacity)),
    ...section('Allocatable', amountLines(status.allocatable)),
    'System Info:',
    ...Object.entries(SYSTEM_INFO).map(([field, label]) => `  ${label}:\t${info[field] ?? ''}`),
    ...optional('PodCIDR', podCIDR),
    ...optional('PodCIDRs', podCIDRs?.join()),
    ...optional('ProviderID', spec.providerID),
    ...usageLines(node, pods, clock),
  ];
}
