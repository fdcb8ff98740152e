import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import type { Machine } from '../../model/machine';
import { isScaleDown, type Check } from '../check';
import { wellKnown } from '../why/records';

/** One scale-down may delete several Machines, one call after another. */
const SCALE_DOWN_MS = SECOND;

const check: Check = {
  name: 'marked-machine-spared',
  about: 'A scale-down deletes an unmarked Machine, and keeps one that is marked for deletion.',
  watch({ api, engine, model }, report) {
    const markOf = (machine: Machine): string | undefined => model.deleteMarksOn(machine)[0];
    api.onWrite((write) => {
      const deleted = isScaleDown(write) ? model.machine(write.kind, write.object) : undefined;
      const set = deleted && !markOf(deleted) && model.parentOf(deleted);
      if (!set) return;
      const stillMarked = (): Machine[] => model.membersOf(set).filter((one) => markOf(one) && !one.deleting);
      const marked = new Set(stillMarked().map(({ uid }) => uid));
      if (marked.size === 0) return;
      const judge = (): void => {
        const spared = stillMarked().find(({ uid }) => marked.has(uid));
        if (spared)
          report(`${deleted.name} was deleted, although ${spared.name} is marked with ${markOf(spared)}.`, spared.key);
      };
      if (count(wellKnown(write.note).ranking ?? [], ({ chosen }) => chosen) > 1)
        engine.clock.after(SCALE_DOWN_MS, judge, 'background');
      else judge();
    });
  },
};

export default check;
