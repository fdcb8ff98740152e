import { MapiMachines } from '../api/kinds';
import { isDeleting } from '../../../api/object';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import type { Work } from './steps';

export default defineController<Work>({
  name: 'mapi-reaper',
  title: 'Failed-Machine reaper',
  about: 'Deletes a Failed Machine, so that its set replaces it.',
  chart,
  reconciles: MapiMachines,
  begin(reconcile: Reconcile): Work | undefined {
    const machine = reconcile.own(MapiMachines);
    return machine?.status?.phase === 'Failed' && !isDeleting(machine) ? { machine } : undefined;
  },
});
