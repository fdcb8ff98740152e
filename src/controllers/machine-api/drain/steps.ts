import { withConditions } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import { MapiMachines } from '../api/kinds';
import { Nodes, ROLE_LABEL_PREFIX, type Node } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { MAPI_EXCLUDE_DRAIN_ANNOTATION } from '../api/names';
import type { MapiMachine } from '../api/types';
import { annotationOf, labelOf, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { inArrivalOrder, machineDrainOptions, planDrain, tryEvict, type Refusal } from '../../kubernetes/drain/plan';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import * as rules from './rules';

export interface Work {
  machine: MapiMachine;
  node?: Node;
  /** When this attempt runs out. */
  deadlineMs: number;
  toEvict: Pod[];
  /** How many pods were asked to stop, and are still there. */
  stopping: number;
  refusals: Refusal[];
}

/** The drain helper's Timeout, and the delay before a control-plane Node asks for its turn again. */
export const ATTEMPT_MS = 20 * SECOND;

/** kubectl's drain package retries a refused eviction, and looks for stopped pods, this often. */
const EVICTION_RETRY_MS = 5 * SECOND;
const POD_POLL_MS = SECOND;

function isControlPlane(node: Node | undefined): boolean {
  return ['control-plane', 'master'].some((role) => labelOf(node, ROLE_LABEL_PREFIX + role) !== undefined);
}

function cordonedPeer({ node }: Work, reconcile: Reconcile): Node | undefined {
  if (node?.spec?.unschedulable || !isControlPlane(node)) return undefined;
  return reconcile.nodeView.list(Nodes).find((other) => isControlPlane(other) && other.spec?.unschedulable);
}

function noteWait({ refusals, stopping }: Work, reconcile: Reconcile): void {
  const [first] = refusals;
  reconcile.badge(reconcile.key, 'drain', { label: first ? 'drain blocked' : 'draining', tone: 'waiting' });
  if (!first) return reconcile.note(rules.AWAITS_PODS, { machine: reconcile.name, pods: stopping });
  const cause = first.explanation ?? first.message;
  const about = refusals.map(({ pod }) => keyOf(Pods, pod, reconcile.nodeServer));
  reconcile.note(
    rules.BLOCKED,
    { machine: reconcile.name, pods: refusals.length, pod: nameOf(first.pod), cause },
    { about },
  );
}

function setDrained(machine: MapiMachine, reconcile: Reconcile, message: string): void {
  reconcile.badge(reconcile.key, 'drain', undefined);
  const conditions = withConditions(
    machine.status?.conditions,
    [{ type: 'Drained', status: 'True', message }],
    reconcile.now,
  );
  reconcile.write((client) => client.patchStatus(MapiMachines, machine, { conditions }));
}

export const guards = {
  nothingToDrain: ({ machine }: Work): boolean =>
    !machine.status?.nodeRef || annotationOf(machine, MAPI_EXCLUDE_DRAIN_ANNOTATION) !== undefined,
  preDrainHook: ({ machine }: Work): boolean => Boolean(machine.spec.lifecycleHooks?.preDrain?.length),
  nodeGone: ({ node }: Work): boolean => !node,
  peerCordoned: (work: Work, reconcile: Reconcile): boolean => cordonedPeer(work, reconcile) !== undefined,
  nodeEmpty: ({ toEvict, stopping }: Work): Verdict =>
    given(toEvict.length + stopping === 0, { toEvict: toEvict.length, stopping }),
  podToEvict: ({ toEvict }: Work): boolean => toEvict.length > 0,
  outOfTime: ({ deadlineMs }: Work, reconcile: Reconcile): boolean => reconcile.clock.nowMs >= deadlineMs,
};

export const actions = {
  skip({ machine }: Work, reconcile: Reconcile): void {
    reconcile.note(rules.SKIPPED, { machine: reconcile.name, hasNode: machine.status?.nodeRef !== undefined });
    reconcile.event(machine, 'Normal', 'DrainSkipped', 'Node drain skipped');
    setDrained(machine, reconcile, 'Node drain skipped');
  },
  awaitHook({ machine }: Work, reconcile: Reconcile): void {
    const hooks = machine.spec.lifecycleHooks?.preDrain?.map(({ name, owner }) => `${name} of ${owner}`);
    reconcile.note(rules.AWAITS_HOOK, { machine: reconcile.name, hooks: hooks?.join(', ') ?? '' });
    reconcile.event(machine, 'Normal', 'DrainBlocked', 'Drain blocked by pre-drain hook');
  },
  readNode(work: Work, reconcile: Reconcile): void {
    const name = work.machine.status?.nodeRef?.name ?? '';
    reconcile.event(work.machine, 'Normal', 'DrainProceeds', 'Node drain proceeds');
    reconcile.read(
      (view) => view.get(Nodes, undefined, name),
      (node) => void (work.node = node),
      reconcile.nodeServer,
    );
  },
  awaitTurn(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.AWAITS_TURN, {
      machine: reconcile.name,
      other: nameOf(required(cordonedPeer(work, reconcile))),
    });
    reconcile.requeueAfter(ATTEMPT_MS);
  },
  cordon(work: Work, reconcile: Reconcile): void {
    const node = required(work.node);
    if (node.spec?.unschedulable) return;
    reconcile.note(rules.CORDONED, { machine: reconcile.name }, { about: [keyOf(Nodes, node, reconcile.nodeServer)] });
    reconcile.write((client) => client.on(reconcile.nodeServer).patch(Nodes, node, { spec: { unschedulable: true } }));
  },
  listPods(work: Work, reconcile: Reconcile): void {
    const node = required(work.node);
    reconcile.read(
      (view) => planDrain(view, nameOf(node), reconcile.clock, machineDrainOptions(node)),
      (plan) =>
        void Object.assign(work, { toEvict: inArrivalOrder(plan.evict), stopping: plan.awaited.length, refusals: [] }),
      reconcile.nodeServer,
    );
  },
  evict(work: Work, reconcile: Reconcile): void {
    const pod = required(work.toEvict.shift());
    const { graceSeconds } = machineDrainOptions(required(work.node));
    reconcile.note(
      rules.EVICTED,
      { machine: reconcile.name, pod: nameOf(pod) },
      { about: [keyOf(Pods, pod, reconcile.nodeServer)] },
    );
    reconcile.write(
      (client) => tryEvict(client.on(reconcile.nodeServer), pod, graceSeconds),
      (refusal) => void (refusal ? work.refusals.push(refusal) : work.stopping++),
    );
  },
  wait(work: Work, reconcile: Reconcile): void {
    noteWait(work, reconcile);
    reconcile.sleep(work.refusals.length > 0 ? EVICTION_RETRY_MS : POD_POLL_MS);
  },
  endAttempt(work: Work, reconcile: Reconcile): void {
    const { metadata } = work.refusals[0]?.pod ?? {};
    const step = metadata
      ? `evicting pods/"${metadata.name}" -n "${metadata.namespace}"`
      : 'waiting for pods to terminate';
    const message = `error when ${step}: global timeout reached: 20s`;
    noteWait(work, reconcile);
    for (const { pod, message: refused } of work.refusals) {
      reconcile.log(
        `error when evicting pods/"${nameOf(pod)}" -n "${pod.metadata.namespace}" (will retry after 5s): ${refused}`,
        'warning',
      );
    }
    reconcile.event(work.machine, 'Normal', 'DrainRequeued', `Node drain requeued: ${message}`);
    reconcile.fail(message);
  },
  markDrained({ machine, node }: Work, reconcile: Reconcile): void {
    reconcile.note(rules.DRAINED, { machine: reconcile.name });
    if (node) reconcile.event(machine, 'Normal', 'Deleted', `Node "${nameOf(node)}" drained`);
    reconcile.event(machine, 'Normal', 'DrainSucceeded', 'Node drain succeeded');
    setDrained(machine, reconcile, 'Drain finished successfully');
  },
};
