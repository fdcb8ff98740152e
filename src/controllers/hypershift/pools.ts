import type { Machine } from '../cluster-api/api/types';
import { NODE_POOL_KEY } from './api/names';
import type { NodePool } from './api/types';
import { keyFor, MAIN_SERVER, type Key } from '../../api/key';
import { CapiMachines } from '../cluster-api/api/kinds';
import { NodePools } from './api/kinds';
import { byProviderId, type Node } from '../../api/kinds/node';
import { annotationOf, type KubeObject } from '../../api/object';
import type { Index } from '../../api/table';
import type { View } from '../../api/view';
import type { Surroundings } from '../../runtime/controller';

/** A pool and its children are in different namespaces, so an annotation with this value stands for ownership. */
export function poolId({ metadata }: KubeObject): string {
  return `${metadata.namespace}/${metadata.name}`;
}

/** Values are `poolId`s. */
export const byPool: Index = (object): string[] => {
  const id = annotationOf(object, NODE_POOL_KEY);
  return id ? [id] : [];
};

const byCluster: Index<NodePool> = ({ metadata, spec }): string[] => [`${metadata.namespace}/${spec.clusterName}`];

export function poolsOf(view: View, { metadata }: KubeObject): NodePool[] {
  return view.lookup(NodePools, byCluster, `${metadata.namespace}/${metadata.name}`);
}

/** The pool that an object's annotation names. */
export function parentPool(object: KubeObject | undefined): { namespace: string; name: string } | undefined {
  const [namespace, name] = annotationOf(object, NODE_POOL_KEY)?.split('/') ?? [];
  return namespace && name ? { namespace, name } : undefined;
}

export function parentPoolKeys(object: KubeObject | undefined): Key[] {
  const pool = parentPool(object);
  return pool ? [keyFor(NodePools, pool.namespace, pool.name)] : [];
}

/** The Machine, on the management server, behind a hosted cluster's Node. */
export function machineOf(node: Node, around: Surroundings): Machine | undefined {
  return around.viewOf(MAIN_SERVER).lookup(CapiMachines, byProviderId, node.spec?.providerID ?? '')[0];
}
