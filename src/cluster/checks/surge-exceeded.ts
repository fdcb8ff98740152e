import { keyOf } from '../../api/key';
import { MachineDeployments } from '../../api/kinds/cluster-api';
import { limitsOf } from '../../controllers/cluster-api/machinedeployment/counts';
import type { Check } from '../check';
import { countMachines, deploymentTouched, oldMachinesOf } from '../deployment-watch';

const check: Check = {
  name: 'surge-exceeded',
  about: 'A rollout creates a Machine that takes the total past replicas plus maxSurge.',
  watch(world, report): void {
    world.api.onWrite((write): void => {
      const deployment = write.verb === 'create' && write.pass ? deploymentTouched(world, write) : undefined;
      if (!deployment) return;
      const { wanted, surge } = limitsOf(deployment);
      const machines = countMachines(world.api.view(), deployment);
      if (machines <= wanted + surge || oldMachinesOf(world, deployment).length === 0) return;
      const message = `MachineDeployment ${deployment.metadata.name} has ${machines} Machines, past its ${wanted} replicas plus a surge of ${surge}.`;
      report(message, keyOf(MachineDeployments, deployment));
    });
  },
};

export default check;
