import { NOT_READY_TAINT, type Node } from '../../../api/kinds/node';
import {
  isActive,
  UNREACHABLE_TAINT,
  UNSCHEDULABLE_TAINT,
  type DaemonSet,
  type Pod,
  type PodTemplate,
  type Toleration,
} from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { byCreation, isDeleting, labelOf, nameOf } from '../../../api/object';
import { scaledValue } from '../../../api/quantity';
import { count } from '../../../engine/order';
import { selectsNode, untoleratedTaint } from '../scheduler/fit';
import { REVISION_LABEL, templateHash } from '../workload/template';

const DAEMON_TOLERATIONS: Toleration[] = [
  { key: NOT_READY_TAINT, operator: 'Exists', effect: 'NoExecute' },
  { key: UNREACHABLE_TAINT, operator: 'Exists', effect: 'NoExecute' },
  ...['disk', 'memory', 'pid'].map((what) => noSchedule(`node.kubernetes.io/${what}-pressure`)),
  noSchedule(UNSCHEDULABLE_TAINT),
];

function noSchedule(key: string): Toleration {
  return { key, operator: 'Exists', effect: 'NoSchedule' };
}

export interface Placement {
  /** The set's template, with what every daemon pod is given. */
  template: PodTemplate;
  /** How many Nodes should run a pod. */
  desired: number;
  /** The names of those that have none. */
  vacant: string[];
  /** The pods of the others, one each. */
  placed: Pod[];
  unwanted: Pod[];
  misscheduled: number;
}

/** The scheduler places a daemon pod too, held to its Node by affinity. */
export function pinnedTo(template: PodTemplate, nodeName: string): PodTemplate {
  const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [nodeName] }] }];
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
  return mergePatch(template, { spec: { affinity: { nodeAffinity } } });
}

function targetOf({ spec }: Pod): string {
  const [term] = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return spec.nodeName ?? term?.matchFields?.[0]?.values?.[0] ?? '';
}

export function placementOf({ spec: { template: own } }: DaemonSet, nodes: readonly Node[], pods: Pod[]): Placement {
  const template = mergePatch(own, {
    metadata: { labels: { [REVISION_LABEL]: templateHash(own) } },
    spec: { tolerations: [...DAEMON_TOLERATIONS, ...(own.spec.tolerations ?? [])] },
  });
  const { spec } = template;
  const byNode = new Map<string, Pod[]>();
  for (const pod of pods) byNode.set(targetOf(pod), [...(byNode.get(targetOf(pod)) ?? []), pod]);
  const placement: Placement = { template, desired: 0, vacant: [], placed: [], unwanted: [], misscheduled: 0 };
  for (const node of nodes) {
    const name = nameOf(node);
    const present = byNode.get(name)?.sort(byCreation) ?? [];
    const mayStay =
      (spec.nodeName ?? name) === name && selectsNode(spec, node) && !untoleratedTaint(spec, node, ['NoExecute']);
    const kept = mayStay ? present.find(isActive) : undefined;
    byNode.delete(name);
    placement.unwanted.push(...present.filter((pod) => pod !== kept && !isDeleting(pod)));
    if (mayStay && !untoleratedTaint(spec, node, ['NoSchedule'])) {
      placement.desired++;
      if (present.length === 0) placement.vacant.push(name);
      if (kept) placement.placed.push(kept);
    } else if (present.length > 0) placement.misscheduled++;
  }
  // Pods that were bound to a Node that is gone are the pod garbage collector's.
  placement.unwanted.push(...[...byNode.values()].flat().filter((pod) => !pod.spec.nodeName && !isDeleting(pod)));
  return placement;
}

export function isCurrent(pod: Pod, { template }: Placement): boolean {
  return labelOf(pod, REVISION_LABEL) === template.metadata?.labels?.[REVISION_LABEL];
}

/** Outdated pods that are not available go at once, and the others as `maxUnavailable` allows. */
export function replaceable({ spec }: DaemonSet, placement: Placement, isAvailable: (pod: Pod) => boolean): Pod[] {
  if (spec.updateStrategy?.type === 'OnDelete') return [];
  const { placed, desired } = placement;
  const limit = scaledValue(spec.updateStrategy?.rollingUpdate?.maxUnavailable ?? 1, desired, 'up') || 1;
  const room = Math.max(0, limit - (desired - count(placed, isAvailable)));
  const outdated = placed.filter((pod) => !isCurrent(pod, placement));
  return [...outdated.filter((pod) => !isAvailable(pod)), ...outdated.filter(isAvailable).slice(0, room)];
}
