import { keyOf, type Key } from '../../../api/key';
import { CapiMachines, Clusters } from '../api/kinds';
import { CapiHealthChecks } from '../api/health-check';
import { limitOf } from '../../health/limit';
import { clearTimeouts } from '../../health/survey';
import { watchTargets } from '../../health/watches';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import type { Work } from './steps';

function checksOfCluster({ server, object: { metadata } }: WatchEvent, around: Surroundings): Key[] {
  return around
    .viewOf(server)
    .list(CapiHealthChecks, metadata.namespace)
    .filter(({ spec }) => spec.clusterName === metadata.name)
    .map((check) => keyOf(CapiHealthChecks, check, server));
}

export default defineController<Work>({
  name: 'capi-healthcheck',
  title: 'MachineHealthCheck controller (Cluster API)',
  about: 'Marks Machines that stay unhealthy for too long, for their MachineSet to replace, unless too many are.',
  chart,
  reconciles: CapiHealthChecks,
  watches: [...watchTargets(CapiHealthChecks, CapiMachines), watch(Clusters, checksOfCluster)],
  begin(reconcile: Reconcile): Work | undefined {
    const check = reconcile.own(CapiHealthChecks);
    if (!check) clearTimeouts(reconcile);
    return check && { check, machineKind: CapiMachines, targets: [], limit: limitOf(0, 0), changes: [] };
  },
});
