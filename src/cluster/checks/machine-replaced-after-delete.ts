import { CapiMachines } from '../../api/kinds/cluster-api';
import { MapiMachines } from '../../api/kinds/machine-api';
import { CAPI_NAMESPACE } from '../../api/machine-api/names';
import { controllerOf, isDeleting, nameOf } from '../../api/object';
import { addTo } from '../../engine/grouping';
import type { Check } from '../check';

const check: Check = {
  name: 'machine-replaced-after-delete',
  about: 'Deleting a Machine API set destroyed a Machine that its Cluster API twin then replaced.',
  watch({ api }, report): void {
    /** By the uid of a Cluster API set: its Machines whose Machine API twins were collected. */
    const collected = new Map<string, string[]>();
    api.onWrite(({ kind, verb, actor, key, object, previous }): void => {
      if (kind === MapiMachines.id && actor === 'garbage-collector') {
        const twin = api.view().get(CapiMachines, CAPI_NAMESPACE, nameOf(object));
        const set = twin && controllerOf(twin);
        const newlyDeleted = previous && !isDeleting(previous) && isDeleting(object);
        if (set && newlyDeleted) addTo(collected, set.uid, nameOf(object));
      } else if (kind === CapiMachines.id && verb === 'create') {
        const set = controllerOf(object);
        const lost = set && collected.get(set.uid)?.shift();
        if (!lost) return;
        report(
          `Deleting the Machine API set ${set.name} destroyed ${lost}, and the Cluster API set replaced it with ${nameOf(object)}.`,
          key,
        );
      }
    });
  },
};

export default check;
