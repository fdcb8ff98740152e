import type { InfraMachine } from '../cluster-api/api/types';
import type { Condition } from '../../api/conditions';
import { keyFor, keyOf, type Key } from '../../api/key';
import { isA, type Kind } from '../../api/kind';
import { CapiMachines } from '../cluster-api/api/kinds';
import { AWSMachines } from '../cluster-api/api/infrastructure';
import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../machine-api/api/names';
import type { CapiObject, MirroredKinds } from './api/mirrors';
import type { MapiObject } from '../machine-api/api/types';
import { controllerOf, nameOf, type KubeObject } from '../../api/object';
import { required } from '../../engine/required';
import { watch, type KindFilter, type Watch } from '../../runtime/controller';
import type { Reconcile } from '../../runtime/reconcile';

/** The objects that share one name. A reconcile's key is the Machine API one, whether or not it exists. */
export interface Pair<M extends MapiObject = MapiObject, C extends CapiObject = CapiObject> {
  mapi?: M;
  capi?: C;
  /** Only for Machines. */
  infra?: InfraMachine;
}

export type Side = keyof Pair;

export function readPair<M extends MapiObject, C extends CapiObject>(
  kinds: MirroredKinds<M, C>,
  reconcile: Reconcile,
): Pair<M, C> {
  if (reconcile.namespace !== MAPI_NAMESPACE) return {};
  const capi = reconcile.view.get(kinds.capi, CAPI_NAMESPACE, reconcile.name);
  const infraName = isA(CapiMachines, capi) ? capi.spec.infrastructureRef?.name : undefined;
  const infra = infraName === undefined ? undefined : reconcile.view.get(AWSMachines, CAPI_NAMESPACE, infraName);
  return { mapi: reconcile.own(kinds.mapi), capi, infra };
}

export function kindOf(object: KubeObject, reconcile: Reconcile): Kind {
  return required(reconcile.catalog.of(object));
}

/** So that a note is also found from the Cluster API side. */
export function aboutCounterpart({ capi }: Pair, reconcile: Reconcile): { about: Key[] } {
  return { about: capi ? [keyOf(kindOf(capi, reconcile), capi)] : [] };
}

/** Wakes the pair that a Cluster API object belongs to. */
export function watchCounterpart(
  watched: KindFilter,
  kinds: MirroredKinds,
  pairName: (object: KubeObject) => string | undefined = nameOf,
): Watch {
  return watch(watched, ({ object, server }): Key[] => {
    const name = object.metadata.namespace === CAPI_NAMESPACE ? pairName(object) : undefined;
    return name ? [keyFor(kinds.mapi, MAPI_NAMESPACE, name, server)] : [];
  });
}

export function machineOfInfra(infra: KubeObject): string {
  return controllerOf(infra)?.name ?? nameOf(infra);
}

/** Like upstream's server-side apply: no version check, and other conditions stay as the server has them. */
export function applyStatus(
  mapi: MapiObject,
  reconcile: Reconcile,
  fields: Pick<NonNullable<MapiObject['status']>, 'authoritativeAPI' | 'synchronizedGeneration'>,
  condition?: Condition,
): void {
  const kind = kindOf(mapi, reconcile);
  reconcile.write((client) => client.applyStatus(kind, mapi, fields, condition ? [condition] : []));
}
