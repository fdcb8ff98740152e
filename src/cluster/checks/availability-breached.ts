import { conditionOf, type Condition } from '../../api/conditions';
import { Nodes } from '../../api/kinds/node';
import { isDeleting, type Write } from '../../api/object';
import type { Clock } from '../../engine/clock';
import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import type { Machine } from '../../model/machine';
import type { Model } from '../../model/model';
import { isScaleDown, type Check } from '../check';
import { rolloutRangeOf } from '../rollout-range';

/** How long news of a Node may take to reach a group. Its conditions are stamped in whole seconds. */
const NEWS_MS = 2 * SECOND;

function shrinksGroup(model: Model, { kind, previous, object }: Write): boolean {
  const before = model.group(kind, previous);
  return before !== undefined && (model.group(kind, object)?.desired ?? 0) < (before.desired ?? 0);
}

/** How many working Machines a write can take from a group, at most. A Node that only fails takes none. */
function mostLostBy(model: Model, { kind, verb, previous, object }: Write): number {
  if (kind === Nodes.id) return verb === 'delete' ? 1 : 0;
  if (!previous || (!model.isMachineKind(kind) && !model.isGroupKind(kind))) return 0;
  const reowned = previous.metadata.ownerReferences !== object.metadata.ownerReferences;
  const leaves = verb === 'delete' || (reowned && model.ownerUidOf(previous) !== model.ownerUidOf(object));
  if (model.isGroupKind(kind)) return leaves ? Infinity : 0;
  return !isDeleting(previous) && (leaves || isDeleting(object)) ? 1 : 0;
}

function readyOf({ node }: Machine): Condition | undefined {
  return conditionOf(node?.status?.conditions, 'Ready');
}

/** A Node that fails once the decision is taken is not the scale-down's doing. */
function workedAt(machine: Machine, atMs: number, clock: Clock): boolean {
  const { status, lastTransitionTime = '' } = readyOf(machine) ?? {};
  return status === 'True' || clock.msOf(lastTransitionTime) >= atMs - NEWS_MS;
}

interface Memory {
  /** By a group's uid: when its latest scale-down was decided. */
  decidedAtMs: Map<string, number>;
  /** A lower bound from the last count, so that a large scale-down does not count again for each Machine. */
  counted: { uid: string; sinceMs: number; atLeast: number };
}

const check: Check<Memory> = {
  name: 'availability-breached',
  about: 'A scale-down deletes a working Machine, and leaves its deployment fewer than replicas less maxUnavailable.',
  newMemory: () => ({ decidedAtMs: new Map(), counted: { uid: '', sinceMs: 0, atLeast: 0 } }),
  onWrite(write, watch) {
    const { model, memory } = watch;
    const { decidedAtMs, counted } = memory;
    counted.atLeast -= mostLostBy(model, write);
    const { kind, object, reconcile, atMs } = write;
    if (shrinksGroup(model, write)) decidedAtMs.set(object.metadata.uid, reconcile?.startMs ?? atMs);
    const deleted = isScaleDown(write) ? model.machine(kind, object) : undefined;
    if (!deleted || readyOf(deleted)?.status !== 'True') return;
    const ancestors = model.ancestorsOf(deleted);
    const [owner, group] = [ancestors[0], ancestors.find(({ rolloutLimits }) => rolloutLimits)];
    const floor = group && rolloutRangeOf(group)?.floor;
    if (!owner || !group || !floor) return;
    // A group that chooses among its own Machines decides as it deletes.
    const sinceMs = (owner === group ? reconcile?.startMs : decidedAtMs.get(owner.uid)) ?? atMs;
    if (counted.uid === group.uid && counted.sinceMs === sinceMs && counted.atLeast >= floor) return;
    const working = count(
      model.membersOf(group),
      (machine) => !machine.deleting && workedAt(machine, sinceMs, watch.engine.clock),
    );
    memory.counted = { uid: group.uid, sinceMs, atLeast: working };
    if (working >= floor) return;
    watch.report(
      `Deleting ${deleted.name} leaves ${group.kind.kind} ${group.name} with ${working} available, and it needs ${floor}.`,
      group.key,
    );
  },
};

export default check;
