import { AWSMachines } from '../../cluster-api/api/infrastructure';
import { MACHINE_KINDS } from '../api/mirrors';
import { RESYNC_MS } from '../../machine-api/upstream';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { machineOfInfra, readPair, watchCounterpart } from '../pair';
import { startWork } from '../sync/work';
import { chart } from './chart';
import type { Work } from './convert';

export default defineController<Work>({
  name: 'machine-sync',
  title: 'Machine sync controller',
  about: 'Keeps the mirror of each Machine equal to the authoritative one, and passes every deletion on.',
  chart,
  sharesCacheWith: 'machine-migration',
  runsIn: ({ migration }) => migration,
  reconciles: MACHINE_KINDS.mapi,
  watches: [
    watchCounterpart(MACHINE_KINDS.capi, MACHINE_KINDS),
    watchCounterpart(AWSMachines, MACHINE_KINDS, machineOfInfra),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const pair = readPair(MACHINE_KINDS, reconcile);
    // It does not watch sets, so only the resync notices that a Machine's set has gained a namesake.
    if (pair.capi && !pair.mapi) reconcile.pollAfter(RESYNC_MS);
    return pair.mapi || pair.capi ? startWork(pair) : undefined;
  },
});
