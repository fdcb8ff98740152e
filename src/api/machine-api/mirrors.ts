import { CapiMachines, CapiMachineSets } from '../kinds/cluster-api';
import { MapiMachines, MapiMachineSets } from '../kinds/machine-api';
import type { Machine, MachineSet } from '../cluster-api/types';
import type { Kind } from '../kind';
import type { MapiMachine, MapiMachineSet, MapiObject } from './types';

export type CapiObject = Machine | MachineSet;

/** The two kinds whose objects mirror each other, by name. */
export interface TwinKinds<M extends MapiObject = MapiObject, C extends CapiObject = CapiObject> {
  mapi: Kind<M>;
  capi: Kind<C>;
}

export const MACHINE_TWINS: TwinKinds<MapiMachine, Machine> = { mapi: MapiMachines, capi: CapiMachines };
export const SET_TWINS: TwinKinds<MapiMachineSet, MachineSet> = { mapi: MapiMachineSets, capi: CapiMachineSets };
