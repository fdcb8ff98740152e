import { autoscalerContainer } from '../../autoscaler/api/deployment';
import { keyFor, type Key } from '../../../api/key';
import { Deployments, Pods, ReplicaSets, type Pod } from '../../../api/kinds/workloads';
import { byCreation, controllerOf } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { claimsOf, watchClaims } from '../workload/claims';
import { watchDependents } from '../workload/expectations';
import { chart } from './chart';
import { hasTemplateOf } from './revisions';
import type { Work } from './rollout';

/** A Recreate Deployment waits for its last terminating pod, which no ReplicaSet counts. */
function recreatingOwner({ verb, server, object: pod }: WatchEvent<Pod>, around: Surroundings): Key[] {
  if (verb !== 'delete') return [];
  const { namespace } = pod.metadata;
  const view = around.viewOf(server);
  const set = view.get(ReplicaSets, namespace, controllerOf(pod)?.name ?? '');
  const name = (set && controllerOf(set)?.name) ?? '';
  const recreates = view.get(Deployments, namespace, name)?.spec.strategy?.type === 'Recreate';
  return recreates ? [keyFor(Deployments, namespace, name, server)] : [];
}

export default defineController<Work>({
  name: 'deployment',
  title: 'Deployment controller',
  about: 'Gives each pod template of a Deployment a ReplicaSet, and moves pods from the old ones to the new.',
  chart,
  reconciles: Deployments,
  watches: [
    watchDependents(ReplicaSets, Deployments),
    watchClaims(ReplicaSets, Deployments),
    watch(Pods, recreatingOwner),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const deployment = reconcile.own(Deployments);
    // There are no system pods: an autoscaler's Deployment is run by the simulated autoscaler itself.
    if (!deployment || autoscalerContainer(deployment)) return undefined;
    const sets = reconcile.view.ownedBy(ReplicaSets, deployment).sort(byCreation);
    const current = sets.find((set) => hasTemplateOf(set, deployment));
    const old = sets.filter((set) => set !== current);
    return {
      deployment,
      current,
      old,
      claims: claimsOf(reconcile, deployment, ReplicaSets),
      created: false,
      resizes: [],
    };
  },
});
