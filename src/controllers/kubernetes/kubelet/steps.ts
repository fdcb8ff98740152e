import { conditionOf, statusOf, withConditions, type Condition } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { containerFailure, isFinished, isPodReady, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import type { Pass } from '../../runtime/pass';
import { writeStatus } from '../workload/calls';
import { AWAITS_PROBE, BROKEN, FINISHED, NODE_DOWN, RUNS, STOPPED, TERMINATING } from './rules';
import { outcomeOf, readinessDelayMs, type Outcome } from './outcome';

export interface Work {
  pod: Pod;
  node: Node;
}

const LONGEST_START_MS = 10 * MINUTE;

function isStarted({ status }: Pod): boolean {
  return (status?.phase ?? 'Pending') !== 'Pending';
}

function runMs(pod: Pod, { clock }: Pass): number {
  return isStarted(pod) ? clock.ageMs(pod.status?.startTime ?? pod.metadata.creationTimestamp) : 0;
}

function untilFinishMs(pod: Pod, pass: Pass): number {
  return (outcomeOf(pod.spec)?.afterMs ?? Infinity) - runMs(pod, pass);
}

function untilReadyMs(pod: Pod, pass: Pass): number {
  return readinessDelayMs(pod.spec) - runMs(pod, pass);
}

/** A pod takes its whole grace period, as a process that ignores SIGTERM does, unless it ends sooner by itself. */
function untilStopMs(pod: Pod, pass: Pass): number {
  if (!isStarted(pod) || isFinished(pod)) return 0;
  return Math.min(-pass.clock.ageMs(pod.metadata.deletionTimestamp), untilFinishMs(pod, pass));
}

/** A restored pod that was failing, or had long been unready, stays so: nothing here could mend it. */
function isBroken(pod: Pod, { clock }: Pass): boolean {
  const { containerStatuses, conditions } = pod.status ?? {};
  if (!containerStatuses?.some(({ ready }) => !ready)) return false;
  const unreadyMs = clock.ageMs(conditionOf(conditions, 'Ready')?.lastTransitionTime);
  return containerFailure(pod) !== undefined || unreadyMs > readinessDelayMs(pod.spec) + LONGEST_START_MS;
}

function setPhase(pod: Pod, pass: Pass, phase: 'Running' | 'Succeeded' | 'Failed', ready: boolean): void {
  const unready = { Running: 'ContainersNotReady', Succeeded: 'PodCompleted', Failed: 'PodFailed' }[phase];
  const state = { status: statusOf(ready), ...(!ready && { reason: unready }) };
  const wanted: Condition[] = [
    { type: 'PodScheduled', status: 'True' },
    { type: 'ContainersReady', ...state },
    { type: 'Ready', ...state },
  ];
  const { containerStatuses, initContainerStatuses, ...status } = pod.status ?? {};
  const conditions = withConditions(status.conditions, wanted, pass.now);
  writeStatus(pass, Pods, pod, { ...status, phase, startTime: status.startTime ?? pass.now, conditions });
}

export const guards = {
  nodeUnreachable: ({ node }: Work): boolean => readiness(node) === 'Unknown',
  nodeNotReady: ({ node }: Work): boolean => readiness(node) !== 'True',
  terminating: ({ pod }: Work): boolean => isDeleting(pod),
  stopped: ({ pod }: Work, pass: Pass): boolean => untilStopMs(pod, pass) <= 0,
  broken: ({ pod }: Work, pass: Pass): boolean => isBroken(pod, pass),
  commandEnded: ({ pod }: Work, pass: Pass): boolean => untilFinishMs(pod, pass) <= 0,
  notStarted: ({ pod }: Work): boolean => !isStarted(pod),
  probePassed: ({ pod }: Work, pass: Pass): boolean => !isPodReady(pod) && untilReadyMs(pod, pass) <= 0,
};

export const actions = {
  run({ pod, node }: Work, pass: Pass): void {
    const ready = untilReadyMs(pod, pass) <= 0;
    if (pod.spec.restartPolicy !== 'Always' && !outcomeOf(pod.spec))
      pass.notice('Containers are not run: a pod with no "sleep N" to end it runs until it is deleted, also in a Job.');
    pass.note(RUNS, { pod: nameOf(pod), node: nameOf(node), ready });
    setPhase(pod, pass, 'Running', ready);
  },
  keepRunning({ pod }: Work, pass: Pass): void {
    const [readyMs, finishMs] = [untilReadyMs(pod, pass), untilFinishMs(pod, pass)];
    if (finishMs < Infinity) pass.requeueAfter(finishMs);
    if (isPodReady(pod)) return;
    const facts = { pod: nameOf(pod), delayMs: readinessDelayMs(pod.spec) };
    pass.note(AWAITS_PROBE, facts, { untilMs: pass.clock.nowMs + readyMs });
    pass.requeueAfter(readyMs);
  },
  leaveBroken: ({ pod }: Work, pass: Pass): void =>
    pass.note(BROKEN, { pod: nameOf(pod), reason: containerFailure(pod) }),
  finish({ pod }: Work, pass: Pass): void {
    const outcome = outcomeOf(pod.spec) as Outcome;
    pass.note(FINISHED, { pod: nameOf(pod), ...outcome });
    setPhase(pod, pass, outcome.succeeds ? 'Succeeded' : 'Failed', false);
  },
  awaitStop({ pod }: Work, pass: Pass): void {
    const waitMs = untilStopMs(pod, pass);
    const graceSeconds = pod.metadata.deletionGracePeriodSeconds ?? 0;
    pass.note(TERMINATING, { pod: nameOf(pod), graceSeconds }, { untilMs: pass.clock.nowMs + waitMs });
    pass.requeueAfter(waitMs);
  },
  remove({ pod, node }: Work, pass: Pass): void {
    pass.note(STOPPED, { pod: nameOf(pod), node: nameOf(node) });
    pass.write((client): unknown =>
      ignoring('NotFound', (): Pod => client.delete(Pods, pod, { gracePeriodSeconds: 0 })),
    );
  },
  stall({ pod, node }: Work, pass: Pass): void {
    const facts = { pod: nameOf(pod), node: nameOf(node), because: [keyOf(Nodes, node, pass.server)] };
    pass.note(NODE_DOWN, { ...facts, unreachable: readiness(node) === 'Unknown' });
  },
};
