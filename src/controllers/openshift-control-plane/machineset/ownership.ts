import { ignoring } from '../../../api/errors';
import {
  controllerOf,
  controllerReference,
  hasFinalizer,
  isDeleting,
  nameOf,
  withFinalizer,
  withoutFinalizer,
} from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachines } from '../../machine-api/api/kinds';
import type { MapiMachine } from '../../machine-api/api/types';
import { ControlPlaneSets } from '../api/kinds';
import { SET_FINALIZER } from '../api/names';
import type { ControlPlaneSet } from '../api/types';
import * as rules from './rules';
import type { Work } from './work';

export function needsReowning(set: ControlPlaneSet, machine: MapiMachine): boolean {
  if (!isDeleting(set)) return !controllerOf(machine);
  return machine.metadata.ownerReferences?.some(({ uid }) => uid === set.metadata.uid) ?? false;
}

function writeFinalizers({ set }: Work, reconcile: Reconcile, finalizers: string[]): void {
  reconcile.write((client) => client.update(ControlPlaneSets, { ...set, metadata: { ...set.metadata, finalizers } }));
}

export const guards = {
  deleting: ({ set }: Work): boolean => isDeleting(set),
  lacksFinalizer: ({ set }: Work): boolean => !hasFinalizer(set, SET_FINALIZER),
  masterToReown: ({ toReown }: Work): boolean => toReown.length > 0,
};

export const actions = {
  addFinalizer(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.FINALIZER_ADDED, {});
    writeFinalizers(work, reconcile, withFinalizer(work.set, SET_FINALIZER));
  },
  removeFinalizer(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.FINALIZER_REMOVED, {});
    writeFinalizers(work, reconcile, withoutFinalizer(work.set, SET_FINALIZER));
  },
  adopt({ set, toReown }: Work, reconcile: Reconcile): void {
    const machine = required(toReown.shift());
    const ownerReferences = [...(machine.metadata.ownerReferences ?? []), controllerReference(set)];
    reconcile.note(rules.ADOPTED, { machine: nameOf(machine) });
    reconcile.write((client) => client.patch(MapiMachines, machine, { metadata: { ownerReferences } }));
  },
  release({ set, toReown }: Work, reconcile: Reconcile): void {
    const machine = required(toReown.shift());
    reconcile.note(rules.RELEASED, { machine: nameOf(machine) });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.deleteOwners(MapiMachines, machine, [set.metadata.uid])),
    );
  },
};
