import type { Node } from '../../../api/kinds/node';
import { nameOf } from '../../../api/object';
import { isUsable } from '../scan/readiness';
import type { Scan, ScanGroup } from '../scan/work';
import { limitsCountEveryNode } from './switches';

// What a scale-up holds against the cluster-wide limits. Autoscaler 1.35, resourcequotas; 1.34, core/scaleup/resource/manager.go.

function countsEveryNode({ provider }: Scan): boolean {
  return provider.switches.switchValue(limitsCountEveryNode);
}

/** For --max-nodes-total. */
export function nodeTotal(scan: Scan): number {
  const { expected, nodes, placeholders, options } = scan;
  return countsEveryNode(scan)
    ? expected.length
    : nodes.filter((node) => isUsable(node, options)).length + placeholders.size;
}

/** The Nodes whose cores, memory and GPUs count. */
export function chargedNodes(scan: Scan): Node[] {
  const { expected, nodes, groups, members, options } = scan;
  if (options.limits.length === 0 || countsEveryNode(scan)) return expected;
  return [
    ...groups.flatMap(({ template, target }) => (template ? Array.from({ length: target }, () => template.node) : [])),
    ...nodes.filter((node) => !members.has(nameOf(node)) && isUsable(node, options)),
  ];
}

/** coresMemoryTotal fails at a group with no template. Cores always have a limit, so it always runs. */
export function uncountableGroup(scan: Scan): ScanGroup | undefined {
  const group = scan.groups.find(({ template }) => !template);
  return group && !countsEveryNode(scan) ? group : undefined;
}

/** What a pod's event says of a limit. */
export function limitMessage(scan: Scan, resource: string): string {
  return countsEveryNode(scan)
    ? `exceeded quota: "cluster-wide", resources: ${resource}`
    : `max cluster ${resource} limit reached`;
}
