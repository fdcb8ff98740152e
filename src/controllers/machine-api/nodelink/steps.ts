import { keyOf } from '../../../api/key';
import { MapiMachines } from '../api/kinds';
import { Nodes, readiness, type Node, type Taint } from '../../../api/kinds/node';
import { MAPI_NODE_MACHINE_ANNOTATION } from '../api/names';
import type { MapiMachine } from '../api/types';
import { mergePatch } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import type { Rule } from '../../../engine/rule';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { operatorSource } from '../upstream';

export interface Work {
  node: Node;
  /** The Machines that have its provider ID; there is at least one. */
  machines: [MapiMachine, ...MapiMachine[]];
}

const FILE = 'nodelink/nodelink_controller.go';

const LINKED: Rule<{ machine: string; node: string; ready: boolean }> = {
  id: 'mapi-nodelink/linked',
  effect: 'reports',
  source: operatorSource(FILE, 'updateNodeRef'),
  evidence: 'read',
  say: ({ machine, node, ready }) =>
    `The Node ${node} is ${ready ? 'Ready' : 'not Ready'} and has the provider ID of ${machine}, so it updates that Machine's nodeRef.`,
};

const DRESSED: Rule<{ machine: string; node: string }> = {
  id: 'mapi-nodelink/dressed',
  effect: 'reports',
  source: operatorSource(FILE, 'Reconcile'),
  evidence: 'read',
  say: ({ machine, node }) => `It gives the Node ${node} the name, labels and taints that ${machine} specifies.`,
};

const AMBIGUOUS: Rule<{ node: string; machines: string[] }> = {
  id: 'mapi-nodelink/ambiguous',
  effect: 'waits',
  source: operatorSource(FILE, 'findMachineFromNodeByProviderID'),
  evidence: 'read',
  say: ({ node, machines }) => `${machines.join(' and ')} all have the provider ID of ${node}, so it links none.`,
  release: () => 'Only one Machine may have that provider ID.',
};

/** For each Machine's uid, the Node and the readiness that it was last told of. */
function lastTold(): Map<string, string> {
  return new Map();
}

function news({ node }: Work): string {
  return `${node.metadata.uid} ${readiness(node) === 'True'}`;
}

/** Nothing is ever removed, and a taint that is there by key and effect is left as it is. */
function dressed({ node, machines: [{ metadata, spec }] }: Work): Node {
  const present = node.spec?.taints ?? [];
  const missing = (spec.taints ?? []).filter(
    (taint: Taint) => !present.some(({ key, effect }) => key === taint.key && effect === taint.effect),
  );
  const annotations = {
    ...spec.metadata?.annotations,
    [MAPI_NODE_MACHINE_ANNOTATION]: `${metadata.namespace}/${metadata.name}`,
  };
  return mergePatch(node, {
    metadata: { labels: spec.metadata?.labels, annotations },
    spec: missing.length > 0 ? { taints: [...present, ...missing] } : undefined,
  });
}

export const guards = {
  severalMachines: ({ machines }: Work): Verdict => given(machines.length > 1, { machines: machines.length }),
  nodeDeleting: ({ node }: Work): boolean => isDeleting(node),
  newOrFlipped: (work: Work, reconcile: Reconcile): boolean =>
    reconcile.memory(lastTold).get(work.machines[0].metadata.uid) !== news(work),
  nodeOutdated: (work: Work): boolean => dressed(work) !== work.node,
};

export const actions = {
  reject({ node, machines }: Work, reconcile: Reconcile): void {
    const about = machines.map((machine) => keyOf(MapiMachines, machine));
    reconcile.note(AMBIGUOUS, { node: nameOf(node), machines: machines.map(nameOf) }, { about });
    reconcile.fail(`failed getting machine for node "${nameOf(node)}": expected 1 machine, got ${machines.length}`);
  },
  link(work: Work, reconcile: Reconcile): void {
    const [machine] = work.machines;
    const { name, uid } = work.node.metadata;
    const status = { nodeRef: { kind: Nodes.kind, name, uid }, lastUpdated: reconcile.now };
    const facts = { machine: nameOf(machine), node: name, ready: readiness(work.node) === 'True' };
    reconcile.note(LINKED, facts, { about: [keyOf(MapiMachines, machine)] });
    reconcile.write(
      (client) => client.patchStatus(MapiMachines, machine, status),
      () => void reconcile.memory(lastTold).set(machine.metadata.uid, news(work)),
    );
  },
  dress(work: Work, reconcile: Reconcile): void {
    reconcile.note(DRESSED, { machine: nameOf(work.machines[0]), node: reconcile.name });
    reconcile.write((client) => client.update(Nodes, dressed(work)));
  },
};
