import type { InfraMachine, InfraTemplate, Machine, MachineSet, ObjectReference } from '../../../api/cluster-api/types';
import type { NodePool } from '../../../api/hypershift/types';
import { MAIN_SERVER } from '../../../api/key';
import { instanceTypeOf } from '../../../api/kinds/infrastructure';
import { readProviderSpec } from '../../../api/machine-api/provider-spec';
import type { KubeObject } from '../../../api/object';
import { platformTitled } from '../../../platforms';
import { isMapi } from './objects';
import type { Sight } from './sight';

function referred<T extends KubeObject>(
  sight: Sight,
  from: KubeObject,
  to: ObjectReference | undefined,
): T | undefined {
  const kind = to && sight.api.catalog.find(to.apiGroup, to.kind);
  return kind && (sight.snapshot.view(MAIN_SERVER).get(kind, from.metadata.namespace, to.name) as T | undefined);
}

/** Of a Cluster API set or deployment. */
export function infraTemplateOf(sight: Sight, group: KubeObject): InfraTemplate | undefined {
  return referred(sight, group, (group as MachineSet).spec?.template?.spec?.infrastructureRef);
}

/** The type that a Machine has, or that a set, a deployment or a pool gives to its next one. */
export function typeOf(sight: Sight, object: KubeObject): string | undefined {
  if (isMapi(object))
    return readProviderSpec(object.kind === 'Machine' ? object.spec : object.spec?.template?.spec).type || undefined;
  if (object.kind === 'Machine')
    return instanceTypeOf(referred<InfraMachine>(sight, object, (object as Machine).spec?.infrastructureRef)?.spec);
  if (object.kind !== 'NodePool') return instanceTypeOf(infraTemplateOf(sight, object)?.spec?.template?.spec);
  const platform = (object as NodePool).spec?.platform;
  const cloud = platform && platformTitled(platform.type);
  const type = cloud && platform[cloud.name]?.[cloud.typeField];
  return typeof type === 'string' ? type : undefined;
}
