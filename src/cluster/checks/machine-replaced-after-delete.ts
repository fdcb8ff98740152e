import { isDeleting } from '../../api/object';
import { addTo } from '../../engine/grouping';
import type { Machine } from '../../model/machine';
import type { Check } from '../check';

/** By the uid of a set: the collected Machines that its own were mirrors of. */
type Collected = Map<string, Machine[]>;

const check: Check<Collected> = {
  name: 'machine-replaced-after-delete',
  about: 'Deleting a set in one API destroyed a Machine that its mirror in the other then replaced.',
  newMemory: () => new Map(),
  onWrite({ kind, verb, actor, key, object, previous }, watch) {
    const { model, memory: collected } = watch;
    const machine = actor === 'garbage-collector' || verb === 'create' ? model.machine(kind, object) : undefined;
    if (!machine) return;
    if (previous) {
      const mirror = machine.deleting && !isDeleting(previous) ? model.mirrorOf(machine) : undefined;
      const setUid = mirror && model.ownerUidOf(mirror.object);
      if (setUid) addTo(collected, setUid, machine);
      return;
    }
    const lost = collected.get(model.ownerUidOf(object) ?? '')?.shift();
    if (!lost) return;
    watch.report(
      `Deleting the ${lost.apiName} set ${model.parentOf(machine)?.name} destroyed ${lost.name}, and the ${machine.apiName} set replaced it with ${machine.name}.`,
      key,
    );
  },
};

export default check;
