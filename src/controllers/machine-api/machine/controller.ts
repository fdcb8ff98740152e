import { MapiMachines } from '../../../api/kinds/machine-api';
import { Nodes, readiness } from '../../../api/kinds/node';
import type { MapiMachine } from '../../../api/machine-api/types';
import type { PassRecord } from '../../../api/object';
import { defineController } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { noticeDifferences } from '../notices';
import { RESYNC_MS } from '../upstream';
import { chart } from './chart';
import { launchRequest } from './providers';
import type { Work } from './work';

/** The last pass over each stored version of a Machine. */
function lastPasses(): WeakMap<MapiMachine, PassRecord> {
  return new WeakMap();
}

/**
 * A resync exists to notice what happened in the cloud. A Ready Node shows that the instance runs, or stopped
 * too recently to tell, in which case the Node's change will wake the Machine within 40 seconds.
 */
function resyncIsIdle(machine: MapiMachine, pass: Pass): boolean {
  const { status } = machine;
  if (pass.record.trigger !== 'resync' || status?.phase !== 'Running' || !status.nodeRef) return false;
  // While a resync waits in the queue, it also stands for any change or retry that came after it.
  const last = pass.memory(lastPasses).get(machine);
  if (!last || last.error) return false;
  return readiness(pass.nodeView.get(Nodes, undefined, status.nodeRef.name)) === 'True';
}

export default defineController<Work>({
  name: 'mapi-machine',
  title: 'Machine API Machine controller',
  about: 'Launches an instance for each Machine, reports its phase, and terminates it after the drain.',
  chart,
  reconciles: MapiMachines,
  resyncMs: RESYNC_MS,
  begin(pass: Pass): Work | undefined {
    const object = pass.own(MapiMachines);
    if (!object || resyncIsIdle(object, pass)) return undefined;
    pass.memory(lastPasses).set(object, pass.record);
    noticeDifferences(object, object.spec, pass);
    return { object, request: launchRequest(object, pass.installation.platform, pass.nodeServer) };
  },
});
