import type { Check } from '../check';
import { rolloutRangeOf } from '../rollout-range';

const check: Check = {
  name: 'surge-exceeded',
  about: 'A rollout creates a Machine that takes the total past replicas plus maxSurge.',
  onWrite({ verb, reconcile, kind, object }, watch) {
    const { model } = watch;
    const machine = verb === 'create' && reconcile ? model.machine(kind, object) : undefined;
    for (const group of machine ? model.ancestorsOf(machine) : []) {
      const range = rolloutRangeOf(group);
      if (!range) continue;
      const size = model.sizeOf(group);
      if (size <= range.desired + range.surge || model.outdatedOf(group).length === 0) continue;
      watch.report(
        `${group.kind.kind} ${group.name} has ${size} Machines, past its ${range.desired} replicas plus a surge of ${range.surge}.`,
        group.key,
      );
    }
  },
};

export default check;
