import { CapiMachines, Clusters } from '../api/kinds';
import { CapiHealthChecks } from '../api/health-check';
import { limitOf } from '../../health/limit';
import { clearTimeouts } from '../../health/survey';
import { watchTargets } from '../../health/watches';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { watchPausing } from '../common/opening';
import { SECOND } from '../../../engine/duration';
import { rateLimitMs } from '../common/release';
import { healthChecksAreSlowed } from '../switches';
import { chart } from './chart';
import type { Work } from './work';

function restOf(reconcile: Reconcile): number {
  const limitMs = rateLimitMs(reconcile);
  return limitMs > 0 && reconcile.switchValue(healthChecksAreSlowed) ? 15 * SECOND : limitMs;
}

export default defineController<Work>({
  name: 'capi-healthcheck',
  title: 'MachineHealthCheck controller (Cluster API)',
  about: 'Marks Machines that stay unhealthy for too long, for their MachineSet to replace, unless too many are.',
  chart,
  reconciles: CapiHealthChecks,
  restMs: ({ restMs }) => restMs,
  watches: [...watchTargets(CapiHealthChecks, CapiMachines), watchPausing(CapiHealthChecks)],
  begin(reconcile: Reconcile): Work | undefined {
    const check = reconcile.own(CapiHealthChecks);
    if (!check) return void clearTimeouts(reconcile);
    const { clusterName } = check.spec;
    return {
      check,
      clusterName,
      cluster: reconcile.view.get(Clusters, reconcile.namespace, clusterName),
      machineKind: CapiMachines,
      targets: [],
      pending: [],
      limit: limitOf(0, 0),
      restMs: restOf(reconcile),
    };
  },
});
