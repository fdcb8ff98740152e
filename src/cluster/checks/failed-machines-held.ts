import type { Machine } from '../../api/cluster-api/types';
import { CapiMachines } from '../../api/kinds/cluster-api';
import { MapiMachines } from '../../api/kinds/machine-api';
import { isDeleting, nameOf } from '../../api/object';
import { discover } from '../../controllers/autoscaler/provider/discovery';
import type { AnyMachine } from '../../controllers/autoscaler/provider/group';
import { machinesOf } from '../../controllers/autoscaler/provider/instances';
import { listed } from '../../controllers/autoscaler/wording';
import { formatDuration, MINUTE, SECOND } from '../../engine/duration';
import { runningAutoscalers } from '../autoscalers';
import type { Check, Report } from '../check';
import type { World } from '../world';

const POLL_MS = 30 * SECOND;
/** A working autoscaler may need this long to notice, since it caches its lists of instances. */
const INSTANCE_CACHE_MS = 2 * MINUTE;

function failedToStart(machine: AnyMachine): boolean {
  const failed =
    machine.status?.phase === 'Failed' ||
    (machine as Machine).status?.deprecated?.v1beta1?.failureMessage !== undefined;
  return failed && !machine.status?.nodeRef && !isDeleting(machine);
}

/** `heldSince` is by uid, and Infinity once reported. Returns the entries that still stand. */
function inspect(world: World, report: Report, heldSince: ReadonlyMap<string, number>): Map<string, number> {
  const { nowMs } = world.engine.clock;
  const standing = new Map<string, number>();
  for (const autoscaler of runningAutoscalers(world)) {
    for (const group of discover(autoscaler).groups.filter(({ target, min }): boolean => target > min)) {
      const { provisionMs } = group.options;
      const allowedMs = provisionMs + INSTANCE_CACHE_MS + 3 * autoscaler.options.scanMs;
      const overdue: string[] = [];
      for (const machine of machinesOf(autoscaler, group).filter(failedToStart)) {
        const sinceMs = heldSince.get(machine.metadata.uid) ?? nowMs;
        const isOverdue = nowMs - sinceMs >= allowedMs;
        if (isOverdue) overdue.push(nameOf(machine));
        standing.set(machine.metadata.uid, isOverdue ? Infinity : sinceMs);
      }
      if (overdue.length === 0) continue;
      report(
        `${group.name} is above its minimum, yet still holds ${listed(overdue, 'Machines')}, failed for longer than maxNodeProvisionTime (${formatDuration(provisionMs)}).`,
        group.key,
      );
    }
  }
  return standing;
}

const check: Check = {
  name: 'failed-machines-held',
  about:
    'An autoscaled group above its minimum keeps a Machine that failed to start for longer than maxNodeProvisionTime.',
  watch(world, report): void {
    const failed = new Set<string>();
    let heldSince = new Map<string, number>();
    let polling = false;
    const poll = (): void => {
      heldSince = inspect(world, report, heldSince);
      polling = [...failed].some((uid): boolean => heldSince.get(uid) !== Infinity);
      if (polling) world.engine.clock.after(POLL_MS, poll, 'background');
    };
    world.api.onWrite(({ kind, verb, object }): void => {
      if (kind !== MapiMachines.id && kind !== CapiMachines.id) return;
      if (verb === 'delete' || !failedToStart(object as AnyMachine)) return void failed.delete(object.metadata.uid);
      failed.add(object.metadata.uid);
      if (!polling) world.engine.clock.after(SECOND, poll, 'background');
      polling = true;
    });
  },
};

export default check;
