import { CapiMachines, CapiMachineSets } from '../../cluster-api/api/kinds';
import { MapiMachines, MapiMachineSets } from '../../machine-api/api/kinds';
import type { Machine, MachineSet } from '../../cluster-api/api/types';
import type { Kind } from '../../../api/kind';
import type { MapiMachine, MapiMachineSet, MapiObject } from '../../machine-api/api/types';

export type CapiObject = Machine | MachineSet;

/** The two kinds whose objects mirror each other, by name. */
export interface MirroredKinds<M extends MapiObject = MapiObject, C extends CapiObject = CapiObject> {
  mapi: Kind<M>;
  capi: Kind<C>;
}

export const MACHINE_KINDS: MirroredKinds<MapiMachine, Machine> = { mapi: MapiMachines, capi: CapiMachines };
export const SET_KINDS: MirroredKinds<MapiMachineSet, MachineSet> = { mapi: MapiMachineSets, capi: CapiMachineSets };
