import type { MachineSet } from '../../cluster-api/api/types';
import { ignoring } from '../../../api/errors';
import { CURRENT_CONFIG_VERSION, UPGRADE_FAILURE, UPGRADE_PROGRESS } from '../api/names';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachineSets } from '../../cluster-api/api/kinds';
import { Namespaces } from '../../../api/kinds/core';
import { Nodes, type Node } from '../../../api/kinds/node';
import { isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, isDeleting, nameOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { DAEMON_POD_PREFIX, isBusy, isIdle, MCO, mco } from '../machine-config';
import { parentPoolKeys } from '../pools';
import { retriesEndedDaemon } from '../switches';
import { freeSlots, isUpgraded, nodesToStart } from './plan';
import {
  AWAITS_SLOT,
  DAEMON_REMOVED,
  DAEMON_STARTED,
  DEGRADED,
  ENDED_DAEMON_KEPT,
  FINISHED,
  NODE_STARTED,
  PROGRESS,
} from './rules';

export interface Work {
  set: MachineSet;
  target: string;
  maxUnavailable: number;
  /** Of the set's Machines, in their order. */
  nodes: Node[];
  toStart: Node[];
  needingDaemon: Node[];
  spentDaemons: Pod[];
  /** One that has ended on a busy Node, and is not replaced. */
  keptDaemon?: Pod;
}

const MAX_NAMED_NODES = 50;

function daemonNamespace({ name }: Reconcile): string {
  return name.replaceAll('.', '-') + '-upgrade';
}

function nodeKeys(nodes: readonly Node[], reconcile: Reconcile): Key[] {
  return nodes.map((node) => keyOf(Nodes, node, reconcile.nodeServer));
}

function countUpgraded({ nodes, target }: Work): number {
  return count(nodes, (node) => isUpgraded(node, target));
}

function degradedNode({ nodes }: Work): Node | undefined {
  return nodes.find((node) => mco(node, 'state') === 'Degraded');
}

function annotateSet({ set }: Work, reconcile: Reconcile, annotations: Record<string, string | null>): void {
  const patch = { metadata: { annotations } };
  if (mergePatch(set, patch) !== set) reconcile.write((client) => client.patch(CapiMachineSets, set, patch));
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
  survey(work: Work, reconcile: Reconcile): void {
    const daemons = reconcile.nodeView.list(Pods, daemonNamespace(reconcile));
    const served = new Set(daemons.map(({ spec }) => spec.nodeName));
    const working = work.nodes.filter((node) => !isIdle(node));
    const wanted = new Set<string | undefined>(working.map(nameOf));
    work.toStart = nodesToStart(work.nodes, work.target, work.maxUnavailable);
    work.needingDaemon = working.filter((node) => !served.has(nameOf(node)));
    work.spentDaemons = daemons.filter(
      (pod) =>
        nameOf(pod).startsWith(DAEMON_POD_PREFIX) &&
        !isDeleting(pod) &&
        (!wanted.has(pod.spec.nodeName) || (isFinished(pod) && reconcile.switchValue(retriesEndedDaemon))),
    );
    work.keptDaemon = daemons.find((pod) => isFinished(pod) && !isDeleting(pod) && !work.spentDaemons.includes(pod));
  },
  removeDaemon({ spentDaemons }: Work, reconcile: Reconcile): void {
    const pod = required(spentDaemons.shift());
    reconcile.note(DAEMON_REMOVED, { pod: nameOf(pod) }, { about: [keyOf(Pods, pod, reconcile.nodeServer)] });
    reconcile.write((client) => ignoring('NotFound', () => client.on(reconcile.nodeServer).delete(Pods, pod)));
  },
  finish(work: Work, reconcile: Reconcile): void {
    reconcile.note(FINISHED, { set: reconcile.name, total: work.nodes.length }, { about: parentPoolKeys(work.set) });
    annotateSet(work, reconcile, {
      [CURRENT_CONFIG_VERSION]: work.target,
      [UPGRADE_PROGRESS]: null,
      [UPGRADE_FAILURE]: null,
    });
  },
  reportDegraded(work: Work, reconcile: Reconcile): void {
    const node = required(degradedNode(work));
    const reason = annotationOf(node, MCO.reason) ?? '';
    reconcile.note(
      DEGRADED,
      { node: nameOf(node), reason, because: nodeKeys([node], reconcile) },
      { about: parentPoolKeys(work.set) },
    );
    annotateSet(work, reconcile, {
      [UPGRADE_FAILURE]: `Node ${nameOf(node)} in nodepool degraded: ${reason}`,
      [UPGRADE_PROGRESS]: null,
    });
  },
  reportProgress(work: Work, reconcile: Reconcile): void {
    const [total, upgraded] = [work.nodes.length, countUpgraded(work)];
    const progress = `Nodepool update in progress. Target Config version: ${work.target}. Total Nodes: ${total}. Upgraded: ${upgraded}`;
    reconcile.note(PROGRESS, { total, upgraded });
    annotateSet(work, reconcile, { [UPGRADE_PROGRESS]: progress, [UPGRADE_FAILURE]: null });
  },
  startNode(work: Work, reconcile: Reconcile): void {
    const node = required(work.toStart.shift());
    const facts = { node: nameOf(node), maxUnavailable: work.maxUnavailable, retargeted: isBusy(node) };
    reconcile.note(NODE_STARTED, facts, { about: nodeKeys([node], reconcile) });
    reconcile.write(
      (client) =>
        client
          .on(reconcile.nodeServer)
          .patch(Nodes, node, { metadata: { annotations: { [MCO.desired]: work.target } } }),
      (reply) => {
        work.nodes[work.nodes.indexOf(node)] = reply;
        if (isIdle(node)) work.needingDaemon.push(reply);
      },
    );
  },
  startDaemon({ needingDaemon }: Work, reconcile: Reconcile): void {
    const node = required(needingDaemon.shift());
    const namespace = daemonNamespace(reconcile);
    const pod = {
      metadata: { namespace, name: DAEMON_POD_PREFIX + nameOf(node) },
      spec: {
        nodeName: nameOf(node),
        containers: [{ name: 'machine-config-daemon', image: 'machine-config-operator' }],
        tolerations: [{ operator: 'Exists' as const }],
      },
    };
    reconcile.note(DAEMON_STARTED, { node: nameOf(node) }, { about: nodeKeys([node], reconcile) });
    reconcile.write((client) => ignoring('AlreadyExists', () => client.on(reconcile.nodeServer).create(Pods, pod)));
  },
  createNamespace(_: Work, reconcile: Reconcile): void {
    const name = daemonNamespace(reconcile);
    if (reconcile.nodeView.get(Namespaces, undefined, name)) return;
    reconcile.write((client) =>
      ignoring('AlreadyExists', () => client.on(reconcile.nodeServer).create(Namespaces, { metadata: { name } })),
    );
  },
  awaitNodes({ set, keptDaemon: ended, nodes, target, maxUnavailable }: Work, reconcile: Reconcile): void {
    if (ended) reconcile.note(ENDED_DAEMON_KEPT, { pod: nameOf(ended) }, { about: parentPoolKeys(set) });
    const busy = nodes.filter(isBusy);
    const waiting = nodes.filter((node) => mco(node, 'desired') !== target);
    const facts = {
      busy: busy.length,
      waiting: waiting.length,
      maxUnavailable,
      because: nodeKeys(busy.slice(0, 3), reconcile),
    };
    reconcile.note(AWAITS_SLOT, facts, {
      about: [...parentPoolKeys(set), ...nodeKeys(waiting.slice(0, MAX_NAMED_NODES), reconcile)],
    });
  },
};
