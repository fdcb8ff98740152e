import { ignoring } from '../../api/errors';
import { Nodes, type Node, type Taint } from '../../api/kinds/node';
import type { Reconcile } from '../../runtime/reconcile';
import { backOff } from '../../runtime/retry';

/** Kubernetes 1.36, pkg/controller/controller_utils.go, PatchNodeTaints. It is locked to the version that was read. */
export function patchTaints(reconcile: Reconcile, node: Node, taints: Taint[]): void {
  const { resourceVersion } = node.metadata;
  const patch = { metadata: { resourceVersion }, spec: { taints: taints.length > 0 ? taints : null } };
  reconcile.write((client) => ignoring('NotFound', () => client.patch(Nodes, node, patch)));
}

interface TaintWrite<Action> {
  initial: 'getNode';
  states: {
    getNode: { description: string; entry: 'getNode'; on: { ok: string } };
    patchNodeTaints: { description: string; entry: Action; on: { failed: { guard: 'conflicted'; target: string } } };
    backOff: typeof backOff & { on: { ok: string } };
  };
}

/** The states of a stage that reads the Node, writes its taints with `action`, and tries again after a conflict. */
export function taintWrite<const Action extends string>(action: Action): TaintWrite<Action> {
  return {
    initial: 'getNode',
    states: {
      getNode: { description: 'Reads the Node from the server', entry: 'getNode', on: { ok: 'patchNodeTaints' } },
      patchNodeTaints: {
        description: 'Writes the taints, unless the Node has changed since',
        entry: action,
        on: { failed: { guard: 'conflicted', target: 'backOff' } },
      },
      backOff: { ...backOff, on: { ok: 'getNode' } },
    },
  };
}
