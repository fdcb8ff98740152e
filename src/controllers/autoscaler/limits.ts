import { GPU_RESOURCE, type Node } from '../../api/kinds/node';
import { labelOf } from '../../api/object';
import { GIBIBYTE, parseQuantity } from '../../api/quantity';
import { sum } from '../../engine/order';
import type { ResourceLimit } from './options';
import { GPU_LABEL } from './scan/readiness';

/** A Node's share of a cluster-wide limit. GPUs count only under the type that the Node's accelerator label names. */
export function shareOf(node: Node, { resource }: ResourceLimit): number {
  const amount = (name: string): number => parseQuantity(node.status?.capacity?.[name] ?? 0) ?? 0;
  if (resource === 'cpu') return Math.ceil(amount('cpu'));
  if (resource === 'memory') return amount('memory') / GIBIBYTE;
  return labelOf(node, GPU_LABEL) === resource ? amount(GPU_RESOURCE) : 0;
}

export function totalOf(nodes: readonly Node[], limit: ResourceLimit): number {
  return sum(nodes, (node) => shareOf(node, limit));
}

/** The limit that admits the fewest more Nodes like `node`, with that number. */
export function tightestLimit(
  limits: readonly ResourceLimit[],
  nodes: readonly Node[],
  node: Node,
): { limit: ResourceLimit; room: number } | undefined {
  return limits
    .filter((limit) => shareOf(node, limit) > 0)
    .map((limit) => ({ limit, room: Math.floor((limit.max - totalOf(nodes, limit)) / shareOf(node, limit)) }))
    .sort((a, b) => a.room - b.room)[0];
}
