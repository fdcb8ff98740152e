import { isTrue } from '../../../api/conditions';
import { MapiMachines } from '../api/kinds';
import { isDeleting } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { RESYNC_MS } from '../upstream';
import { chart } from './chart';
import { ATTEMPT_MS, type Work } from './steps';

export default defineController<Work>({
  name: 'mapi-drain',
  title: 'Machine API drain controller',
  about: 'Cordons the Node of a deleted Machine and evicts its pods, one Machine at a time.',
  chart,
  reconciles: MapiMachines,
  resyncMs: RESYNC_MS,
  backoff: { baseMs: 5 * SECOND, maxMs: 1000 * SECOND },
  begin(reconcile: Reconcile): Work | undefined {
    const machine = reconcile.own(MapiMachines);
    if (!machine || !isDeleting(machine) || machine.status?.phase !== 'Deleting') return undefined;
    if (isTrue(machine.status.conditions, 'Drained')) return undefined;
    return { machine, deadlineMs: reconcile.clock.nowMs + ATTEMPT_MS, toEvict: [], stopping: 0, refusals: [] };
  },
});
