import { formatDuration, MINUTE, SECOND } from '../../engine/duration';
import { listed } from '../../engine/rule';
import type { Machine } from '../../model/machine';
import type { Check, Watch } from '../check';

const POLL_MS = 30 * SECOND;
/** A working autoscaler may need this long to notice, since it caches its lists of instances. */
const INSTANCE_CACHE_MS = 2 * MINUTE;

function failedToStart(machine: Machine): boolean {
  return machine.failed && !machine.nodeName && !machine.deleting;
}

interface Memory {
  failed: Set<string>;
  /** By uid, and Infinity once reported. */
  heldSince: Map<string, number>;
  polling: boolean;
}

/** Returns the entries of `heldSince` that still stand. */
function inspect(watch: Watch<Memory>): Map<string, number> {
  const { model, memory } = watch;
  const { nowMs } = model.clock;
  const stillHeld = new Map<string, number>();
  for (const autoscaler of model.autoscalers()) {
    for (const group of model.groupsUnder(autoscaler)) {
      if (!((group.desired ?? 0) > Number(group.bounds?.min))) continue;
      const deadlineMs = autoscaler.provisionDeadlineMs(group);
      const allowedMs = deadlineMs + INSTANCE_CACHE_MS + 3 * autoscaler.scanMs;
      const overdue: string[] = [];
      for (const { uid, name } of model.membersOf(group).filter(failedToStart)) {
        const sinceMs = memory.heldSince.get(uid) ?? nowMs;
        const isOverdue = nowMs - sinceMs >= allowedMs;
        if (isOverdue) overdue.push(name);
        stillHeld.set(uid, isOverdue ? Infinity : sinceMs);
      }
      if (overdue.length === 0) continue;
      watch.report(
        `${group.name} is above its minimum, yet still holds ${listed(overdue, 'Machines')}, failed for longer than maxNodeProvisionTime (${formatDuration(deadlineMs)}).`,
        group.key,
      );
    }
  }
  return stillHeld;
}

function poll(watch: Watch<Memory>): void {
  const { memory } = watch;
  memory.heldSince = inspect(watch);
  memory.polling = [...memory.failed].some((uid) => memory.heldSince.get(uid) !== Infinity);
  if (memory.polling) watch.later(POLL_MS, poll);
}

const check: Check<Memory> = {
  name: 'failed-machines-held',
  about:
    'An autoscaled group above its minimum keeps a Machine that failed to start for longer than maxNodeProvisionTime.',
  newMemory: () => ({ failed: new Set(), heldSince: new Map(), polling: false }),
  onWrite({ kind, verb, object }, watch) {
    const { model, memory } = watch;
    const machine = model.machine(kind, object);
    if (!machine) return;
    if (verb === 'delete' || !failedToStart(machine)) return void memory.failed.delete(machine.uid);
    memory.failed.add(machine.uid);
    if (!memory.polling) watch.later(SECOND, poll);
    memory.polling = true;
  },
};

export default check;
