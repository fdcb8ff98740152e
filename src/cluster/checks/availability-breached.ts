import type { Machine, MachineSet } from '../../api/cluster-api/types';
import { conditionOf, type Condition } from '../../api/conditions';
import { keyOf } from '../../api/key';
import { CapiMachineSets, MachineDeployments } from '../../api/kinds/cluster-api';
import { Nodes } from '../../api/kinds/node';
import { controllerOf, isDeleting, type Write } from '../../api/object';
import { limitsOf } from '../../controllers/cluster-api/machinedeployment/counts';
import { SURPLUS_DELETED } from '../../controllers/cluster-api/machineset/rules';
import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import type { Check } from '../check';
import { deploymentTouched, machinesOf } from '../deployment-watch';

/** How long news of a Node may take to reach a deployment. Its conditions are stamped in whole seconds. */
const NEWS_MS = 2 * SECOND;

function shrinksSet({ kind, previous, object }: Write): boolean {
  if (kind !== CapiMachineSets.id || !previous) return false;
  return ((object as MachineSet).spec.replicas ?? 0) < ((previous as MachineSet).spec.replicas ?? 0);
}

const check: Check = {
  name: 'availability-breached',
  about: 'A scale-down deletes a working Machine, and leaves its deployment fewer than replicas less maxUnavailable.',
  watch(world, report): void {
    const { api, settings } = world;
    /** By a set's uid: when its latest scale-down was decided. */
    const decidedAtMs = new Map<string | undefined, number>();
    const readyOf = ({ metadata, status }: Machine): Condition | undefined => {
      const node = api.view(api.nodeServerOf(metadata.namespace)).get(Nodes, undefined, status?.nodeRef?.name ?? '');
      return conditionOf(node?.status?.conditions, 'Ready');
    };
    // A Node that fails once the decision is taken is not the scale-down's doing.
    const workedAt = (machine: Machine, atMs: number): boolean => {
      const { status, lastTransitionTime = '' } = readyOf(machine) ?? {};
      return status === 'True' || Date.parse(lastTransitionTime) - settings.epochMs >= atMs - NEWS_MS;
    };
    api.onWrite((write): void => {
      const { object, pass, atMs } = write;
      if (shrinksSet(write)) decidedAtMs.set(object.metadata.uid, pass?.startMs ?? atMs);
      const deployment = write.note?.rule.id === SURPLUS_DELETED.id ? deploymentTouched(world, write) : undefined;
      if (!deployment || readyOf(object as Machine)?.status !== 'True') return;
      const { floor } = limitsOf(deployment);
      const sinceMs = decidedAtMs.get(controllerOf(object)?.uid) ?? atMs;
      const working = count(
        machinesOf(api.view(), deployment),
        (machine): boolean => !isDeleting(machine) && workedAt(machine, sinceMs),
      );
      if (working >= floor) return;
      const message = `Deleting ${write.object.metadata.name} leaves MachineDeployment ${deployment.metadata.name} with ${working} available, and it needs ${floor}.`;
      report(message, keyOf(MachineDeployments, deployment));
    });
  },
};

export default check;
