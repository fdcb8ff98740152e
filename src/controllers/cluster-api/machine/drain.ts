import { EXCLUDE_DRAIN_ANNOTATION, EXCLUDE_VOLUME_WAIT_ANNOTATION } from '../api/names';
import { keyOf, type Key } from '../../../api/key';
import { Nodes, readiness } from '../../../api/kinds/node';
import { attachedNameOf, Attachments, byAttachedNode, disksOf } from '../../../api/kinds/storage';
import { isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { annotationOf, isDeleting } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { tryEvict } from '../../kubernetes/drain/plan';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, setConditions } from '../common/closing';
import { oldFlag } from '../common/conditions';
import { drainWatchesPodsStop, ignoresVolumesOfSkippedPods, unreachableNodeHoldsVolumes } from '../switches';
import { drainMessage } from './drain-message';
import { drainOptions, drainPlanner } from './drain-plan';
import { drainStage } from './drain-stage';
import {
  AWAITS_COMPLETION,
  AWAITS_DRAIN,
  AWAITS_VOLUMES,
  CORDONED,
  DRAIN_GIVEN_UP,
  DRAIN_NOT_REPEATED,
  EVICTED,
  POD_SKIPPED,
} from './rules';
import { drainsOnce, pauseDeletion, type Work } from './work';

// Cluster API v1.11.3, machine_controller.go: drainNode, and the wait for volumes that follows it.
// A drain remembers nothing but its start time, which is in the Machine's status.

const RETRY_MS = 20 * SECOND;

interface Deadline {
  /** 0 means no limit. */
  timeoutMs: number;
  elapsedMs: number;
}

function drainDeadline({ object }: Work, { clock }: Reconcile): Deadline {
  const timeoutMs = (object.spec.deletion?.nodeDrainTimeoutSeconds ?? 0) * SECOND;
  return { timeoutMs, elapsedMs: clock.ageMs(object.status?.deletion?.nodeDrainStartTime) };
}

function volumeDeadline({ object }: Work, { clock }: Reconcile): Deadline {
  const timeoutMs = (object.spec.deletion?.nodeVolumeDetachTimeoutSeconds ?? 0) * SECOND;
  return { timeoutMs, elapsedMs: clock.ageMs(object.status?.deletion?.waitForNodeVolumeDetachStartTime) };
}

function hasRunOut({ timeoutMs, elapsedMs }: Deadline): boolean {
  return timeoutMs > 0 && elapsedMs >= timeoutMs;
}

/** Looks again in 20 s. The run waits for that only if a timeout or `progress` will end the wait. */
function retry(work: Work, deadline: Deadline, progress: boolean, reconcile: Reconcile): number | undefined {
  pauseDeletion(work, reconcile, RETRY_MS);
  if (deadline.timeoutMs > 0 || progress) reconcile.requeueAfter(RETRY_MS);
  else reconcile.pollAfter(RETRY_MS);
  return deadline.timeoutMs > 0 ? reconcile.clock.nowMs + deadline.timeoutMs - deadline.elapsedMs : undefined;
}

export function clearDrainBadge(reconcile: Reconcile): void {
  reconcile.badge(reconcile.key, 'drain', undefined);
}

/** shouldWaitForNodeVolumes, and getPersistentVolumeClaimsToIgnore. */
function countAwaitedVolumes({ object: machine, cluster, node }: Work, reconcile: Reconcile): number {
  const attached = node?.status?.volumesAttached ?? [];
  const { nodeView } = reconcile;
  // A volume leaves the Node's status as its detaching begins, and its VolumeAttachment stays until that ends.
  const detaching = count(nodeView.lookup(Attachments, byAttachedNode, node?.metadata.name ?? ''), isDeleting);
  if (!node || attached.length + detaching === 0 || !reconcile.switchValue(ignoresVolumesOfSkippedPods))
    return attached.length;
  const { skipped, ignored } = drainPlanner(machine, cluster, node, reconcile)(nodeView);
  const staying = [...skipped.map(({ pod }) => pod), ...ignored].flatMap((pod) => disksOf(pod, nodeView));
  const names = new Set(staying.map(attachedNameOf));
  return detaching + count(attached, ({ name }) => !names.has(name));
}

