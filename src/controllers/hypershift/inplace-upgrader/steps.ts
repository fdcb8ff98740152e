import type { MachineSet } from '../../../api/cluster-api/types';
import { ignoring } from '../../../api/errors';
import { CURRENT_CONFIG_VERSION, UPGRADE_FAILURE, UPGRADE_PROGRESS } from '../../../api/hypershift/names';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachineSets } from '../../../api/kinds/cluster-api';
import { Namespaces } from '../../../api/kinds/core';
import { Nodes, type Node } from '../../../api/kinds/node';
import { isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, isDeleting, nameOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { DAEMON_POD_PREFIX, isBusy, isIdle, MCO, mco } from '../machine-config';
import { parentPoolKeys } from '../pools';
import { freeSlots, isUpgraded, nodesToStart } from './plan';
import { AWAITS_SLOT, DAEMON_REMOVED, DAEMON_STARTED, DEGRADED, FINISHED, NODE_STARTED, PROGRESS } from './rules';

export interface Work {
  set: MachineSet;
  target: string;
  maxUnavailable: number;
  /** Of the set's Machines, in their order. */
  nodes: Node[];
  toStart: Node[];
  needingDaemon: Node[];
  spentDaemons: Pod[];
}

const MAX_NAMED_NODES = 50;

function daemonNamespace({ name }: Pass): string {
  return name.replaceAll('.', '-') + '-upgrade';
}

function nodeKeys(nodes: readonly Node[], pass: Pass): Key[] {
  return nodes.map((node): Key => keyOf(Nodes, node, pass.nodeServer));
}

function countUpgraded({ nodes, target }: Work): number {
  return count(nodes, (node): boolean => isUpgraded(node, target));
}

function degradedNode({ nodes }: Work): Node | undefined {
  return nodes.find((node): boolean => mco(node, 'state') === 'Degraded');
}

function annotateSet({ set }: Work, pass: Pass, annotations: Record<string, string | null>): void {
  const patch = { metadata: { annotations } };
  if (mergePatch(set, patch) !== set) pass.write((client): unknown => client.patch(CapiMachineSets, set, patch));
}

export const guards = {
  hasSpentDaemon: ({ spentDaemons }: Work): boolean => spentDaemons.length > 0,
  allUpgraded: (work: Work): Verdict =>
    given(countUpgraded(work) === work.nodes.length, { nodes: work.nodes.length, upgraded: countUpgraded(work) }),
  someDegraded: (work: Work): boolean => degradedNode(work) !== undefined,
  nodeMayStart: ({ toStart, nodes, maxUnavailable }: Work): Verdict =>
    given(toStart.length > 0, { maxUnavailable, freeSlots: freeSlots(nodes, maxUnavailable) }),
  daemonNeeded: ({ needingDaemon }: Work): boolean => needingDaemon.length > 0,
};

export const actions = {
  survey(work: Work, pass: Pass): void {
    const daemons = pass.nodeView.list(Pods, daemonNamespace(pass));
    const served = new Set(daemons.map(({ spec }) => spec.nodeName));
    const working = work.nodes.filter((node): boolean => !isIdle(node));
    const wanted = new Set<string | undefined>(working.map(nameOf));
    work.toStart = nodesToStart(work.nodes, work.target, work.maxUnavailable);
    work.needingDaemon = working.filter((node): boolean => !served.has(nameOf(node)));
    work.spentDaemons = daemons.filter(
      (pod): boolean =>
        nameOf(pod).startsWith(DAEMON_POD_PREFIX) &&
        !isDeleting(pod) &&
        (isFinished(pod) || !wanted.has(pod.spec.nodeName)),
    );
  },
  removeDaemon({ spentDaemons }: Work, pass: Pass): void {
    const pod = spentDaemons.shift() as Pod;
    pass.note(DAEMON_REMOVED, { pod: nameOf(pod) }, { about: [keyOf(Pods, pod, pass.nodeServer)] });
    pass.write((client): unknown => ignoring('NotFound', (): unknown => client.on(pass.nodeServer).delete(Pods, pod)));
  },
  finish(work: Work, pass: Pass): void {
    pass.note(FINISHED, { set: pass.name, total: work.nodes.length }, { about: parentPoolKeys(work.set) });
    annotateSet(work, pass, {
      [CURRENT_CONFIG_VERSION]: work.target,
      [UPGRADE_PROGRESS]: null,
      [UPGRADE_FAILURE]: null,
    });
  },
  reportDegraded(work: Work, pass: Pass): void {
    const node = degradedNode(work) as Node;
    const reason = annotationOf(node, MCO.reason) ?? '';
    pass.note(
      DEGRADED,
      { node: nameOf(node), reason, because: nodeKeys([node], pass) },
      { about: parentPoolKeys(work.set) },
    );
    annotateSet(work, pass, {
      [UPGRADE_FAILURE]: `Node ${nameOf(node)} in nodepool degraded: ${reason}`,
      [UPGRADE_PROGRESS]: null,
    });
  },
  reportProgress(work: Work, pass: Pass): void {
    const [total, upgraded] = [work.nodes.length, countUpgraded(work)];
    const progress = `Nodepool update in progress. Target Config version: ${work.target}. Total Nodes: ${total}. Upgraded: ${upgraded}`;
    pass.note(PROGRESS, { total, upgraded });
    annotateSet(work, pass, { [UPGRADE_PROGRESS]: progress, [UPGRADE_FAILURE]: null });
  },
  startNode(work: Work, pass: Pass): void {
    const node = work.toStart.shift() as Node;
    const facts = { node: nameOf(node), maxUnavailable: work.maxUnavailable, retargeted: isBusy(node) };
    pass.note(NODE_STARTED, facts, { about: nodeKeys([node], pass) });
    pass.write(
      (client): Node =>
        client.on(pass.nodeServer).patch(Nodes, node, { metadata: { annotations: { [MCO.desired]: work.target } } }),
      (reply): void => {
        work.nodes[work.nodes.indexOf(node)] = reply;
        if (isIdle(node)) work.needingDaemon.push(reply);
      },
    );
  },
  startDaemon({ needingDaemon }: Work, pass: Pass): void {
    const node = needingDaemon.shift() as Node;
    const namespace = daemonNamespace(pass);
    const pod = {
      metadata: { namespace, name: DAEMON_POD_PREFIX + nameOf(node) },
      spec: {
        nodeName: nameOf(node),
        containers: [{ name: 'machine-config-daemon', image: 'machine-config-operator' }],
        tolerations: [{ operator: 'Exists' as const }],
      },
    };
    pass.note(DAEMON_STARTED, { node: nameOf(node) }, { about: nodeKeys([node], pass) });
    pass.write((client): unknown =>
      ignoring('AlreadyExists', (): unknown => client.on(pass.nodeServer).create(Pods, pod)),
    );
  },
  createNamespace(_: Work, pass: Pass): void {
    const name = daemonNamespace(pass);
    if (pass.nodeView.get(Namespaces, undefined, name)) return;
    pass.write((client): unknown =>
      ignoring('AlreadyExists', (): unknown => client.on(pass.nodeServer).create(Namespaces, { metadata: { name } })),
    );
  },
  awaitNodes({ set, nodes, target, maxUnavailable }: Work, pass: Pass): void {
    const busy = nodes.filter(isBusy);
    const waiting = nodes.filter((node): boolean => mco(node, 'desired') !== target);
    const facts = {
      busy: busy.length,
      waiting: waiting.length,
      maxUnavailable,
      because: nodeKeys(busy.slice(0, 3), pass),
    };
    pass.note(AWAITS_SLOT, facts, {
      about: [...parentPoolKeys(set), ...nodeKeys(waiting.slice(0, MAX_NAMED_NODES), pass)],
    });
  },
};
