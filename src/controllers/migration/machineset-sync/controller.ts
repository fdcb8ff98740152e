import { AWSMachineTemplates } from '../../cluster-api/api/infrastructure';
import { MAPI_SET_LABEL } from '../../machine-api/api/names';
import { SET_KINDS } from '../api/mirrors';
import { labelOf } from '../../../api/object';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { readPair, watchCounterpart } from '../pair';
import { startWork } from '../sync/work';
import { chart } from './chart';
import type { Work } from './convert';

export default defineController<Work>({
  name: 'machineset-sync',
  title: 'MachineSet sync controller',
  about: 'Keeps the mirror of each MachineSet equal to the authoritative one, and passes most deletions on.',
  chart,
  sharesCacheWith: 'machineset-migration',
  runsIn: ({ migration }) => migration,
  reconciles: SET_KINDS.mapi,
  watches: [
    watchCounterpart(SET_KINDS.capi, SET_KINDS),
    watchCounterpart(AWSMachineTemplates, SET_KINDS, (template) => labelOf(template, MAPI_SET_LABEL)),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const pair = readPair(SET_KINDS, reconcile);
    // A Cluster API set never gets a mirror on its own.
    return pair.mapi && { ...startWork(pair), mapi: pair.mapi, handled: new Set() };
  },
});
