import type { Node } from '../../../api/kinds/node';
import { count } from '../../../engine/order';
import { isBusy, isIdle, mco } from '../machine-config';

// inplaceupgrader.go: nodeNeedsUpgrade and getNodesToUpgrade.

export function isUpgraded(node: Node, target: string): boolean {
  return mco(node, 'current') === target && isIdle(node);
}

/** A Node that is NotReady for some other reason takes no slot. */
export function freeSlots(nodes: readonly Node[], maxUnavailable: number): number {
  return Math.max(0, maxUnavailable - count(nodes, isBusy));
}

/** As many Nodes as there are free slots, in list order, and any Node that is busy with an older target. */
export function nodesToStart(nodes: readonly Node[], target: string, maxUnavailable: number): Node[] {
  const untold = nodes.filter((node) => mco(node, 'desired') !== target);
  const resting = untold.filter((node) => !isBusy(node));
  return [...resting.slice(0, freeSlots(nodes, maxUnavailable)), ...untold.filter(isBusy)];
}
