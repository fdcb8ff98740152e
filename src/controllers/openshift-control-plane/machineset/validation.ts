import { count } from '../../../engine/order';
import { listed } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { controlPlaneNodesIn } from '../api/masters';
import { DEGRADED, INACTIVE } from './rules';
import { isPending, isUpdated, needsReplacement, type Master, type Slot } from './survey';
import { desiredOf, isOnDelete, keysOf, mastersOf, type Work } from './work';

function unmanagedNodes(work: Work, { view }: Reconcile): string[] {
  const managed = new Set(mastersOf(work).map(({ machine }) => machine.status?.nodeRef?.name));
  return controlPlaneNodesIn(view).filter((name) => !managed.has(name));
}

/** A deleting master counts too, so replacing an up-to-date one degrades the set until it has gone. */
function excessIn({ masters }: Slot): number {
  return count(masters, isUpdated) - 1;
}

function failedReplacements({ slots }: Work): Master[] {
  return slots
    .filter(({ masters }) => masters.some(needsReplacement))
    .flatMap(({ masters }) => masters.filter((master) => isPending(master) && master.machine.status?.errorMessage));
}

function degrade(work: Work, reconcile: Reconcile, reason: string, message: string, remedy: string): void {
  work.degraded = { reason, message };
  reconcile.note(DEGRADED, { reason, message, remedy });
}

export const guards = {
  noneReady: ({ slots }: Work): boolean =>
    slots.every(({ masters }) => masters.length > 0 && !masters.some(({ ready }) => ready)),
  nodeUnmanaged: (work: Work, reconcile: Reconcile): boolean => unmanagedNodes(work, reconcile).length > 0,
  tooManyIndexes: (work: Work): boolean => work.slots.length > desiredOf(work),
  twoUpdatedUnderOnDelete: (work: Work): boolean => isOnDelete(work) && work.slots.some((slot) => excessIn(slot) > 0),
  replacementFailed: (work: Work): boolean => failedReplacements(work).length > 0,
  inactive: ({ set }: Work): boolean => set.spec.state !== 'Active',
};

export const actions = {
  noReadyMachines(work: Work, reconcile: Reconcile): void {
    const remedy = 'It goes on once a master is ready.';
    degrade(work, reconcile, 'NoReadyMachines', 'No ready control plane machines found', remedy);
  },
  unmanagedNodes(work: Work, reconcile: Reconcile): void {
    const names = unmanagedNodes(work, reconcile);
    const remedy = `It goes on once each control-plane Node has a Machine, which is not so of ${listed(names, 'Nodes')}.`;
    degrade(work, reconcile, 'UnmanagedNodes', `Found ${names.length} unmanaged node(s)`, remedy);
  },
  excessIndexes(work: Work, reconcile: Reconcile): void {
    const message = `Observed ${work.slots.length - desiredOf(work)} index(es) in excess`;
    degrade(work, reconcile, 'ExcessIndexes', message, 'Delete the masters of an index.');
  },
  excessUpdatedReplicas(work: Work, reconcile: Reconcile): void {
    for (const slot of work.slots.filter((one) => excessIn(one) > 0).slice(0, 1)) {
      const message = `Observed ${excessIn(slot)} updated machine(s) in excess for index ${slot.index}`;
      const remedy = slot.masters.some(({ deleting }) => deleting)
        ? 'It goes on once the deleted master of that index is gone.'
        : 'Delete all but one master of that index.';
      degrade(work, reconcile, 'ExcessUpdatedReplicas', message, remedy);
    }
  },
  failedReplacement(work: Work, reconcile: Reconcile): void {
    const names = failedReplacements(work).map(({ name }) => name);
    const message = `Observed ${names.length} replacement machine(s) in error state`;
    degrade(work, reconcile, 'FailedReplacement', message, `Mend the cause, and delete ${listed(names, 'Machines')}.`);
  },
  stayInactive(work: Work, reconcile: Reconcile): void {
    reconcile.note(INACTIVE, {}, { about: keysOf(mastersOf(work).filter(needsReplacement)) });
  },
};
