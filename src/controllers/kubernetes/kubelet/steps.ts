import { conditionOf, withConditions, type Condition } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { attachedNameOf, Attachments, byAttachedVolume, disksOf, type Volume } from '../../../api/kinds/storage';
import { containerFailure, isFinished, isPodReady, Pods, type Pod } from '../../../api/kinds/workloads';
import { withField } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../workload/calls';
import {
  AWAITS_DISKS,
  AWAITS_PROBE,
  BROKEN,
  FAILS_WITH_NODE,
  FINISHED,
  NODE_DOWN,
  RUNS,
  STOPPED,
  TERMINATING,
} from './rules';
import { outcomeOf, readinessDelayMs } from './outcome';

export interface Work {
  pod: Pod;
  node: Node;
}

const LONGEST_START_MS = 10 * MINUTE;
const SCHEDULED: Condition = { type: 'PodScheduled', status: 'True' };

function isStarted({ status }: Pod): boolean {
  return (status?.phase ?? 'Pending') !== 'Pending';
}

function runMs(pod: Pod, { clock }: Reconcile): number {
  return isStarted(pod) ? clock.ageMs(pod.status?.startTime ?? pod.metadata.creationTimestamp) : 0;
}

function untilFinishMs(pod: Pod, reconcile: Reconcile): number {
  return (outcomeOf(pod.spec)?.afterMs ?? Infinity) - runMs(pod, reconcile);
}

function untilReadyMs(pod: Pod, reconcile: Reconcile): number {
  return readinessDelayMs(pod.spec) - runMs(pod, reconcile);
}

/** A pod takes its whole grace period, as a process that ignores SIGTERM does, unless it ends sooner by itself. */
function untilStopMs(pod: Pod, reconcile: Reconcile): number {
  if (!isStarted(pod) || isFinished(pod)) return 0;
  return Math.min(-reconcile.clock.ageMs(pod.metadata.deletionTimestamp), untilFinishMs(pod, reconcile));
}

/** A restored pod that was failing, or had long been unready, stays so: nothing here could mend it. */
function isBroken(pod: Pod, { clock }: Reconcile): boolean {
  const { containerStatuses, conditions } = pod.status ?? {};
  if (!containerStatuses?.some(({ ready }) => !ready)) return false;
  const unreadyMs = clock.ageMs(conditionOf(conditions, 'Ready')?.lastTransitionTime);
  return containerFailure(pod) !== undefined || unreadyMs > readinessDelayMs(pod.spec) + LONGEST_START_MS;
}

function setPhase(pod: Pod, reconcile: Reconcile, phase: 'Running' | 'Succeeded' | 'Failed', ready: boolean): void {
  const unready = { Running: 'ContainersNotReady', Succeeded: 'PodCompleted', Failed: 'PodFailed' }[phase];
  const wanted = ['ContainersReady', 'Ready'].map((type): Condition =>
    ready ? { type, status: 'True' } : { type, status: 'False', reason: unready },
  );
  const { now } = reconcile;
  const kept = withField(
    withField(pod.status ?? {}, 'containerStatuses', undefined),
    'initContainerStatuses',
    undefined,
  );
  const conditions = withConditions(kept.conditions, [SCHEDULED, ...wanted], now);
  writeStatus(reconcile, Pods, pod, Object.assign({}, kept, { phase, startTime: kept.startTime ?? now, conditions }));
}

function missingDisks({ pod, node }: Work, { view }: Reconcile): Volume[] {
  return disksOf(pod, view).filter(
    (disk) => !node.status?.volumesAttached?.some(({ name }) => name === attachedNameOf(disk)),
  );
}