function stageOf(work: Work, reconcile: Reconcile): string {
  const { object: machine, node, drain } = work;
  const progress = {
    excluded: annotationOf(machine, EXCLUDE_DRAIN_ANNOTATION) !== undefined,
    timedOut: hasRunOut(drainDeadline(work, reconcile)),
    cordoned: node?.spec?.unschedulable === true,
    pods: drain && {
      toEvict: drain.evict.length > 0,
      refused: drain.refusals.length > 0,
      stopping: drain.stopping.length > 0,
      toComplete: drain.toComplete.length > 0,
      later: drain.later.length > 0,
    },
  };
  // An attempt that has begun runs to its end, and it has cordoned the Node whatever the cache says.
  return drainStage(
    machine.metadata.uid,
    drain ? { ...progress, timedOut: false, cordoned: true } : progress,
    reconcile,
  );
}

function inStage(stage: string): (work: Work, reconcile: Reconcile) => boolean {
  return (work, reconcile) => stageOf(work, reconcile) === stage;
}

function podKeys(pods: readonly { pod: Pod }[], reconcile: Reconcile): Key[] {
  return pods.map(({ pod }) => keyOf(Pods, pod, reconcile.nodeServer));
}

/** Reports an attempt that left pods on the Node, and returns when the drain will be given up. */
function endAttempt(work: Work, reconcile: Reconcile, label: string): number | undefined {
  const drain = required(work.drain);
  const deadline = drainDeadline(work, reconcile);
  const untilMs = retry(work, deadline, drain.stopping.length > 0 || deadline.elapsedMs < RETRY_MS, reconcile);
  const ring = untilMs === undefined ? {} : { sinceMs: untilMs - deadline.timeoutMs, untilMs };
  reconcile.badge(reconcile.key, 'drain', { label, tone: 'waiting', ...ring });
  const message = drainMessage(drain, work.object.status?.deletion?.nodeDrainStartTime);
  work.stage = { reason: 'DrainingNode', message };
  setConditions(work, reconcile, [], [oldFlag('DrainingSucceeded', false, 'Draining', 'Info', message)]);
  return untilMs;
}

function noteDrain(work: Work, reconcile: Reconcile, untilMs: number | undefined): void {
  const { stopping, refusals, later } = required(work.drain);
  const refusal = refusals[0] && (refusals[0].explanation ?? refusals[0].message);
  const facts = {
    machine: reconcile.name,
    pods: stopping.length + refusals.length,
    later: later.length,
    refusal,
    timeoutMs: drainDeadline(work, reconcile).timeoutMs,
  };
  reconcile.note(AWAITS_DRAIN, facts, { about: podKeys(refusals, reconcile), untilMs });
}

/** v1.14.0, isNodeDrainAllowed and isNodeVolumeDetachingAllowed. */
function pastDraining({ object, infra }: Work, reconcile: Reconcile): boolean {
  const hooked = object.status?.deletion?.waitForPreTerminateHookStartTime !== undefined;
  return (hooked || !infra || isDeleting(infra)) && drainsOnce(reconcile);
}

/** The guards that follow the drain's own chart are named after its stages. */
export const drainGuards = {
  nodeGone: ({ node }: Work): boolean => node === undefined,
  pastDraining,
  drainSkipped: inStage('Skipped'),
  drainTimedOut: (work: Work, reconcile: Reconcile): Verdict =>
    given(stageOf(work, reconcile) === 'TimedOut', {
      timeoutSeconds: drainDeadline(work, reconcile).timeoutMs / SECOND,
    }),
  drainCordoning: inStage('Cordoning'),
  drainEvicting: inStage('Evicting'),
  drainBlocked: inStage('Blocked'),
  drainAwaitingPods: inStage('AwaitingPods'),
  drainAwaitingCompletion: inStage('AwaitingCompletion'),
  volumesAttached: (work: Work, reconcile: Reconcile): boolean =>
    !pastDraining(work, reconcile) &&
    countAwaitedVolumes(work, reconcile) > 0 &&
    (readiness(work.node) !== 'Unknown' || reconcile.switchValue(unreachableNodeHoldsVolumes)) &&
    annotationOf(work.object, EXCLUDE_VOLUME_WAIT_ANNOTATION) === undefined &&
    !hasRunOut(volumeDeadline(work, reconcile)),
};

