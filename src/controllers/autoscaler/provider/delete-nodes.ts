import { keyFor, MAIN_SERVER, type Key } from '../../../api/key';
import { MAPI_OLD_DELETE_ANNOTATION } from '../../machine-api/api/names';
import { isDeleting, type Named } from '../../../api/object';
import type { WriteClient } from '../../../api/write-client';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { source } from '../wording';
import type { Group } from './group';
import { getScale, setSize, takeError } from './resize';

// The provider's DeleteNodes, as states that both the scan and a node deletion include.

/** One call of DeleteNodes. */
export interface Removal {
  group: Group;
  /** The Machines still to go, by name. */
  machines: string[];
  /** Why they go, as a clause about one Machine. */
  reason: string;
  /** Other objects that it concerns. */
  about: Key[];
  error?: string;
}

interface Removing {
  memory: { providerLocked?: boolean };
  removal?: Removal;
}

/** As long as one removal holds the lock: three calls. */
const LOCK_POLL_MS = 6;

const SOURCE = source('cloudprovider/clusterapi/clusterapi_nodegroup.go', 'DeleteNodes');

const MARKED: Rule<{ machine: string; reason: string }> = {
  id: 'autoscaler/machine-marked',
  effect: 'acts',
  source: SOURCE,
  evidence: 'ran',
  say: ({ machine, reason }) => `${machine} ${reason}, so it marks that Machine for deletion.`,
};

const LOWERED: Rule<{ group: string; machine: string; reason: string }> = {
  id: 'autoscaler/size-lowered',
  effect: 'acts',
  source: SOURCE,
  evidence: 'ran',
  say: ({ group, machine, reason }) => `It lowers the replicas of ${group} by one, because ${machine} ${reason}.`,
};

const UNMARKED: Rule<{ machine: string; error: string }> = {
  id: 'autoscaler/machine-unmarked',
  effect: 'reports',
  source: SOURCE,
  evidence: 'read',
  say: ({ machine, error }) => `Lowering the replicas failed (${error}), so it takes the mark off ${machine}.`,
};

export function machineKey({ machineKind, object }: Group, name: string): Key {
  return keyFor(machineKind, object.metadata.namespace, name);
}

function current({ removal }: Removing): Removal & { machine: string; keys: Key[] } {
  const { group, machines, about } = required(removal);
  const machine = required(machines[0]);
  return { ...required(removal), machine, keys: [machineKey(group, machine), group.key, ...about] };
}

function named({ object }: Group, name: string): Named {
  return { metadata: { namespace: object.metadata.namespace, name } };
}

function mark(client: WriteClient, group: Group, machine: string, value: string | null): void {
  const annotations = { [`${group.kind.group}/delete-machine`]: value, [MAPI_OLD_DELETE_ANNOTATION]: value };
  client.on(MAIN_SERVER).patch(group.machineKind, named(group, machine), { metadata: { annotations } });
}

export const deleteNodesGuards = {
  providerLocked: ({ memory }: Removing): boolean => memory.providerLocked === true,
  machinesLeft: ({ removal }: Removing): boolean => Boolean(removal?.machines.length),
};

export const deleteNodesActions = {
  awaitLock: (_: Removing, reconcile: Reconcile): void => reconcile.sleep(LOCK_POLL_MS),
  lock: ({ memory }: Removing): void => void (memory.providerLocked = true),
  unlock: ({ memory }: Removing): void => void (memory.providerLocked = false),
  getScale: ({ removal }: Removing, reconcile: Reconcile): void => getScale(reconcile, required(removal).group),
  checkMinimum(work: Removing, reconcile: Reconcile): void {
    const removal = required(work.removal);
    const { group, machines } = removal;
    const { id, target, min, machineKind, object } = group;
    if (target <= min) return reconcile.fail('min size reached, nodes will not be deleted');
    if (target - machines.length < min)
      return reconcile.fail(
        `unable to delete ${machines.length} machines in "${id}", machine replicas are ${target}, minSize is ${min}`,
      );
    const cache = reconcile.viewOf(MAIN_SERVER);
    removal.machines = machines.filter((name) => {
      const machine = cache.get(machineKind, object.metadata.namespace, name);
      return !machine || !isDeleting(machine);
    });
  },
  markMachine(work: Removing, reconcile: Reconcile): void {
    const { group, machine, reason, keys } = current(work);
    const { now } = reconcile;
    reconcile.note(MARKED, { machine, reason }, { about: keys });
    reconcile.write((client) => mark(client, group, machine, now));
  },
  lowerSize(work: Removing, reconcile: Reconcile): void {
    const { group, machine, reason, keys } = current(work);
    reconcile.note(LOWERED, { group: group.name, machine, reason }, { about: keys });
    setSize(reconcile, group, group.target - 1);
  },
  takeNextMachine({ removal }: Removing): void {
    removal?.machines.shift();
  },
  unmarkMachine(work: Removing, reconcile: Reconcile): void {
    const { group, machine, keys } = current(work);
    const error = (required(work.removal).error = takeError(reconcile) ?? '');
    reconcile.note(UNMARKED, { machine, error }, { about: keys });
    reconcile.write((client) => mark(client, group, machine, null));
  },
};

const toRemoved = { actions: 'unlock', target: 'removed' } as const;
const toFailed = { actions: 'unlock', target: 'removalFailed' } as const;
const whileMachinesLeft = [{ guard: 'machinesLeft', target: 'markMachineForDeletion' }, toRemoved] as const;

/** Enter at `checkMinimum`. It ends in a sibling `removed`, or in `removalFailed` with the error in the removal or the reconcile. */
export const deleteNodesStates = {
  checkMinimum: {
    description: 'Checks the live size against the minimum',
    initial: 'tryLock',
    states: {
      tryLock: {
        description: "Tries the provider's lock, which lets one removal run at a time",
        always: [
          { guard: 'providerLocked', target: 'awaitLock' },
          { actions: 'lock', target: 'getScale' },
        ],
      },
      awaitLock: { description: 'Waits for another removal to end', entry: 'awaitLock', on: { ok: 'tryLock' } },
      getScale: { description: 'Reads the replicas from the server', entry: 'getScale', on: { ok: 'compareSize' } },
      compareSize: { description: 'Refuses to go below the minimum', entry: 'checkMinimum' },
    },
    on: { ok: whileMachinesLeft, failed: toFailed },
  },
  markMachineForDeletion: {
    description: 'Marks one Machine for deletion',
    entry: 'markMachine',
    on: { ok: 'setSize', failed: toFailed },
  },
  setSize: {
    description: 'Lowers the replicas by one',
    entry: 'lowerSize',
    on: { ok: 'nextMachine', failed: 'unmarkMachineForDeletion' },
  },
  nextMachine: { description: 'Moves on to the next Machine', entry: 'takeNextMachine', always: whileMachinesLeft },
  unmarkMachineForDeletion: {
    description: 'Takes the mark off again',
    entry: 'unmarkMachine',
    on: { ok: toFailed, failed: toFailed },
  },
} as const;
