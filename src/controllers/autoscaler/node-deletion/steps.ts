import { ignoring } from '../../../api/errors';
import { keyOf, MAIN_SERVER } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { DEFAULT_GRACE_SECONDS, Pods } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { noteOf } from '../../../engine/rule';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { deleteNodesActions, deleteNodesGuards, machineKey } from '../provider/delete-nodes';
import { takeError } from '../provider/resize';
import type { NodeDeletion } from '../scan/work';
import { taintActions, taintGuards, TO_BE_DELETED } from '../taints';
import { AWAITS_PODS, DELAYED, EVICTION_REFUSED, EVICTS, GAVE_UP, GROUP_LOST, TAINTED } from './rules';
import { isStillGroup } from '../provider/discovery';
import { lostGroupPanics } from '../scale-down/switches';

// Autoscaler 1.35, core/scaledown/actuation.

const EVICTION_RETRY_MS = 10 * SECOND;
const POLL_MS = 5 * SECOND;
const EXIT_HEADROOM_MS = 30 * SECOND;
const NIL_POINTER = 'panic: runtime error: invalid memory address or nil pointer dereference';
const DELAY_PREFIX = 'delay-deletion.cluster-autoscaler.kubernetes.io/';

function concerned({ removal }: NodeDeletion): string[] {
  return [removal.group.key, ...removal.machines.map((name) => machineKey(removal.group, name))];
}

function asksForDelay(node: Node | undefined): boolean {
  return Object.keys(node?.metadata.annotations ?? {}).some((key) => key.startsWith(DELAY_PREFIX));
}

function announce({ memory }: NodeDeletion, reconcile: Reconcile, reason: string, message: string): void {
  reconcile.log(message);
  if (memory.statusMap) reconcile.event(memory.statusMap, 'Normal', reason, message);
}

export const guards = {
  ...deleteNodesGuards,
  ...taintGuards,
  hasPods: ({ pods }: NodeDeletion): Verdict => given(pods.length > 0, { pods: pods.length }),
  podsToEvict: ({ toEvict }: NodeDeletion): boolean => toEvict.length > 0,
  allEvicted: ({ refused }: NodeDeletion): Verdict => given(refused.length === 0, { refused: refused.length }),
  delayAsked: ({ node, memory }: NodeDeletion): boolean => memory.options.deletionDelayMs > 0 && asksForDelay(node),
  stillDelayed: ({ node }: NodeDeletion, { view }: Reconcile): boolean =>
    asksForDelay(view.get(Nodes, undefined, nameOf(node))),
  stillInGroup: ({ provider, removal }: NodeDeletion, reconcile: Reconcile): boolean =>
    isStillGroup({ ...provider, view: reconcile.viewOf(MAIN_SERVER), switches: reconcile }, removal.group),
  lostGroupPanics: (_: NodeDeletion, reconcile: Reconcile): boolean => reconcile.switchValue(lostGroupPanics),
  outOfTime: ({ deadlineMs }: NodeDeletion, reconcile: Reconcile): boolean => reconcile.clock.nowMs >= deadlineMs,
};

