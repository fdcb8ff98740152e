import type { Client } from '../../api/client';
import type { Restorer } from '../../model/restorer';
import { MapiMachines } from '../machine-api/api/kinds';
import type { MapiMachine } from '../machine-api/api/types';
import { isMaster } from './api/masters';
import { enrol } from './api/members';

/** The masters of each load that is under way. */
const LOADING = new WeakMap<Client, MapiMachine[]>();

export const restorer: Restorer<MapiMachine> = {
  kind: MapiMachines,
  supply(machine, { engine }, client): void {
    if (!isMaster(machine)) return;
    const masters = LOADING.get(client) ?? [];
    LOADING.set(client, masters);
    // All in one write, once each has its Node, or the first would be a quorum of its own.
    if (masters.push(machine) === 1) engine.clock.after(0, () => enrol(client, masters.splice(0)));
  },
};
