import { conditionOf } from '../../../api/conditions';
import {
  ARCH_LABEL,
  HOSTNAME_LABEL,
  INSTANCE_TYPE_LABEL,
  OS_LABEL,
  REGION_LABEL,
  type Node,
  type Taint,
} from '../../../api/kinds/node';
import { DaemonSets, isDaemonPod, isMirrorPod, type DaemonSet, type Pod } from '../../../api/kinds/workloads';
import { controllerOf, controllerReference, isDeleting, NOT_STORED, type StringMap } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { MINUTE } from '../../../engine/duration';
import { REPELLING, selectsNode, untoleratedTaint } from '../../kubernetes/scheduler/fit';
import { hostOf, type Host } from '../../kubernetes/scheduler/host';
import { capacityOf, declaredLabels, declaredTaints, fatalTaint } from '../provider/capacity';
import { templatesExpectCriticalDaemons } from '../switches';
import { DELETION_CANDIDATE, taintOf, TO_BE_DELETED } from '../taints';
import { isStartupTaint, isUsable } from './readiness';
import { hostFor } from './snapshot';
import type { Scan, ScanGroup } from './work';
import {
  labelsTemplates,
  leavingNodeIsNoExample,
  templateKeepsCriticalAddonsTaint,
  unreadyNodeIsExample,
} from './switches';

// Autoscaler 1.35, processors/nodeinfosprovider/mixed_nodeinfos_processor.go.

const STABLE_AFTER_MS = MINUTE;
const INHERITED_LABELS = [ARCH_LABEL, OS_LABEL, INSTANCE_TYPE_LABEL, REGION_LABEL];
const PASSING_TAINT_PREFIXES = [
  'node.kubernetes.io/',
  'node.cloudprovider.kubernetes.io/',

  TO_BE_DELETED,
  DELETION_CANDIDATE,
];

const TEMPLATE_LABEL = 'cluster-autoscaler.kubernetes.io/template-node';
const KUBE_PROXY: Pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { ...NOT_STORED, name: 'kube-proxy', namespace: 'kube-system' },
  spec: { containers: [{ name: 'kube-proxy', resources: { requests: { cpu: '100m' } } }] },
};

/** What a new Node of the group would be like, with the pods that it would start with. */
export function templateFor(scan: Scan, group: ScanGroup, clock: Clock): Pick<ScanGroup, 'template' | 'imagined'> {
  const settled = group.nodes.find((node) => isGoodExample(scan, node, clock));
  const copied = settled ? fromNode(scan, group, settled) : scan.memory.templates.get(group.key);
  if (copied) return { template: copied };
  const template = imagined(scan, group);
  if (template) return { template, imagined: true };
  const lastResort = group.nodes.find(
    (node) => isUsable(node, scan.options) || scan.provider.switches.switchValue(unreadyNodeIsExample),
  );
  return { template: lastResort && fromNode(scan, group, lastResort, false) };
}

/** The group whose Node the provider cannot imagine without a panic. */
export function fatalGroup({ groups, provider }: Scan): { group: ScanGroup; taint: string } | undefined {
  for (const group of groups) {
    const taint = group.imagined && fatalTaint(provider, group.object);
    if (taint) return { group, taint: taint.key };
  }
  return undefined;
}

function isGoodExample({ options, time, provider }: Scan, node: Node, clock: Clock): boolean {
  if (!isUsable(node, options)) return false;
  if (taintOf(node, TO_BE_DELETED) && provider.switches.switchValue(leavingNodeIsNoExample)) return false;
  const since = conditionOf(node.status?.conditions, 'Ready')?.lastTransitionTime;
  return !since || time.passed(clock.msOf(since) + STABLE_AFTER_MS);
}

function wouldPreempt({ spec }: Pod): boolean {
  return spec.priorityClassName === 'system-node-critical' && spec.preemptionPolicy !== 'Never';
}

