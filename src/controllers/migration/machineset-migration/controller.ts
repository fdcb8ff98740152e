import { SET_KINDS } from '../api/mirrors';
import { defineController } from '../../../runtime/controller';
import { authorityChart } from '../handover/authority';
import { beginMigration, capiWatches } from '../handover/begin';
import { migrationChart } from '../handover/chart';
import type { Work } from '../handover/steps';
import { watchCounterpart } from '../pair';

const title = 'MachineSet migration controller';

export default defineController<Work>({
  name: 'machineset-migration',
  title,
  about: 'Hands a MachineSet from one API to the other, once the old one has paused. Its Machines do not move.',
  chart: migrationChart('machineset-migration', title, false),
  companions: [authorityChart],
  runsIn: ({ migration }) => migration,
  reconciles: SET_KINDS.mapi,
  watches: capiWatches(watchCounterpart(SET_KINDS.capi, SET_KINDS)),
  begin: (reconcile) => beginMigration(SET_KINDS, reconcile),
});
