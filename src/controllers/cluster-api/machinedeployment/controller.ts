import { DEPLOYMENT_FINALIZER } from '../api/names';
import { CapiMachineSets, MachineDeployments } from '../api/kinds';
import { defineController, watchOwned } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { watchOrphans } from '../common/members';
import { open, watchPausing } from '../common/opening';
import { chart } from './chart';
import { limitsOf } from './counts';
import type { Work } from './work';

export default defineController<Work>({
  name: 'capi-machinedeployment',
  title: 'MachineDeployment controller',
  about: 'Rolls out a new template by growing a new MachineSet and shrinking the old ones.',
  chart,
  reconciles: MachineDeployments,
  restMs: ({ restMs }) => restMs,
  watches: [
    watchOwned(CapiMachineSets, MachineDeployments),
    watchOrphans(CapiMachineSets, MachineDeployments),
    watchPausing(MachineDeployments),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const deployment = reconcile.own(MachineDeployments);
    if (!deployment) return undefined;
    return open(deployment, reconcile, DEPLOYMENT_FINALIZER, deployment.spec.clusterName, {
      claimed: [],
      limits: limitsOf(deployment),
      snapshot: [],
      latest: new Map(),
      oldSets: [],
      budget: 0,
      orphans: [],
      unlabelled: [],
      changes: [],
      toDelete: [],
    });
  },
});
