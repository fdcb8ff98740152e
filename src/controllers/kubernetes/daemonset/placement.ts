import { NOT_READY_TAINT, type Node } from '../../../api/kinds/node';
import {
  isActive,
  UNREACHABLE_TAINT,
  UNSCHEDULABLE_TAINT,
  type Pod,
  type PodTemplate,
  type Toleration,
} from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { byCreation, isDeleting, labelOf, nameOf } from '../../../api/object';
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

/** How a DaemonSet stands on one Node. */
export interface Slot {
  /** The Node should run a pod. */
  desired: boolean;
  /** It should, and has none. */
  vacant: boolean;
  /** The pod that it should run, and does. */
  placed: Pod | undefined;
  unwanted: Pod[];
  misscheduled: boolean;
}

/** The scheduler places a daemon pod too, held to its Node by affinity. */
export function pinnedTo(template: PodTemplate, nodeName: string): PodTemplate {
  const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [nodeName] }] }];
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
  return mergePatch(template, { spec: { affinity: { nodeAffinity } } });
}

export function targetOf({ spec }: Pod): string {
  const [term] = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return spec.nodeName ?? term?.matchFields?.[0]?.values?.[0] ?? '';
}

/** The set's template, with what every daemon pod is given. */
export function daemonTemplate(own: PodTemplate): PodTemplate {
  return mergePatch(own, {
    metadata: { labels: { [REVISION_LABEL]: templateHash(own) } },
    spec: { tolerations: [...DAEMON_TOLERATIONS, ...(own.spec.tolerations ?? [])] },
  });
}

export function slotOf({ spec }: PodTemplate, node: Node | undefined, pods: Pod[]): Slot {
  const present = pods.sort(byCreation);
  const mayStay =
    !!node &&
    (spec.nodeName ?? nameOf(node)) === nameOf(node) &&
    selectsNode(spec, node) &&
    !untoleratedTaint(spec, node, ['NoExecute']);
  const kept = mayStay ? present.find(isActive) : undefined;
  const desired = mayStay && !untoleratedTaint(spec, node, ['NoSchedule']);
  return {
    desired,
    vacant: desired && present.length === 0,
    placed: desired ? kept : undefined,
    // Pods that were bound to a Node that is gone are the pod garbage collector's.
    unwanted: present.filter((pod) => pod !== kept && !isDeleting(pod) && (node || !pod.spec.nodeName)),
    misscheduled: !!node && !desired && present.length > 0,
  };
}

export function isCurrent(pod: Pod, template: PodTemplate): boolean {
  return labelOf(pod, REVISION_LABEL) === template.metadata?.labels?.[REVISION_LABEL];
}
