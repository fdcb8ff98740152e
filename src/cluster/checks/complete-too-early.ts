import { plural } from '../../engine/rule';
import type { Check } from '../check';

const check: Check = {
  name: 'complete-too-early',
  about: 'A rollout is reported complete while an old Machine exists.',
  onWrite({ kind, key, object, previous }, watch) {
    const { model } = watch;
    const group = previous && model.group(kind, object);
    // Users wait on whatever manages a group, so that one's report is what counts.
    const claim = group && !model.managerOf(object) ? group.completion : undefined;
    if (!group || !claim || claim.id === model.group(kind, previous)?.completion?.id) return;
    const old = model.outdatedOf(group).map(({ name }) => name);
    if (old.length === 0) return;
    watch.report(
      `${object.kind} ${group.name} ${claim.wording} with ${plural(old.length, 'old Machine')} still there (${old.slice(0, 3).join(', ')}).`,
      key,
    );
  },
};

export default check;
