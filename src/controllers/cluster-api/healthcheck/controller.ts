import { CapiMachines } from '../api/kinds';
import { CapiHealthChecks } from '../api/health-check';
import { limitOf } from '../../health/limit';
import { clearTimeouts } from '../../health/survey';
import { watchTargets } from '../../health/watches';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { watchPausing } from '../common/opening';
import { chart } from './chart';
import type { Work } from './steps';

export default defineController<Work>({
  name: 'capi-healthcheck',
  title: 'MachineHealthCheck controller (Cluster API)',
  about: 'Marks Machines that stay unhealthy for too long, for their MachineSet to replace, unless too many are.',
  chart,
  reconciles: CapiHealthChecks,
  watches: [...watchTargets(CapiHealthChecks, CapiMachines), watchPausing(CapiHealthChecks)],
  begin(reconcile: Reconcile): Work | undefined {
    const check = reconcile.own(CapiHealthChecks);
    if (!check) clearTimeouts(reconcile);
    return check && { check, machineKind: CapiMachines, targets: [], limit: limitOf(0, 0), changes: [] };
  },
});
