import { withConditions } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import { MapiMachines } from '../../../api/kinds/machine-api';
import { Nodes, ROLE_LABEL_PREFIX, type Node } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { MAPI_EXCLUDE_DRAIN_ANNOTATION } from '../../../api/machine-api/names';
import type { MapiMachine } from '../../../api/machine-api/types';
import { annotationOf, labelOf, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { machineDrainOptions, planDrain, tryEvict, type Refusal } from '../../kubernetes/drain/plan';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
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
  return ['control-plane', 'master'].some((role): boolean => labelOf(node, ROLE_LABEL_PREFIX + role) !== undefined);
}

function cordonedPeer({ node }: Work, pass: Pass): Node | undefined {
  if (node?.spec?.unschedulable || !isControlPlane(node)) return undefined;
  return pass.nodeView.list(Nodes).find((other): unknown => isControlPlane(other) && other.spec?.unschedulable);
}

function noteWait({ refusals, stopping }: Work, pass: Pass): void {
  const [first] = refusals;
  pass.badge(pass.key, 'drain', { label: first ? 'drain blocked' : 'draining', tone: 'waiting' });
  if (!first) return pass.note(rules.AWAITS_PODS, { machine: pass.name, pods: stopping });
  const cause = first.explanation ?? first.message;
  const about = refusals.map(({ pod }): string => keyOf(Pods, pod, pass.nodeServer));
  pass.note(rules.BLOCKED, { machine: pass.name, pods: refusals.length, pod: nameOf(first.pod), cause }, { about });
}

function setDrained(machine: MapiMachine, pass: Pass, message: string): void {
  pass.badge(pass.key, 'drain', undefined);
  const conditions = withConditions(
    machine.status?.conditions,
    [{ type: 'Drained', status: 'True', message }],
    pass.now,
  );
  pass.write((client): unknown => client.patchStatus(MapiMachines, machine, { conditions }));
}

export const guards = {
  nothingToDrain: ({ machine }: Work): boolean =>
    !machine.status?.nodeRef || annotationOf(machine, MAPI_EXCLUDE_DRAIN_ANNOTATION) !== undefined,
  preDrainHook: ({ machine }: Work): boolean => Boolean(machine.spec.lifecycleHooks?.preDrain?.length),
  nodeGone: ({ node }: Work): boolean => !node,
  peerCordoned: (work: Work, pass: Pass): boolean => cordonedPeer(work, pass) !== undefined,
  nodeEmpty: ({ toEvict, stopping }: Work): Verdict =>
    given(toEvict.length + stopping === 0, { toEvict: toEvict.length, stopping }),
  podToEvict: ({ toEvict }: Work): boolean => toEvict.length > 0,
  outOfTime: ({ deadlineMs }: Work, pass: Pass): boolean => pass.clock.nowMs >= deadlineMs,
};

export const actions = {
  skip({ machine }: Work, pass: Pass): void {
    pass.note(rules.SKIPPED, { machine: pass.name, hasNode: machine.status?.nodeRef !== undefined });
    pass.event(machine, 'Normal', 'DrainSkipped', 'Node drain skipped');
    setDrained(machine, pass, 'Node drain skipped');
  },
  awaitHook({ machine }: Work, pass: Pass): void {
    const hooks = machine.spec.lifecycleHooks?.preDrain?.map(({ name, owner }): string => `${name} of ${owner}`);
    pass.note(rules.AWAITS_HOOK, { machine: pass.name, hooks: hooks?.join(', ') ?? '' });
    pass.event(machine, 'Normal', 'DrainBlocked', 'Drain blocked by pre-drain hook');
  },
  readNode(work: Work, pass: Pass): void {
    const name = work.machine.status?.nodeRef?.name ?? '';
    pass.event(work.machine, 'Normal', 'DrainProceeds', 'Node drain proceeds');
    pass.read((client): void => void (work.node = client.on(pass.nodeServer).view.get(Nodes, undefined, name)));
  },
  awaitTurn(work: Work, pass: Pass): void {
    pass.note(rules.AWAITS_TURN, { machine: pass.name, other: nameOf(cordonedPeer(work, pass) as Node) });
    pass.requeueAfter(ATTEMPT_MS);
  },
  cordon(work: Work, pass: Pass): void {
    const node = work.node as Node;
    if (node.spec?.unschedulable) return;
    pass.note(rules.CORDONED, { machine: pass.name }, { about: [keyOf(Nodes, node, pass.nodeServer)] });
    pass.write((client): unknown => client.on(pass.nodeServer).patch(Nodes, node, { spec: { unschedulable: true } }));
  },
  listPods(work: Work, pass: Pass): void {
    const node = work.node as Node;
    pass.read((client): void => {
      const plan = planDrain(client.on(pass.nodeServer).view, nameOf(node), pass.clock, machineDrainOptions(node));
      Object.assign(work, { toEvict: [...plan.evict], stopping: plan.awaited.length, refusals: [] });
    });
  },
  evict(work: Work, pass: Pass): void {
    const pod = work.toEvict.shift() as Pod;
    const { graceSeconds } = machineDrainOptions(work.node as Node);
    pass.note(rules.EVICTED, { machine: pass.name, pod: nameOf(pod) }, { about: [keyOf(Pods, pod, pass.nodeServer)] });
    pass.write(
      (client): Refusal | undefined => tryEvict(client.on(pass.nodeServer), pod, graceSeconds),
      (refusal): void => void (refusal ? work.refusals.push(refusal) : work.stopping++),
    );
  },
  wait(work: Work, pass: Pass): void {
    noteWait(work, pass);
    pass.sleep(work.refusals.length > 0 ? EVICTION_RETRY_MS : POD_POLL_MS);
  },
  endAttempt(work: Work, pass: Pass): void {
    const { metadata } = work.refusals[0]?.pod ?? {};
    const step = metadata
      ? `evicting pods/"${metadata.name}" -n "${metadata.namespace}"`
      : 'waiting for pods to terminate';
    const message = `error when ${step}: global timeout reached: 20s`;
    noteWait(work, pass);
    for (const { pod, message: refused } of work.refusals) {
      pass.log(
        `error when evicting pods/"${nameOf(pod)}" -n "${pod.metadata.namespace}" (will retry after 5s): ${refused}`,
        'warning',
      );
    }
    pass.event(work.machine, 'Normal', 'DrainRequeued', `Node drain requeued: ${message}`);
    pass.fail(message);
  },
  markDrained({ machine, node }: Work, pass: Pass): void {
    pass.note(rules.DRAINED, { machine: pass.name });
    if (node) pass.event(machine, 'Normal', 'Deleted', `Node "${nameOf(node)}" drained`);
    pass.event(machine, 'Normal', 'DrainSucceeded', 'Node drain succeeded');
    setDrained(machine, pass, 'Drain finished successfully');
  },
};
