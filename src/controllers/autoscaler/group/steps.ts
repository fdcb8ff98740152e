import { formatDuration, formatGoDuration } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { plural } from '../../../engine/rule';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { backoffIncludesItsEnd, successKeepsBackoff, timeoutUndoesScaleUp } from '../switches';
import { machineKey } from '../provider/delete-nodes';
import type { GroupLife } from '../scan/work';
import { AWAITS_NODES, BACKED_OFF, LAUNCH_FAILED, SUCCEEDED, TIMED_OUT } from './rules';
import { awaitedNodes } from '../scan/readiness';

export const guards = {
  allRegistered: ({ scan, group }: GroupLife): Verdict =>
    given(awaitedNodes(scan, group) <= 0, {
      target: group.registeredTarget,
      nodes: group.registeredTarget - awaitedNodes(scan, group),
    }),
  deadlinePassed: ({ scan, request }: GroupLife): boolean => scan.time.passed(required(request).untilMs),
  newCreateErrors: ({ newlyFailed = [] }: GroupLife): Verdict =>
    given(newlyFailed.length > 0, { failed: newlyFailed.length }),
  requestOpen: ({ request }: GroupLife): boolean => request !== undefined,
  backoffHolds({ scan, backoff }: GroupLife, reconcile: Reconcile): boolean {
    if (!backoff) return false;
    const endMs = backoff.sinceMs + backoff.durationMs;
    return !(reconcile.switchValue(backoffIncludesItsEnd) ? scan.time.passed(endMs) : scan.time.reached(endMs));
  },
};

export const actions = {
  request(life: GroupLife): void {
    const { nowMs } = life.scan.time;
    const increase = (life.request?.increase ?? 0) + (life.increase ?? 0);
    life.request = { increase, sinceMs: nowMs, untilMs: nowMs + life.group.options.provisionMs };
  },
  awaitNodes({ scan, group, request }: GroupLife, reconcile: Reconcile): void {
    const { sinceMs, untilMs } = required(request);
    const missing = awaitedNodes(scan, group);
    reconcile.note(AWAITS_NODES, { group: group.name, missing, provisionMs: untilMs - sinceMs }, { untilMs });
    scan.reporter.badge(group.key, 'scale-up', {
      label: `waiting for ${plural(missing, 'Node')}`,
      tone: 'waiting',
      sinceMs,
      untilMs,
    });
  },
  succeed(life: GroupLife, reconcile: Reconcile): void {
    const { scan, group, request } = life;
    reconcile.note(SUCCEEDED, { group: group.name, target: group.registeredTarget });
    scan.reporter.info(
      `Scale up in group ${group.id} finished successfully in ${formatGoDuration(scan.time.nowMs - required(request).sinceMs)}`,
      4,
    );
    life.request = undefined;
    if (life.backoff && !reconcile.switchValue(successKeepsBackoff)) life.backoff = undefined;
  },
  timeOut(life: GroupLife, reconcile: Reconcile): void {
    const { scan, group } = life;
    const { increase, sinceMs, untilMs } = required(life.request);
    const waited = formatGoDuration(scan.time.nowMs - sinceMs);
    const message = `Scale-up timed out for node group ${group.id} after ${waited}`;
    const undone = reconcile.switchValue(timeoutUndoesScaleUp);
    reconcile.note(TIMED_OUT, {
      group: group.name,
      missing: awaitedNodes(scan, group),
      provisionMs: untilMs - sinceMs,
      undone,
    });
    scan.reporter.warn(message);
    scan.reporter.statusEvent(
      'Warning',
      'ScaleUpTimedOut',
      `Nodes added to group ${group.id} failed to register within ${waited}`,
    );
    if (undone) scan.shrinks.push({ group, by: increase });
    life.request = undefined;
    life.failure = { code: 'timeout', message, cause: 'its last scale-up timed out' };
  },
  subtractFailures(life: GroupLife, reconcile: Reconcile): void {
    const { scan, group, newlyFailed = [] } = life;
    const request = required(life.request);
    const message = 'Machine provisioning failed';
    reconcile.note(
      LAUNCH_FAILED,
      { group: group.name, failed: newlyFailed.length },
      { about: newlyFailed.map((name) => machineKey(group, name)) },
    );
    scan.reporter.statusEvent(
      'Warning',
      'ScaleUpFailed',
      `Failed adding ${newlyFailed.length} nodes to group ${group.id} due to Other.ProvisioningFailed; source errors: ${message}`,
    );
    const increase = request.increase - newlyFailed.length;
    life.request = increase > 0 ? { ...request, increase } : undefined;
    life.failure = { code: 'ProvisioningFailed', message, cause: 'its new Machines failed' };
  },
  /** utils/backoff/exponential_backoff.go. Failures during one backoff do not lengthen it. */
  backOff(life: GroupLife, reconcile: Reconcile): void {
    const { scan, group, backoff: last } = life;
    const failure = required(life.failure);
    const { initialBackoffMs, maxBackoffMs, backoffResetMs } = scan.options;
    const { nowMs } = scan.time;
    let durationMs = initialBackoffMs;
    if (last && nowMs <= last.sinceMs + backoffResetMs) {
      durationMs =
        nowMs > last.sinceMs + last.durationMs ? Math.min(2 * last.durationMs, maxBackoffMs) : last.durationMs;
    }
    life.backoff = { ...failure, sinceMs: nowMs, durationMs };
    scan.reporter.warn(
      `Disabling scale-up for node group ${group.id} until ${reconcile.clock.timestamp(nowMs + durationMs)}; errorClass=Other; errorCode=${failure.code}`,
    );
  },
  holdBack({ scan, group, backoff }: GroupLife, reconcile: Reconcile): void {
    const { sinceMs, durationMs, cause } = required(backoff);
    const untilMs = sinceMs + durationMs;
    reconcile.note(BACKED_OFF, { group: group.name, durationMs, cause }, { untilMs });
    scan.reporter.badge(group.key, 'backoff', {
      label: `backoff ${formatDuration(durationMs)}`,
      tone: 'alarm',
      sinceMs,
      untilMs,
    });
  },
};