export const guards = {
  nodeUnreachable: ({ node }: Work): boolean => readiness(node) === 'Unknown',
  nodeNotReady: ({ node }: Work): boolean => readiness(node) !== 'True',
  readyOnDownNode: ({ pod, node }: Work): boolean => readiness(node) !== 'True' && isPodReady(pod),
  terminating: ({ pod }: Work): boolean => isDeleting(pod),
  stopped: ({ pod }: Work, reconcile: Reconcile): boolean => isDeleting(pod) && untilStopMs(pod, reconcile) <= 0,
  broken: ({ pod }: Work, reconcile: Reconcile): boolean => isBroken(pod, reconcile),
  commandEnded: ({ pod }: Work, reconcile: Reconcile): boolean => untilFinishMs(pod, reconcile) <= 0,
  volumesMissing: (work: Work, reconcile: Reconcile): boolean =>
    !isStarted(work.pod) && missingDisks(work, reconcile).length > 0,
  notStarted: ({ pod }: Work): boolean => !isStarted(pod),
  probePassed: ({ pod }: Work, reconcile: Reconcile): boolean => !isPodReady(pod) && untilReadyMs(pod, reconcile) <= 0,
};

export const actions = {
  run({ pod, node }: Work, reconcile: Reconcile): void {
    const ready = untilReadyMs(pod, reconcile) <= 0;
    if (pod.spec.restartPolicy !== 'Always' && !outcomeOf(pod.spec))
      reconcile.notice(
        'Containers are not run: a pod with no "sleep N" to end it runs until it is deleted, also in a Job.',
      );
    reconcile.note(RUNS, { pod: nameOf(pod), node: nameOf(node), ready });
    setPhase(pod, reconcile, 'Running', ready);
  },
  awaitVolumes(work: Work, reconcile: Reconcile): void {
    const volumes = missingDisks(work, reconcile).map(nameOf);
    const attachments = volumes.flatMap((volume) => reconcile.view.lookup(Attachments, byAttachedVolume, volume));
    const because = attachments.map((attachment) => keyOf(Attachments, attachment, reconcile.server));
    reconcile.note(AWAITS_DISKS, { pod: nameOf(work.pod), node: nameOf(work.node), volumes, because });
  },
  failProbes({ pod, node }: Work, reconcile: Reconcile): void {
    reconcile.note(FAILS_WITH_NODE, { pod: nameOf(pod), node: nameOf(node) });
    setPhase(pod, reconcile, 'Running', false);
  },
  keepRunning({ pod }: Work, reconcile: Reconcile): void {
    const [readyMs, finishMs] = [untilReadyMs(pod, reconcile), untilFinishMs(pod, reconcile)];
    if (finishMs < Infinity) reconcile.requeueAfter(finishMs);
    if (isPodReady(pod)) return;
    const facts = { pod: nameOf(pod), delayMs: readinessDelayMs(pod.spec) };
    reconcile.note(AWAITS_PROBE, facts, { untilMs: reconcile.clock.nowMs + readyMs });
    reconcile.requeueAfter(readyMs);
  },
  leaveBroken: ({ pod }: Work, reconcile: Reconcile): void =>
    reconcile.note(BROKEN, { pod: nameOf(pod), reason: containerFailure(pod) }),
  finish({ pod }: Work, reconcile: Reconcile): void {
    const outcome = required(outcomeOf(pod.spec));
    reconcile.note(FINISHED, { pod: nameOf(pod), ...outcome });
    setPhase(pod, reconcile, outcome.succeeds ? 'Succeeded' : 'Failed', false);
  },
  awaitStop({ pod }: Work, reconcile: Reconcile): void {
    const waitMs = untilStopMs(pod, reconcile);
    const graceSeconds = pod.metadata.deletionGracePeriodSeconds ?? 0;
    reconcile.note(TERMINATING, { pod: nameOf(pod), graceSeconds }, { untilMs: reconcile.clock.nowMs + waitMs });
    reconcile.requeueAfter(waitMs);
  },
  remove({ pod, node }: Work, reconcile: Reconcile): void {
    reconcile.note(STOPPED, { pod: nameOf(pod), node: nameOf(node) });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Pods, pod, { gracePeriodSeconds: 0 })));
  },
  stall({ pod, node }: Work, reconcile: Reconcile): void {
    const facts = { pod: nameOf(pod), node: nameOf(node), because: [keyOf(Nodes, node, reconcile.server)] };
    reconcile.note(NODE_DOWN, { ...facts, unreachable: readiness(node) === 'Unknown' });
  },
};
