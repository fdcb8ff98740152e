import type { Machine } from '../../api/cluster-api/types';
import { keyOf } from '../../api/key';
import { MachineDeployments } from '../../api/kinds/cluster-api';
import { Nodes, readiness } from '../../api/kinds/node';
import { isDeleting } from '../../api/object';
import { limitsOf } from '../../controllers/cluster-api/machinedeployment/counts';
import { SURPLUS_DELETED } from '../../controllers/cluster-api/machineset/rules';
import { count } from '../../engine/order';
import type { Check } from '../check';
import { deploymentTouched, machinesOf } from '../deployment-watch';

const check: Check = {
  name: 'availability-breached',
  about: 'A scale-down deletes a working Machine, and leaves its deployment fewer than replicas less maxUnavailable.',
  watch(world, report): void {
    const { api } = world;
    const hasReadyNode = ({ metadata, status }: Machine): boolean =>
      readiness(api.view(api.nodeServerOf(metadata.namespace)).get(Nodes, undefined, status?.nodeRef?.name ?? '')) ===
      'True';
    world.api.onWrite((write): void => {
      const deployment = write.note?.rule.id === SURPLUS_DELETED.id ? deploymentTouched(world, write) : undefined;
      if (!deployment || !hasReadyNode(write.object as Machine)) return;
      const { floor } = limitsOf(deployment);
      const working = count(
        machinesOf(api.view(), deployment),
        (machine): boolean => !isDeleting(machine) && hasReadyNode(machine),
      );
      if (working >= floor) return;
      const message = `Deleting ${write.object.metadata.name} leaves MachineDeployment ${deployment.metadata.name} with ${working} available, and it needs ${floor}.`;
      report(message, keyOf(MachineDeployments, deployment));
    });
  },
};

export default check;
