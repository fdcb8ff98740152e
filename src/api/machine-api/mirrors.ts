import { CapiMachines, CapiMachineSets } from '../kinds/cluster-api';
import { MapiMachines, MapiMachineSets } from '../kinds/machine-api';
import type { Machine, MachineSet } from '../cluster-api/types';
import type { Kind } from '../kind';
import type { MapiMachine, MapiMachineSet, MapiObject } from './types';

export type CapiObject = Machine | MachineSet;

/** The two kinds whose objects mirror each other, by name. */
export interface MirroredKinds<M extends MapiObject = MapiObject, C extends CapiObject = CapiObject> {
  mapi: Kind<M>;
  capi: Kind<C>;
}

export const MACHINE_KINDS: MirroredKinds<MapiMachine, Machine> = { mapi: MapiMachines, capi: CapiMachines };
export const SET_KINDS: MirroredKinds<MapiMachineSet, MachineSet> = { mapi: MapiMachineSets, capi: CapiMachineSets };