function fromNode(scan: Scan, group: ScanGroup, node: Node, remember: boolean = true): Host {
  const { pods } = hostFor(node, scan);
  const resident = pods.filter((pod) => (isDaemonPod(pod) || isMirrorPod(pod)) && !isDeleting(pod));
  const fresh = templateNode(scan, group, node.metadata.labels, node.spec, node.status);
  const absent = scan.nodeView
    .list(DaemonSets)
    .filter(({ metadata }) => !resident.some((pod) => controllerOf(pod)?.uid === metadata.uid));
  const expected = daemonPodsFor(fresh, absent).filter(
    (pod) =>
      scan.options.forceDaemonSets ||
      (wouldPreempt(pod) && scan.provider.switches.switchValue(templatesExpectCriticalDaemons)),
  );
  const template = hostOf(fresh, [...resident, ...expected]);
  if (remember) scan.memory.templates.set(group.key, template);
  return template;
}

/** TemplateNodeInfo. All of its capacity is allocatable, so it is roomier than the real Node will be. */
function imagined(scan: Scan, group: ScanGroup): Host | undefined {
  const { quantities } = capacityOf(scan.provider, group.object);
  if (!quantities) return undefined;
  const seen = Object.entries(group.nodes[0]?.metadata.labels ?? {}).filter(([key]) => INHERITED_LABELS.includes(key));
  const labels = { ...declaredLabels(scan.provider, group.object), ...Object.fromEntries(seen) };
  const taints = declaredTaints(scan.provider, group.object);
  const node = templateNode(
    scan,
    group,
    labels,
    { taints },
    {
      capacity: quantities,
      allocatable: quantities,
    },
  );
  return hostOf(node, [KUBE_PROXY, ...daemonPodsFor(node, scan.nodeView.list(DaemonSets))]);
}

/** GetDaemonSetPodsForNode. Whether they would fit is not asked. */
function daemonPodsFor(node: Node, sets: readonly DaemonSet[]): Pod[] {
  return sets.flatMap((set): Pod[] => {
    const { metadata: { labels } = {}, spec } = set.spec.template;
    if (spec.nodeName || !selectsNode(spec, node) || untoleratedTaint(spec, node, REPELLING)) return [];
    return [
      { ...KUBE_PROXY, metadata: { ...set.metadata, labels, ownerReferences: [controllerReference(set)] }, spec },
    ];
  });
}

function templateNode(
  { options, provider: { switches } }: Scan,
  group: ScanGroup,
  labels: StringMap | undefined,
  { taints, providerID, unschedulable }: Node['spec'] = {},
  status: Node['status'],
): Node {
  const name = `template-node-for-${group.id}`;
  const lasts = ({ key }: Taint): boolean =>
    ![...PASSING_TAINT_PREFIXES, ...options.statusPrefixes].some((prefix) => key.startsWith(prefix)) &&
    !isStartupTaint(key, options) &&
    !options.statusTaints.includes(key) &&
    (key !== 'CriticalAddonsOnly' || switches.switchValue(templateKeepsCriticalAddonsTaint));
  const mark = switches.switchValue(labelsTemplates) && { [TEMPLATE_LABEL]: 'true' };
  const metadata = { ...NOT_STORED, name, labels: { ...labels, ...mark, [HOSTNAME_LABEL]: name } };
  const spec = {
    providerID,
    taints: taints?.filter(lasts),
    unschedulable: unschedulable && !options.scaleFromUnschedulable,
  };
  return { apiVersion: 'v1', kind: 'Node', metadata, spec, status };
}

/** One more Node like the template, under a name of its own. */
export function copyOf(template: Host, suffix: string): Host {
  const { metadata } = template.node;
  const name = `${metadata.name}-${suffix}`;
  const labels = { ...metadata.labels, [HOSTNAME_LABEL]: name };
  return { ...template, name, node: { ...template.node, metadata: { ...metadata, name, labels } } };
}
