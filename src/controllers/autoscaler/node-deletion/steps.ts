import { ignoring } from '../../../api/errors';
import { evict } from '../../../api/eviction';
import { keyOf } from '../../../api/key';
import type { Node } from '../../../api/kinds/node';
import { DEFAULT_GRACE_SECONDS, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { deleteNodesActions, deleteNodesGuards, machineKey, type Removal } from '../provider/delete-nodes';
import { takeError } from '../provider/resize';
import type { Utilisation } from '../scale-down/eligibility';
import type { Memory } from '../scan/work';
import { setTaint, TO_BE_DELETED } from '../taints';
import { AWAITS_PODS, EVICTION_REFUSED, EVICTS, GAVE_UP, TAINTED } from './rules';

// Autoscaler 1.35, core/scaledown/actuation.

const EVICTION_RETRY_MS = 10 * SECOND;
const POLL_MS = 5 * SECOND;
const EXIT_HEADROOM_MS = 30 * SECOND;

export interface NodeDeletion {
  memory: Memory;
  node: Node;
  removal: Removal;
  utilisation: Utilisation;
  waitMs: number;
  drains: boolean;
  /** The pods that have yet to leave. */
  pods: Pod[];
  /** Those not yet tried in this round of evictions, and those refused in it. */
  toEvict: Pod[];
  refused: Pod[];
  /** Of the evictions, and then of the wait. */
  deadlineMs: number;
  error?: string;
}

function concerned({ removal }: NodeDeletion): string[] {
  return [removal.group.key, ...removal.machines.map((name): string => machineKey(removal.group, name))];
}

function announce({ memory }: NodeDeletion, pass: Pass, reason: string, message: string): void {
  pass.log(message);
  if (memory.statusMap) pass.event(memory.statusMap, 'Normal', reason, message);
}

export const guards = {
  ...deleteNodesGuards,
  hasPods: ({ pods }: NodeDeletion): Verdict => given(pods.length > 0, { pods: pods.length }),
  podsToEvict: ({ toEvict }: NodeDeletion): boolean => toEvict.length > 0,
  allEvicted: ({ refused }: NodeDeletion): Verdict => given(refused.length === 0, { refused: refused.length }),
  outOfTime: ({ deadlineMs }: NodeDeletion, pass: Pass): boolean => pass.clock.nowMs >= deadlineMs,
};

export const actions = {
  ...deleteNodesActions,
  taint(work: NodeDeletion, pass: Pass): void {
    const { node, pods, waitMs, memory } = work;
    pass.note(TAINTED, { node: nameOf(node), pods: pods.length, waitMs }, { about: concerned(work) });
    pass.write((client): void => setTaint(client, node, TO_BE_DELETED, true, memory.options.cordon));
  },
  failTaint({ memory }: NodeDeletion, pass: Pass): void {
    memory.lastFailureMs = pass.clock.nowMs;
  },
  awaitTaint(work: NodeDeletion, pass: Pass): void {
    const { node, pods, drains, utilisation, memory } = work;
    const use = `${utilisation.resource} ${Math.round(utilisation.fraction * 100)}%`;
    pass.event(node, 'Normal', 'ScaleDown', 'marked the node as toBeDeleted/unschedulable');
    if (drains)
      announce(
        work,
        pass,
        'ScaleDown',
        `Scale-down: removing node ${nameOf(node)}, utilization: ${use}, pods to reschedule: ${pods.map(nameOf).join(',')}`,
      );
    else announce(work, pass, 'ScaleDownEmpty', `Scale-down: removing empty node "${nameOf(node)}"`);
    pass.sleep(memory.options.afterTaintMs);
  },
  beginDrain(work: NodeDeletion, pass: Pass): void {
    work.toEvict = [...work.pods];
    work.deadlineMs = pass.clock.nowMs + work.memory.options.maxEvictionMs;
    for (const pod of work.pods) pass.event(pod, 'Normal', 'ScaleDown', 'deleting pod for node scale down');
  },
  evictPod({ toEvict, node, memory }: NodeDeletion, pass: Pass): void {
    const pod = toEvict[0] as Pod;
    const graceSeconds = Math.min(
      pod.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS,
      memory.options.maxGraceSeconds,
    );
    pass.note(EVICTS, { pod: nameOf(pod), node: nameOf(node) }, { about: [keyOf(Pods, pod, pass.server)] });
    pass.write((client): unknown => ignoring('NotFound', (): Pod => evict(client, pod, graceSeconds)));
  },
  countEviction(work: NodeDeletion, pass: Pass): void {
    const pod = work.toEvict.shift() as Pod;
    const error = takeError(pass);
    if (!error) return;
    work.error = error;
    work.refused.push(pod);
  },
  awaitRetry(work: NodeDeletion, pass: Pass): void {
    const { node, refused, error = '', deadlineMs } = work;
    pass.note(
      EVICTION_REFUSED,
      { node: nameOf(node), pods: refused.length, error },
      { about: concerned(work), untilMs: deadlineMs },
    );
    work.toEvict = refused;
    work.refused = [];
    pass.sleep(EVICTION_RETRY_MS);
  },
  failEviction(work: NodeDeletion, pass: Pass): void {
    for (const pod of work.refused) pass.event(pod, 'Warning', 'ScaleDownFailed', 'failed to delete pod for ScaleDown');
    work.error = `failed to drain the node, aborting ScaleDown: ${work.error}`;
  },
  beginWait(work: NodeDeletion, pass: Pass): void {
    work.error = 'failed to drain the node, aborting ScaleDown: pods remaining after timeout';
    work.deadlineMs = pass.clock.nowMs + work.memory.options.maxGraceSeconds * SECOND + EXIT_HEADROOM_MS;
  },
  checkPods(work: NodeDeletion, pass: Pass): void {
    pass.read(
      ({ view }): Pod[] =>
        work.pods.filter(
          ({ metadata }): boolean => view.get(Pods, metadata.namespace, metadata.name)?.metadata.uid === metadata.uid,
        ),
      (left): void => void (work.pods = left),
    );
  },
  awaitPods(work: NodeDeletion, pass: Pass): void {
    pass.note(AWAITS_PODS, { node: nameOf(work.node), pods: work.pods.length }, { about: concerned(work) });
    pass.sleep(POLL_MS);
  },
  reportRemoved(work: NodeDeletion, pass: Pass): void {
    const name = nameOf(work.node);
    pass.event(work.node, 'Normal', 'ScaleDown', 'nodes removed by cluster autoscaler');
    if (work.drains) announce(work, pass, 'ScaleDown', `Scale-down: node ${name} removed with drain`);
    else announce(work, pass, 'ScaleDownEmpty', `Scale-down: empty node ${name} removed`);
  },
  giveUp(work: NodeDeletion, pass: Pass): void {
    const { node, memory, removal } = work;
    const late = takeError(pass);
    const error = removal.error ?? late ?? work.error ?? '';
    pass.note(GAVE_UP, { node: nameOf(node), error }, { about: concerned(work) });
    pass.log(`Scale-down: couldn't delete node "${nameOf(node)}": ${error}`, 'error');
    pass.event(node, 'Warning', 'ScaleDownFailed', error);
    pass.write((client): void => setTaint(client, node, TO_BE_DELETED, false, memory.options.cordon));
  },
  end: (_: NodeDeletion, pass: Pass): void => void takeError(pass),
};
