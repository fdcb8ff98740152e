import type { MachineDeployment } from '../../api/cluster-api/types';
import { MachineDeployments } from '../../api/kinds/cluster-api';
import type { KubeObject } from '../../api/object';
import { plural } from '../../engine/rule';
import type { Check } from '../check';
import { oldMachinesOf } from '../deployment-watch';
import { belongsToPool, watchPoolCompletion } from '../pool-completion';

/** The usual test on the v1beta1 counters. */
function readsComplete(object: KubeObject | undefined): boolean {
  if (!object) return false;
  const { metadata, spec, status } = object as MachineDeployment;
  const { updatedReplicas, availableReplicas } = status?.deprecated?.v1beta1 ?? {};
  const observed = (status?.observedGeneration ?? 0) >= (metadata.generation ?? 0);
  return (
    observed &&
    [status?.replicas, updatedReplicas, availableReplicas].every((count): boolean => count === spec.replicas)
  );
}

const check: Check = {
  name: 'complete-too-early',
  about: 'A rollout is reported complete while an old Machine exists.',
  watch(world, report): void {
    watchPoolCompletion(world, report);
    world.api.onWrite(({ kind, key, object, previous }): void => {
      if (kind !== MachineDeployments.id || !readsComplete(object) || readsComplete(previous) || belongsToPool(object))
        return;
      const deployment = object as MachineDeployment;
      const old = oldMachinesOf(world, deployment).length;
      if (old === 0) return;
      const counts = Array(3).fill(deployment.spec.replicas).join('/');
      report(
        `MachineDeployment ${object.metadata.name} reads as complete (${counts}) with ${plural(old, 'old Machine')} still there.`,
        key,
      );
    });
  },
};

export default check;