export const actions = {
  ...deleteNodesActions,
  ...taintActions,
  taint(work: NodeDeletion): void {
    const { node, pods, waitMs } = work;
    const note = noteOf(TAINTED, { node: nameOf(node), pods: pods.length, waitMs }, { about: concerned(work) });
    work.taintUpdate = { node, key: TO_BE_DELETED, present: true, note };
  },
  failTaint({ memory }: NodeDeletion, reconcile: Reconcile): void {
    memory.lastFailureMs = reconcile.clock.nowMs;
  },
  awaitTaint(work: NodeDeletion, reconcile: Reconcile): void {
    const { node, pods, drains, utilisation, memory } = work;
    const use = `${utilisation.resource} ${Math.round(utilisation.fraction * 100)}%`;
    reconcile.event(node, 'Normal', 'ScaleDown', 'marked the node as toBeDeleted/unschedulable');
    if (drains)
      announce(
        work,
        reconcile,
        'ScaleDown',
        `Scale-down: removing node ${nameOf(node)}, utilization: ${use}, pods to reschedule: ${pods.map(nameOf).join(',')}`,
      );
    else announce(work, reconcile, 'ScaleDownEmpty', `Scale-down: removing empty node "${nameOf(node)}"`);
    reconcile.sleep(memory.options.afterTaintMs);
  },
  beginDrain(work: NodeDeletion, reconcile: Reconcile): void {
    work.toEvict = [...work.pods];
    work.deadlineMs = reconcile.clock.nowMs + work.memory.options.maxEvictionMs;
    for (const pod of work.pods) reconcile.event(pod, 'Normal', 'ScaleDown', 'deleting pod for node scale down');
  },
  evictPod({ toEvict, node, memory }: NodeDeletion, reconcile: Reconcile): void {
    const pod = required(toEvict[0]);
    const graceSeconds = Math.min(
      pod.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS,
      memory.options.maxGraceSeconds,
    );
    reconcile.note(EVICTS, { pod: nameOf(pod), node: nameOf(node) }, { about: [keyOf(Pods, pod, reconcile.server)] });
    reconcile.write((client) => ignoring('NotFound', () => client.evict(pod, graceSeconds)));
  },
  countEviction(work: NodeDeletion, reconcile: Reconcile): void {
    const pod = required(work.toEvict.shift());
    const error = takeError(reconcile);
    if (!error) return;
    work.error = error;
    work.refused.push(pod);
  },
  awaitRetry(work: NodeDeletion, reconcile: Reconcile): void {
    const { node, refused, error = '', deadlineMs } = work;
    reconcile.note(
      EVICTION_REFUSED,
      { node: nameOf(node), pods: refused.length, error },
      { about: concerned(work), untilMs: deadlineMs },
    );
    work.toEvict = refused;
    work.refused = [];
    reconcile.sleep(EVICTION_RETRY_MS);
  },
  failEviction(work: NodeDeletion, reconcile: Reconcile): void {
    for (const pod of work.refused)
      reconcile.event(pod, 'Warning', 'ScaleDownFailed', 'failed to delete pod for ScaleDown');
    work.error = `failed to drain the node, aborting ScaleDown: ${work.error}`;
  },
  beginWait(work: NodeDeletion, reconcile: Reconcile): void {
    work.error = 'failed to drain the node, aborting ScaleDown: pods remaining after timeout';
    work.deadlineMs = reconcile.clock.nowMs + work.memory.options.maxGraceSeconds * SECOND + EXIT_HEADROOM_MS;
  },
  checkPods(work: NodeDeletion, reconcile: Reconcile): void {
    reconcile.read(
      (view) =>
        work.pods.filter(
          ({ metadata }) => view.get(Pods, metadata.namespace, metadata.name)?.metadata.uid === metadata.uid,
        ),
      (left) => void (work.pods = left),
    );
  },
  awaitPods(work: NodeDeletion, reconcile: Reconcile): void {
    reconcile.note(AWAITS_PODS, { node: nameOf(work.node), pods: work.pods.length }, { about: concerned(work) });
    reconcile.sleep(POLL_MS);
  },
  beginDelay(work: NodeDeletion, reconcile: Reconcile): void {
    work.deadlineMs = reconcile.clock.nowMs + work.memory.options.deletionDelayMs;
  },
  awaitAnnotation(work: NodeDeletion, reconcile: Reconcile): void {
    reconcile.note(DELAYED, { node: nameOf(work.node) }, { about: concerned(work), untilMs: work.deadlineMs });
    reconcile.sleep(POLL_MS);
  },
  missGroup({ node, removal }: NodeDeletion): void {
    removal.error = `picked node that doesn't belong to a node group: ${nameOf(node)}`;
  },

  panic(work: NodeDeletion, reconcile: Reconcile): void {
    work.memory.panicked = true;
    reconcile.note(GROUP_LOST, { node: nameOf(work.node), group: work.removal.group.name }, { about: concerned(work) });
    reconcile.log(NIL_POINTER, 'error');
  },

  reportRemoved(work: NodeDeletion, reconcile: Reconcile): void {
    const name = nameOf(work.node);
    reconcile.event(work.node, 'Normal', 'ScaleDown', 'nodes removed by cluster autoscaler');
    if (work.drains) announce(work, reconcile, 'ScaleDown', `Scale-down: node ${name} removed with drain`);
    else announce(work, reconcile, 'ScaleDownEmpty', `Scale-down: empty node ${name} removed`);
  },
  giveUp(work: NodeDeletion, reconcile: Reconcile): void {
    const { node, removal } = work;
    const late = takeError(reconcile);
    const error = removal.error ?? late ?? work.error ?? '';
    const note = noteOf(GAVE_UP, { node: nameOf(node), error }, { about: concerned(work) });
    reconcile.log(`Scale-down: couldn't delete node "${nameOf(node)}": ${error}`, 'error');
    reconcile.event(node, 'Warning', 'ScaleDownFailed', error);
    work.taintUpdate = { node, key: TO_BE_DELETED, present: false, note };
  },
  end: (_: NodeDeletion, reconcile: Reconcile): void => void takeError(reconcile),
};
