import { MapiMachines } from '../api/kinds';
import type { Key } from '../../../api/key';
import { Nodes, readiness } from '../../../api/kinds/node';
import type { MapiMachine } from '../api/types';
import type { ReconcileRecord } from '../../../api/object';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { noticeDifferences } from '../notices';
import { RESYNC_MS } from '../upstream';
import { chart } from './chart';
import { phaseChart } from './phase';
import { launchRequest } from './request';
import type { Work } from './work';

/** Each Machine's last reconcile, and the version that it read. */
function lastReconciles(): Map<Key, { read: MapiMachine; record: ReconcileRecord }> {
  return new Map();
}

/**
 * A resync exists to notice what happened in the cloud. A Ready Node shows that the instance runs, or stopped
 * too recently to tell, in which case the Node's change will wake the Machine within a minute.
 */
function resyncIsIdle(machine: MapiMachine, reconcile: Reconcile): boolean {
  const { status } = machine;
  if (reconcile.record.trigger !== 'resync' || status?.phase !== 'Running' || !status.nodeRef) return false;
  // While a resync waits in the queue, it also stands for any change or retry that came after it.
  const last = reconcile.memory(lastReconciles).get(reconcile.key);
  if (last?.read !== machine || last.record.error) return false;
  return readiness(reconcile.nodeView.get(Nodes, undefined, status.nodeRef.name)) === 'True';
}

export default defineController<Work>({
  name: 'mapi-machine',
  title: 'Machine API Machine controller',
  about: 'Launches an instance for each Machine, reports its phase, and terminates it after the drain.',
  chart,
  companions: [phaseChart],
  reconciles: MapiMachines,
  resyncMs: RESYNC_MS,
  begin(reconcile: Reconcile): Work | undefined {
    const object = reconcile.own(MapiMachines);
    if (!object || resyncIsIdle(object, reconcile)) return undefined;
    reconcile.memory(lastReconciles).set(reconcile.key, { read: object, record: reconcile.record });
    noticeDifferences(object, object.spec, reconcile);
    return { object, request: launchRequest(object, reconcile.installation, reconcile.nodeServer) };
  },
});
