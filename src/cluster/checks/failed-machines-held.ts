import { formatDuration, MINUTE, SECOND } from '../../engine/duration';
import { listed } from '../../engine/rule';
import type { Machine } from '../../model/machine';
import type { Model } from '../../model/model';
import type { Check, Report } from '../check';

const POLL_MS = 30 * SECOND;
/** A working autoscaler may need this long to notice, since it caches its lists of instances. */
const INSTANCE_CACHE_MS = 2 * MINUTE;

function failedToStart(machine: Machine): boolean {
  return machine.failed && !machine.nodeName && !machine.deleting;
}

/** `heldSince` is by uid, and Infinity once reported. Returns the entries that still stand. */
function inspect(model: Model, report: Report, heldSince: ReadonlyMap<string, number>): Map<string, number> {
  const { nowMs } = model.clock;
  const stillHeld = new Map<string, number>();
  for (const autoscaler of model.autoscalers()) {
    for (const group of model.groupsUnder(autoscaler)) {
      if (!((group.desired ?? 0) > Number(group.bounds?.min))) continue;
      const deadlineMs = autoscaler.provisionDeadlineMs(group);
      const allowedMs = deadlineMs + INSTANCE_CACHE_MS + 3 * autoscaler.scanMs;
      const overdue: string[] = [];
      for (const { uid, name } of model.membersOf(group).filter(failedToStart)) {
        const sinceMs = heldSince.get(uid) ?? nowMs;
        const isOverdue = nowMs - sinceMs >= allowedMs;
        if (isOverdue) overdue.push(name);
        stillHeld.set(uid, isOverdue ? Infinity : sinceMs);
      }
      if (overdue.length === 0) continue;
      report(
        `${group.name} is above its minimum, yet still holds ${listed(overdue, 'Machines')}, failed for longer than maxNodeProvisionTime (${formatDuration(deadlineMs)}).`,
        group.key,
      );
    }
  }
  return stillHeld;
}

const check: Check = {
  name: 'failed-machines-held',
  about:
    'An autoscaled group above its minimum keeps a Machine that failed to start for longer than maxNodeProvisionTime.',
  watch({ api, engine: { clock }, model }, report) {
    const failed = new Set<string>();
    let heldSince = new Map<string, number>();
    let polling = false;
    const poll = (): void => {
      heldSince = inspect(model, report, heldSince);
      polling = [...failed].some((uid) => heldSince.get(uid) !== Infinity);
      if (polling) clock.after(POLL_MS, poll, 'background');
    };
    api.onWrite(({ kind, verb, object }) => {
      const machine = model.machine(kind, object);
      if (!machine) return;
      if (verb === 'delete' || !failedToStart(machine)) return void failed.delete(machine.uid);
      failed.add(machine.uid);
      if (!polling) clock.after(SECOND, poll, 'background');
      polling = true;
    });
  },
};

export default check;
