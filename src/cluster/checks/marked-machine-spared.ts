import { DELETE_MACHINE_ANNOTATION } from '../../api/cluster-api/names';
import { keyOf } from '../../api/key';
import type { Kind } from '../../api/kind';
import { CapiMachines } from '../../api/kinds/cluster-api';
import { MapiMachines } from '../../api/kinds/machine-api';
import { MAPI_DELETE_ANNOTATION, MAPI_OLD_DELETE_ANNOTATION } from '../../api/machine-api/names';
import { annotationOf, controllerOf, isDeleting, type KubeObject, type Write } from '../../api/object';
import { byOwnerUid } from '../../api/table';
import { SECOND } from '../../engine/duration';
import type { Check } from '../check';

/** A user means the same by any of these, whichever API reads it. */
const MARKS = [DELETE_MACHINE_ANNOTATION, MAPI_DELETE_ANNOTATION, MAPI_OLD_DELETE_ANNOTATION];
const KINDS: readonly Kind[] = [CapiMachines, MapiMachines];

/** One scale-down may delete several Machines, one call after another. */
const SCALE_DOWN_MS = SECOND;

function markOf(machine: KubeObject): string | undefined {
  return MARKS.find((key): boolean => annotationOf(machine, key) !== undefined);
}

/** A set's controller began a deletion, and ranked its Machines to choose it. */
function isScaleDown({ note, previous, object, verb }: Write): boolean {
  return (
    note !== undefined &&
    'ranking' in note.facts &&
    !!previous &&
    !isDeleting(previous) &&
    (verb === 'delete' || isDeleting(object))
  );
}

const check: Check = {
  name: 'marked-machine-spared',
  about: 'A scale-down deletes an unmarked Machine, and keeps one that is marked for deletion.',
  watch({ api, engine }, report): void {
    api.onWrite((write): void => {
      const kind = KINDS.find(({ id }): boolean => id === write.kind);
      if (!kind || !isScaleDown(write) || markOf(write.object)) return;
      const stillMarked = (): KubeObject[] =>
        api
          .view()
          .lookup(kind, byOwnerUid, controllerOf(write.object)?.uid ?? '')
          .filter((machine): boolean => !!markOf(machine) && !isDeleting(machine));
      const marked = new Set(stillMarked().map(({ metadata }): string => metadata.uid));
      if (marked.size === 0) return;
      const judge = (): void => {
        const spared = stillMarked().find(({ metadata }): boolean => marked.has(metadata.uid));
        if (spared)
          report(
            `${write.object.metadata.name} was deleted, although ${spared.metadata.name} is marked with ${markOf(spared)}.`,
            keyOf(kind, spared),
          );
      };
      const chosen = (write.note?.facts as { ranking: { chosen: boolean }[] }).ranking.filter(
        (row): boolean => row.chosen,
      ).length;
      if (chosen > 1) engine.clock.after(SCALE_DOWN_MS, judge, 'background');
      else judge();
    });
  },
};

export default check;
