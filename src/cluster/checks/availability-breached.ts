import type { Machine, MachineSet } from '../../api/cluster-api/types';
import { conditionOf, type Condition } from '../../api/conditions';
import { keyOf } from '../../api/key';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../api/kinds/cluster-api';
import { byProviderId, Nodes } from '../../api/kinds/node';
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

/** How many working Machines a write can take from a deployment, at most. A Node that only fails takes none. */
function mostLostBy({ kind, verb, previous, object }: Write): number {
  if (kind === Nodes.id) return verb === 'delete' ? 1 : 0;
  if (!previous || (kind !== CapiMachines.id && kind !== CapiMachineSets.id)) return 0;
  const leaves = verb === 'delete' || controllerOf(previous)?.uid !== controllerOf(object)?.uid;
  if (kind === CapiMachineSets.id) return leaves ? Infinity : 0;
  return !isDeleting(previous) && (leaves || isDeleting(object)) ? 1 : 0;
}

const check: Check = {
  name: 'availability-breached',
  about: 'A scale-down deletes a working Machine, and leaves its deployment fewer than replicas less maxUnavailable.',
  watch(world, report): void {
    const { api, settings } = world;
    /** By a set's uid: when its latest scale-down was decided. */
    const decidedAtMs = new Map<string | undefined, number>();
    const readyOf = ({ metadata, spec }: Machine): Condition | undefined => {
      // Not by nodeRef, which is written only after the conditions that let a rollout go on.
      const [node] = api.view(api.nodeServerOf(metadata.namespace)).lookup(Nodes, byProviderId, spec?.providerID ?? '');
      return conditionOf(node?.status?.conditions, 'Ready');
    };
    // A Node that fails once the decision is taken is not the scale-down's doing.
    const workedAt = (machine: Machine, atMs: number): boolean => {
      const { status, lastTransitionTime = '' } = readyOf(machine) ?? {};
      return status === 'True' || Date.parse(lastTransitionTime) - settings.epochMs >= atMs - NEWS_MS;
    };
    // A lower bound from the last count, so that a large scale-down does not count again for each Machine.
    let counted = { deployment: '', sinceMs: 0, atLeast: 0 };
    api.onWrite((write): void => {
      counted.atLeast -= mostLostBy(write);
      const { object, pass, atMs } = write;
      if (shrinksSet(write)) decidedAtMs.set(object.metadata.uid, pass?.startMs ?? atMs);
      const deployment = write.note?.rule.id === SURPLUS_DELETED.id ? deploymentTouched(world, write) : undefined;
      if (!deployment || readyOf(object as Machine)?.status !== 'True') return;
      const { floor } = limitsOf(deployment);
      const sinceMs = decidedAtMs.get(controllerOf(object)?.uid) ?? atMs;
      const key = keyOf(MachineDeployments, deployment);
      if (counted.deployment === key && counted.sinceMs === sinceMs && counted.atLeast >= floor) return;
      const working = count(
        machinesOf(api.view(), deployment),
        (machine): boolean => !isDeleting(machine) && workedAt(machine, sinceMs),
      );
      counted = { deployment: key, sinceMs, atLeast: working };
      if (working >= floor) return;
      const message = `Deleting ${write.object.metadata.name} leaves MachineDeployment ${deployment.metadata.name} with ${working} available, and it needs ${floor}.`;
      report(message, key);
    });
  },
};

export default check;
