import { EXCLUDE_DRAIN_ANNOTATION, EXCLUDE_VOLUME_WAIT_ANNOTATION } from '../api/names';
import { keyOf } from '../../../api/key';
import { Nodes, readiness } from '../../../api/kinds/node';
import { Pods } from '../../../api/kinds/workloads';
import { annotationOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { machineDrainOptions, planDrain, tryEvict } from '../../kubernetes/drain/plan';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, setConditions } from '../common/closing';
import { oldFlag } from '../common/conditions';
import { AWAITS_DRAIN, AWAITS_VOLUMES, CORDONED, DRAIN_GIVEN_UP, EVICTED } from './rules';
import { pauseDeletion, type Work } from './work';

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

export const drainGuards = {
  drainExcluded: ({ object, node }: Work): boolean =>
    !node || annotationOf(object, EXCLUDE_DRAIN_ANNOTATION) !== undefined,
  drainTimedOut: (work: Work, reconcile: Reconcile): Verdict =>
    given(hasRunOut(drainDeadline(work, reconcile)), {
      timeoutSeconds: drainDeadline(work, reconcile).timeoutMs / SECOND,
    }),
  nodeSchedulable: ({ node }: Work): boolean => node?.spec?.unschedulable !== true,
  podToEvict: ({ drain }: Work): boolean => required(drain).evict.length > 0,
  podsRemain({ drain }: Work): Verdict {
    const { awaited, refusals, evicted } = required(drain);
    return given(awaited.length + evicted + refusals.length > 0, {
      stopping: awaited.length + evicted,
      refused: refusals.length,
    });
  },
  volumesAttached: (work: Work, reconcile: Reconcile): boolean =>
    !!work.node?.status?.volumesAttached?.length &&
    readiness(work.node) !== 'Unknown' &&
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
    const node = required(work.node);
    reconcile.read(
      (view) => planDrain(view, node.metadata.name, reconcile.clock, machineDrainOptions(node)),
      (plan) => void (work.drain = { ...plan, refusals: [], evicted: 0 }),
      reconcile.nodeServer,
    );
  },
  evictPod(work: Work, reconcile: Reconcile): void {
    const drain = required(work.drain);
    const pod = required(drain.evict.shift());
    const { graceSeconds } = machineDrainOptions(required(work.node));
    reconcile.note(
      EVICTED,
      { machine: reconcile.name, pod: pod.metadata.name, because: [reconcile.key] },
      { about: [keyOf(Pods, pod, reconcile.nodeServer)] },
    );
    reconcile.write(
      (client) => tryEvict(client.on(reconcile.nodeServer), pod, graceSeconds),
      (refusal) => void (refusal ? drain.refusals.push(refusal) : drain.evicted++),
    );
  },
  awaitDrain(work: Work, reconcile: Reconcile): void {
    const { awaited, refusals, evicted } = required(work.drain);
    const deadline = drainDeadline(work, reconcile);
    const refusal = refusals[0] && (refusals[0].explanation ?? refusals[0].message);
    const untilMs = retry(
      work,
      deadline,
      !refusal || awaited.length + evicted > 0 || deadline.elapsedMs < RETRY_MS,
      reconcile,
    );
    const pods = awaited.length + evicted + refusals.length;
    const about = refusals.map(({ pod }) => keyOf(Pods, pod, reconcile.nodeServer));
    reconcile.note(
      AWAITS_DRAIN,
      { machine: reconcile.name, pods, refusal, timeoutMs: deadline.timeoutMs, pitfall: !!refusal },
      { about, untilMs },
    );
    const ring = untilMs === undefined ? {} : { sinceMs: untilMs - deadline.timeoutMs, untilMs };
    reconcile.badge(reconcile.key, 'drain', {
      label: refusal ? 'drain blocked' : 'draining',
      tone: 'waiting',
      ...ring,
    });
    const message = `Drain not completed yet${refusal ? `: ${refusals[0]?.message} ${refusals[0]?.explanation ?? ''}`.trimEnd() : ''}`;
    work.stage = { reason: 'DrainingNode', message };
    setConditions(work, reconcile, [], [oldFlag('DrainingSucceeded', false, 'Draining', 'Info', message)]);
  },
  finishDrain(work: Work, reconcile: Reconcile): void {
    setConditions(work, reconcile, [], [{ type: 'DrainingSucceeded', status: 'True' }]);
    clearDrainBadge(reconcile);
  },
  awaitVolumes(work: Work, reconcile: Reconcile): void {
    const started = work.object.status?.deletion?.waitForNodeVolumeDetachStartTime ?? reconcile.now;
    edit(work, { status: { deletion: { waitForNodeVolumeDetachStartTime: started } } });
    const untilMs = retry(work, volumeDeadline(work, reconcile), false, reconcile);
    reconcile.note(
      AWAITS_VOLUMES,
      { machine: reconcile.name, volumes: work.node?.status?.volumesAttached?.length ?? 0 },
      { untilMs },
    );
    work.stage = { reason: 'WaitingForVolumeDetach' };
  },
};
