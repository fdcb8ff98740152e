import type { Client } from '../../../api/client';
import { keyFor, MAIN_SERVER, type Key } from '../../../api/key';
import { MAPI_OLD_DELETE_ANNOTATION } from '../../../api/machine-api/names';
import { isDeleting, type Named } from '../../../api/object';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { source } from '../wording';
import type { Group } from './group';
import { liveReplicas, refusal, resize, takeError } from './resize';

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
  removal?: Removal;
}

const SOURCE = source('cloudprovider/clusterapi/clusterapi_nodegroup.go', 'DeleteNodes');

const MARKED: Rule<{ machine: string; reason: string }> = {
  id: 'autoscaler/machine-marked',
  effect: 'acts',
  source: SOURCE,
  evidence: 'ran',
  say: ({ machine, reason }): string => `${machine} ${reason}, so it marks that Machine for deletion.`,
};

const LOWERED: Rule<{ group: string; machine: string; reason: string }> = {
  id: 'autoscaler/size-lowered',
  effect: 'acts',
  source: SOURCE,
  evidence: 'ran',
  say: ({ group, machine, reason }): string =>
    `It lowers the replicas of ${group} by one, because ${machine} ${reason}.`,
};

const UNMARKED: Rule<{ machine: string; error: string }> = {
  id: 'autoscaler/machine-unmarked',
  effect: 'reports',
  source: SOURCE,
  evidence: 'read',
  say: ({ machine, error }): string => `Lowering the replicas failed (${error}), so it takes the mark off ${machine}.`,
};

export function machineKey({ machineKind, object }: Group, name: string): Key {
  return keyFor(machineKind, object.metadata.namespace, name);
}

function current({ removal }: Removing): Removal & { machine: string; keys: Key[] } {
  const { group, machines, about } = removal as Removal;
  const machine = machines[0] as string;
  return { ...(removal as Removal), machine, keys: [machineKey(group, machine), group.key, ...about] };
}

function named({ object }: Group, name: string): Named {
  return { metadata: { namespace: object.metadata.namespace, name } };
}

function mark(client: Client, group: Group, machine: string, value: string | null): void {
  const annotations = { [`${group.kind.group}/delete-machine`]: value, [MAPI_OLD_DELETE_ANNOTATION]: value };
  client.on(MAIN_SERVER).patch(group.machineKind, named(group, machine), { metadata: { annotations } });
}

export const deleteNodesGuards = {
  machinesLeft: ({ removal }: Removing): boolean => Boolean(removal?.machines.length),
};

export const deleteNodesActions = {
  checkMinimum(work: Removing, reconcile: Reconcile): void {
    const removal = work.removal as Removal;
    const { group, machines } = removal;
    const check = (caller: Client): string[] => {
      const client = caller.on(MAIN_SERVER);
      const replicas = liveReplicas(client, group);
      if (replicas <= group.min) throw refusal('min size reached, nodes will not be deleted');
      if (replicas - machines.length < group.min)
        throw refusal(
          `unable to delete ${machines.length} machines in "${group.id}", machine replicas are ${replicas}, minSize is ${group.min}`,
        );
      return machines.filter((name): boolean => !isDeleting(client.get(group.machineKind, named(group, name))));
    };
    reconcile.read(check, (standing): void => void (removal.machines = standing));
  },
  markMachine(work: Removing, reconcile: Reconcile): void {
    const { group, machine, reason, keys } = current(work);
    const { now } = reconcile;
    reconcile.note(MARKED, { machine, reason }, { about: keys });
    reconcile.write((client): void => mark(client, group, machine, now));
  },
  lowerSize(work: Removing, reconcile: Reconcile): void {
    const { group, machine, reason, keys } = current(work);
    reconcile.note(LOWERED, { group: group.name, machine, reason }, { about: keys });
    resize(reconcile, group, -1);
  },
  takeNextMachine({ removal }: Removing): void {
    removal?.machines.shift();
  },
  unmarkMachine(work: Removing, reconcile: Reconcile): void {
    const { group, machine, keys } = current(work);
    const error = ((work.removal as Removal).error = takeError(reconcile) ?? '');
    reconcile.note(UNMARKED, { machine, error }, { about: keys });
    reconcile.write((client): void => mark(client, group, machine, null));
  },
};

const whileMachinesLeft = [{ guard: 'machinesLeft', target: 'markMachineForDeletion' }, { target: 'removed' }] as const;

/** Enter at `checkMinimum`. It ends in a sibling `removed`, or in `removalFailed` with the error in the removal or the reconcile. */
export const deleteNodesStates = {
  checkMinimum: {
    description: 'Checks the live size against the minimum',
    entry: 'checkMinimum',
    on: { ok: whileMachinesLeft, failed: 'removalFailed' },
  },
  markMachineForDeletion: {
    description: 'Marks one Machine for deletion',
    entry: 'markMachine',
    on: { ok: 'setSize', failed: 'removalFailed' },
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
    on: { ok: 'removalFailed', failed: 'removalFailed' },
  },
} as const;
