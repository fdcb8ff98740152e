import {
  controlPlaneNamespace,
  CURRENT_CONFIG_VERSION,
  CURRENT_TEMPLATE,
  NODE_POOL_KEY,
} from '../api/hypershift/names';
import type { NodePool } from '../api/hypershift/types';
import { MachineDeployments } from '../api/kinds/cluster-api';
import { NodePools } from '../api/kinds/hypershift';
import { annotationOf, nameOf, type KubeObject } from '../api/object';
import { plural } from '../engine/rule';
import type { Report } from './check';
import { oldMachinesOf } from './deployment-watch';
import type { World } from './world';

/** Users wait on the NodePool of such a deployment, so it is the pool's report that counts. */
export function belongsToPool(deployment: KubeObject): boolean {
  return annotationOf(deployment, NODE_POOL_KEY) !== undefined;
}

/** The NodePool half of `complete-too-early`: a Replace pool records a rollout as finished while an old Machine exists. */
export function watchPoolCompletion(world: World, report: Report): void {
  const { api } = world;
  api.onWrite(({ kind, key, server, object, previous }): void => {
    if (kind !== NodePools.id || !previous) return;
    const changed = (name: string): boolean => annotationOf(object, name) !== annotationOf(previous, name);
    if (!changed(CURRENT_TEMPLATE) && !changed(CURRENT_CONFIG_VERSION)) return;
    const { metadata, spec } = object as NodePool;
    const view = api.view(server);
    const namespace = controlPlaneNamespace(metadata.namespace, spec.clusterName);
    const deployment = view.get(MachineDeployments, namespace, metadata.name);
    if (annotationOf(object, CURRENT_TEMPLATE) !== deployment?.spec.template.spec.infrastructureRef.name) return;
    const old = deployment ? oldMachinesOf(world, deployment) : [];
    if (old.length === 0) return;
    const examples = old.slice(0, 3).map(nameOf).join(', ');
    report(
      `NodePool ${metadata.name} recorded its rollout as complete with ${plural(old.length, 'old Machine')} still there (${examples}).`,
      key,
    );
  });
}
