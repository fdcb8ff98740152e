import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import type { Group } from '../../model/group';
import type { Machine } from '../../model/machine';
import type { Model } from '../../model/model';
import { isScaleDown, type Check, type Watch } from '../check';
import { wellKnown } from '../why/records';

/** One scale-down may delete several Machines, one call after another. */
const SCALE_DOWN_MS = SECOND;

function markOf(model: Model, machine: Machine): string | undefined {
  return model.deleteMarksOn(machine)[0];
}

function markedIn(model: Model, set: Group): Machine[] {
  return model.membersOf(set).filter((machine) => markOf(model, machine) && !machine.deleting);
}

function judge(watch: Watch, deleted: string, set: Group, marked: ReadonlySet<string>): void {
  const { model } = watch;
  const spared = markedIn(model, set).find(({ uid }) => marked.has(uid));
  if (!spared) return;
  watch.report(`${deleted} was deleted, although ${spared.name} is marked with ${markOf(model, spared)}.`, spared.key);
}

const check: Check = {
  name: 'marked-machine-spared',
  about: 'A scale-down deletes an unmarked Machine, and keeps one that is marked for deletion.',
  onWrite(write, watch) {
    const { model } = watch;
    const deleted = isScaleDown(write) ? model.machine(write.kind, write.object) : undefined;
    const set = deleted && !markOf(model, deleted) && model.parentOf(deleted);
    if (!set) return;
    const marked = new Set(markedIn(model, set).map(({ uid }) => uid));
    if (marked.size === 0) return;
    if (count(wellKnown(write.note).ranking ?? [], ({ chosen }) => chosen) > 1)
      watch.later(SCALE_DOWN_MS, judge, deleted.name, set, marked);
    else judge(watch, deleted.name, set, marked);
  },
};

export default check;