export const drainActions = {
  startDrain(work: Work, reconcile: Reconcile): void {
    edit(work, {
      status: { deletion: { nodeDrainStartTime: work.object.status?.deletion?.nodeDrainStartTime ?? reconcile.now } },
    });
    work.stage = { reason: 'DrainingNode' };
  },
  skipLateDrain: (_: Work, reconcile: Reconcile): void =>
    reconcile.note(DRAIN_NOT_REPEATED, { machine: reconcile.name }),
  giveUpDrain(work: Work, reconcile: Reconcile): void {
    reconcile.note(DRAIN_GIVEN_UP, { machine: reconcile.name, timeoutMs: drainDeadline(work, reconcile).timeoutMs });
    clearDrainBadge(reconcile);
  },
  cordon({ node }: Work, reconcile: Reconcile): void {
    reconcile.note(
      CORDONED,
      { machine: reconcile.name },
      { about: [keyOf(Nodes, required(node), reconcile.nodeServer)] },
    );
    reconcile.write((client) =>
      client.on(reconcile.nodeServer).patch(Nodes, required(node), { spec: { unschedulable: true } }),
    );
  },
  listPods(work: Work, reconcile: Reconcile): void {
    const plan = drainPlanner(work.object, work.cluster, required(work.node), reconcile);
    reconcile.read(plan, (drain) => void (work.drain = drain), reconcile.nodeServer);
  },
  evictPod(work: Work, reconcile: Reconcile): void {
    const drain = required(work.drain);
    const { pod, order, by } = required(drain.evict.shift());
    const { graceSeconds } = drainOptions(required(work.node), reconcile);
    reconcile.note(
      EVICTED,
      { machine: reconcile.name, pod: pod.metadata.name, order, by, because: [reconcile.key] },
      { about: podKeys([{ pod }], reconcile) },
    );
    reconcile.write(
      (client) => tryEvict(client.on(reconcile.nodeServer), pod, graceSeconds),
      (refusal) => void (refusal ? drain.refusals.push(refusal) : drain.stopping.push(pod)),
    );
  },
  awaitBudget: (work: Work, reconcile: Reconcile): void =>
    noteDrain(work, reconcile, endAttempt(work, reconcile, 'drain blocked')),
  awaitPods(work: Work, reconcile: Reconcile): void {
    noteDrain(work, reconcile, endAttempt(work, reconcile, 'draining'));
    if (drainDeadline(work, reconcile).elapsedMs < RETRY_MS && reconcile.switchValue(drainWatchesPodsStop))
      reconcile.requeueAfter(SECOND);
  },
  awaitCompletion(work: Work, reconcile: Reconcile): void {
    const { toComplete } = required(work.drain);
    const { pod, by = '' } = required(toComplete[0]);
    const untilMs = endAttempt(work, reconcile, 'drain waits for a pod');
    const facts = { machine: reconcile.name, pod: pod.metadata.name, by, finished: isFinished(pod) };
    reconcile.note(AWAITS_COMPLETION, facts, { about: podKeys(toComplete, reconcile), untilMs });
  },
  finishDrain(work: Work, reconcile: Reconcile): void {
    for (const skipped of required(work.drain).skipped) {
      const facts = { machine: reconcile.name, pod: skipped.pod.metadata.name, by: skipped.by ?? '' };
      reconcile.note(POD_SKIPPED, facts, { about: podKeys([skipped], reconcile) });
    }
    setConditions(work, reconcile, [], [{ type: 'DrainingSucceeded', status: 'True' }]);
    clearDrainBadge(reconcile);
  },
  awaitVolumes(work: Work, reconcile: Reconcile): void {
    const started = work.object.status?.deletion?.waitForNodeVolumeDetachStartTime ?? reconcile.now;
    edit(work, { status: { deletion: { waitForNodeVolumeDetachStartTime: started } } });
    const deadline = volumeDeadline(work, reconcile);
    const untilMs = retry(work, deadline, deadline.elapsedMs < RETRY_MS, reconcile);
    reconcile.note(
      AWAITS_VOLUMES,
      { machine: reconcile.name, volumes: countAwaitedVolumes(work, reconcile) },
      { untilMs },
    );
    work.stage = {
      reason: 'WaitingForVolumeDetach',
      message: `Waiting for Node volumes to be detached (started at ${started})`,
    };
  },
};
