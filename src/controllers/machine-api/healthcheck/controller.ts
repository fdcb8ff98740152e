import { MapiHealthChecks } from '../api/health-check';
import { MapiMachines } from '../api/kinds';
import { limitOf } from '../../health/limit';
import { clearTimeouts } from '../../health/survey';
import { watchTargets } from '../../health/watches';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import type { Work } from './work';

export default defineController<Work>({
  name: 'mapi-healthcheck',
  title: 'MachineHealthCheck controller (Machine API)',
  about: 'Deletes Machines that stay unhealthy for too long, unless too many are.',
  chart,
  reconciles: MapiHealthChecks,
  watches: watchTargets(MapiHealthChecks, MapiMachines),
  begin(reconcile: Reconcile): Work | undefined {
    const check = reconcile.own(MapiHealthChecks);
    if (!check) clearTimeouts(reconcile);
    return (
      check && { check, machineKind: MapiMachines, targets: [], limit: limitOf(0, 0), unhealthy: [], obsolete: [] }
    );
  },
});
