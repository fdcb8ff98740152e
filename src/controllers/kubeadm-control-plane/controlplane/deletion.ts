import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { nameOf, withoutFinalizer } from '../../../api/object';
import { plural } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { CLUSTER_NAME_LABEL } from '../../cluster-api/api/names';
import type { Machine } from '../../cluster-api/api/types';
import { edit } from '../../cluster-api/common/closing';
import { listed } from '../../cluster-api/common/conditions';
import { deletionLiftsEveryHook } from '../switches';
import { DELETION_POLL_MS, hasHook } from './etcd';
import { AWAITS_MACHINES, AWAITS_WORKERS, DELETED_WITH_PLANE, RELEASED } from './rules';
import { goingOf, isLeaving, keysOf, type Work } from './work';

// Cluster API v1.12.11, controller.go, reconcileDelete.

function workersOf({ clusterName = '', replicas }: Work, { view, namespace }: Reconcile): Machine[] {
  return view
    .select(CapiMachines, namespace, { matchLabels: { [CLUSTER_NAME_LABEL]: clusterName } })
    .filter((machine) => !replicas.some(({ name }) => name === nameOf(machine)));
}

export const deletionGuards = {
  hasNoMachines: ({ replicas }: Work): boolean => replicas.length === 0,
  workersRemain: (work: Work, reconcile: Reconcile): boolean => workersOf(work, reconcile).length > 0,
  moreToDelete: ({ toDelete }: Work): boolean => toDelete.length > 0,
};

export const deletionActions = {
  findRemaining(work: Work, reconcile: Reconcile): void {
    work.toDelete = work.replicas.filter(
      (replica) => !isLeaving(replica) || (hasHook(replica) && reconcile.switchValue(deletionLiftsEveryHook)),
    );
  },
  takeNextToDelete(work: Work): void {
    work.going = work.toDelete.shift();
  },
  deleteWithPlane(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    if (isLeaving(going)) return;
    reconcile.note(DELETED_WITH_PLANE, { plane: reconcile.name, machine: going.name }, { about: keysOf(going) });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(CapiMachines, going.machine)));
  },
  awaitWorkers(work: Work, reconcile: Reconcile): void {
    const workers = workersOf(work, reconcile);
    const message = `KubeadmControlPlane deletion blocked because following objects still exist:\n* Machines: ${listed(workers.map(nameOf), 5)}`;
    work.stage = { reason: 'WaitingForWorkersDeletion', message };
    const because = workers.slice(0, 3).map((machine) => keyOf(CapiMachines, machine));
    reconcile.note(AWAITS_WORKERS, { plane: reconcile.name, workers: workers.length, because });
    reconcile.pollAfter(DELETION_POLL_MS);
  },
  awaitMachines(work: Work, reconcile: Reconcile): void {
    const machines = work.replicas.length;
    work.stage = { reason: 'WaitingForMachineDeletion', message: `Deleting ${plural(machines, 'Machine')}` };
    reconcile.note(AWAITS_MACHINES, { plane: reconcile.name, machines });
  },
  release(work: Work, reconcile: Reconcile): void {
    work.stage = { reason: 'DeletionCompleted', message: 'Deletion completed' };
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: RELEASED, facts: { plane: reconcile.name } };
  },
};
