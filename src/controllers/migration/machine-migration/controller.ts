import { AWSMachines } from '../../cluster-api/api/infrastructure';
import { MACHINE_KINDS } from '../api/mirrors';
import { defineController } from '../../../runtime/controller';
import { authorityChart } from '../handover/authority';
import { beginMigration, capiWatches } from '../handover/begin';
import { migrationChart } from '../handover/chart';
import type { Work } from '../handover/steps';
import { machineOfInfra, watchCounterpart } from '../pair';

const title = 'Machine migration controller';

export default defineController<Work>({
  name: 'machine-migration',
  title,
  about: 'Hands a Machine, with its running instance, from one API to the other, once the old one has paused.',
  chart: migrationChart('machine-migration', title, true),
  companions: [authorityChart],
  runsIn: ({ migration }) => migration,
  reconciles: MACHINE_KINDS.mapi,
  watches: capiWatches(
    watchCounterpart(MACHINE_KINDS.capi, MACHINE_KINDS),
    watchCounterpart(AWSMachines, MACHINE_KINDS, machineOfInfra),
  ),
  begin: (reconcile) => beginMigration(MACHINE_KINDS, reconcile),
});
