import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Chart } from './chart';

// What the recorder, the page's drawing and the count of coverage read from a machine. XState's own
// `toDirectedGraph` leaves out eventless transitions, which most of these are.

/** `reconcileDelete.drainNode.cordonNode`; empty for the root. */
export function pathOf(node: AnyStateNode): string {
  return node.path.join('.');
}

/** A node and all within it, parents first. */
export function nodesIn(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values<AnyStateNode>(node.states).flatMap(nodesIn)];
}

/** A node and its ancestors, innermost first. */
export function lineageOf(node: AnyStateNode): AnyStateNode[] {
  return node.parent ? [node, ...lineageOf(node.parent)] : [node];
}

/** The atomic state that entering a node ends in. */
export function leafOf(node: AnyStateNode): AnyStateNode {
  const [initial] = node.initial.target;
  return initial ? leafOf(initial) : node;
}

export function transitionsOf(node: AnyStateNode): AnyTransitionDefinition[] {
  return [...(node.always ?? []), ...[...node.transitions.values()].flat()];
}

/** Undefined for an eventless transition. */
export function eventOf({ eventType }: AnyTransitionDefinition): string | undefined {
  return eventType || undefined;
}

export function guardOf({ guard }: AnyTransitionDefinition): string | undefined {
  return typeof guard === 'string' ? guard : undefined;
}

/** Whether a state, or one around it, has a transition for the event. */
export function handles(node: AnyStateNode, event: string): boolean {
  return lineageOf(node).some(({ transitions }) => transitions.has(event));
}

export function titleOf({ root, id }: Chart): string {
  return root.description ?? id;
}
