import { keyOf } from '../../../api/key';
import { Nodes, type Node, type Taint } from '../../../api/kinds/node';
import { mergePatch, type Patch } from '../../../api/merge-patch';
import { annotationOf, controllerOf, type KubeObject, type StringMap } from '../../../api/object';
import { memoized } from '../../../engine/memo';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachineSets } from '../api/kinds';
import {
  ANNOTATIONS_FROM_MACHINE,
  CLUSTER_NAME_LABEL,
  LABELS_FROM_MACHINE,
  NODE_MACHINE_ANNOTATION,
  NODE_NAMESPACE_ANNOTATION,
  NODE_OWNER_KIND_ANNOTATION,
  NODE_OWNER_NAME_ANNOTATION,
  OUTDATED_TAINT,
  REVISION_ANNOTATION,
  UNINITIALIZED_TAINT,
} from '../api/names';
import type { Machine } from '../api/types';
import { deploymentOf } from '../common/template';
import { outdatedNodesAreTainted } from '../switches';
import { NODE_LABELLED, NODE_OUTDATED } from './rules';
import { annotationsReachNodes } from './switches';
import type { Work } from './work';

// Cluster API v1.11.3, machine_controller_noderef.go, patchNode.

/** Cluster API v1.11.3, util/labels/helpers.go, GetManagedLabels. */
const NODE_LABEL =
  /^(node-role\.kubernetes\.io|([^/]+\.)?(node-restriction\.kubernetes\.io|node\.cluster\.x-k8s\.io))(\/|$)/;

const labelsForNode = memoized((labels: StringMap): StringMap =>
  Object.fromEntries(Object.entries(labels).filter(([key]) => NODE_LABEL.test(key))),
);

/** util/annotations/helpers.go, GetManagedAnnotations. */
const NODE_ANNOTATION = /^([^/]+\.)?node\.cluster\.x-k8s\.io(\/|$)/;

const annotationsForNode = memoized((annotations: StringMap): [string, string][] =>
  Object.entries(annotations).filter(([key]) => NODE_ANNOTATION.test(key)),
);

/** The wanted keys, and the removal of those that the Node's annotation `record` says came from the Machine before. */
function replacing(node: Node, record: string, wanted: StringMap): Record<string, string | null> {
  const gone = (annotationOf(node, record) || undefined)?.split(',').filter((key) => !(key in wanted)) ?? [];
  return { ...wanted, ...Object.fromEntries(gone.map((key) => [key, null])) };
}

function listed(map: StringMap): string {
  return Object.keys(map).sort().join(',');
}

function nodeMetadata(machine: Machine, node: Node, reconcile: Reconcile): Patch<Node>['metadata'] {
  const { metadata, spec } = machine;
  const owner = controllerOf(machine);
  const labels = metadata.labels ? labelsForNode(metadata.labels) : {};
  const offered = metadata.annotations ? annotationsForNode(metadata.annotations) : [];
  const passed = offered.length > 0 && reconcile.switchValue(annotationsReachNodes) ? Object.fromEntries(offered) : {};
  return {
    labels: replacing(node, LABELS_FROM_MACHINE, labels),
    annotations: {
      [NODE_MACHINE_ANNOTATION]: metadata.name,
      [NODE_NAMESPACE_ANNOTATION]: metadata.namespace ?? '',
      [CLUSTER_NAME_LABEL]: spec.clusterName,
      [NODE_OWNER_KIND_ANNOTATION]: owner?.kind ?? null,
      [NODE_OWNER_NAME_ANNOTATION]: owner?.name ?? null,
      ...replacing(node, ANNOTATIONS_FROM_MACHINE, passed),
      [LABELS_FROM_MACHINE]: listed(labels),
      [ANNOTATIONS_FROM_MACHINE]: listed(passed) || null,
    },
  };
}

function revisionOf(object: KubeObject | undefined): number {
  return Number(annotationOf(object, REVISION_ANNOTATION) ?? 0);
}

/** shouldNodeHaveOutdatedTaint. */
function isOutdated(machine: Machine, reconcile: Reconcile): boolean {
  const set = reconcile.view.get(CapiMachineSets, reconcile.namespace, controllerOf(machine)?.name ?? '');
  return (
    revisionOf(set) < revisionOf(deploymentOf(set, reconcile.view)) && reconcile.switchValue(outdatedNodesAreTainted)
  );
}

function isTaint(wanted: Taint): (taint: Taint) => boolean {
  return ({ key, effect }) => key === wanted.key && effect === wanted.effect;
}

const [isOutdatedTaint, isUninitializedTaint] = [isTaint(OUTDATED_TAINT), isTaint(UNINITIALIZED_TAINT)];

function nodePatch({ object: machine, node: found }: Work, reconcile: Reconcile): Patch<Node> {
  const node = required(found);
  const metadata = nodeMetadata(machine, node, reconcile);
  const { taints = [] } = node.spec ?? {};
  const outdated = isOutdated(machine, reconcile);
  if (outdated === taints.some(isOutdatedTaint) && !taints.some(isUninitializedTaint)) return { metadata };
  const others = taints.filter((taint) => !isOutdatedTaint(taint) && !isUninitializedTaint(taint));
  const wanted = outdated ? [...others, OUTDATED_TAINT] : others;
  // The list is replaced whole, so the write must not pass another's.
  const { resourceVersion } = node.metadata;
  return { metadata: { ...metadata, resourceVersion }, spec: { taints: wanted.length > 0 ? wanted : null } };
}

export const nodeGuards = {
  nodeDiffers: (work: Work, reconcile: Reconcile): boolean =>
    work.node !== undefined && mergePatch(work.node, nodePatch(work, reconcile)) !== work.node,
};

export const nodeActions = {
  labelNode(work: Work, reconcile: Reconcile): void {
    const node = required(work.node);
    const patch = nodePatch(work, reconcile);
    const facts = { machine: reconcile.name, node: node.metadata.name };
    const about = [keyOf(Nodes, node, reconcile.nodeServer)];
    const outdated = isOutdated(work.object, reconcile);
    if (outdated === !!node.spec?.taints?.some(isOutdatedTaint)) reconcile.note(NODE_LABELLED, facts, { about });
    else reconcile.note(NODE_OUTDATED, { ...facts, outdated }, { about });
    reconcile.write((client) => client.on(reconcile.nodeServer).patch(Nodes, node, patch));
  },
};
