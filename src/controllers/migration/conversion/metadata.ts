import {
  DELETE_MACHINE_ANNOTATION,
  PRE_DRAIN_HOOK_PREFIX,
  PRE_TERMINATE_HOOK_PREFIX,
} from '../../cluster-api/api/names';
import { ROLE_LABEL_PREFIX } from '../../../api/kinds/node';
import { MAPI_DELETE_ANNOTATION, MAPI_ROLE_LABEL, MAPI_TYPE_LABEL } from '../../machine-api/api/names';
import type { LifecycleHook, MapiMachineSpec } from '../../machine-api/api/types';
import type { StringMap } from '../../../api/object';

// openshift/cluster-capi-operator 4716dec071, pkg/conversion: mapi2capi/util.go and capi2mapi/common.go.

type Entry = [key: string, value: string];

const HOOK_PREFIXES = { preDrain: `${PRE_DRAIN_HOOK_PREFIX}/`, preTerminate: `${PRE_TERMINATE_HOOK_PREFIX}/` };

export function orAbsent(map: StringMap): StringMap | undefined {
  return Object.keys(map).length > 0 ? map : undefined;
}

function rewritten(map: StringMap | undefined, rewrite: (entry: Entry) => Entry[]): StringMap {
  return Object.fromEntries(Object.entries(map ?? {}).flatMap(rewrite));
}

export function withoutCapiKeys(map: StringMap | undefined): StringMap {
  return rewritten(map, (entry): Entry[] => (entry[0].includes('cluster.x-k8s.io/') ? [] : [entry]));
}

function renamed(map: StringMap | undefined, from: string, to: string): StringMap {
  return rewritten(map, ([key, value]): Entry[] => [[key === from ? to : key, value]]);
}

export function labelsToCapi(labels: StringMap | undefined): StringMap {
  return rewritten(labels, ([key, value]): Entry[] => [
    key === MAPI_ROLE_LABEL || key === MAPI_TYPE_LABEL ? [ROLE_LABEL_PREFIX + value, ''] : [key, value],
  ]);
}

/** Of several roles upstream takes any. We keep the one that the mirror has, or else take the first. */
export function labelsToMapi(labels: StringMap | undefined, mirrored: StringMap | undefined): StringMap {
  const roles = Object.keys(labels ?? {})
    .filter((key) => key.startsWith(ROLE_LABEL_PREFIX))
    .map((key) => key.slice(ROLE_LABEL_PREFIX.length));
  const role = roles.find((name) => name === mirrored?.[MAPI_ROLE_LABEL]) ?? roles[0];
  const others = rewritten(withoutCapiKeys(labels), (entry): Entry[] =>
    entry[0].startsWith(ROLE_LABEL_PREFIX) ? [] : [entry],
  );
  return role ? { ...others, [MAPI_ROLE_LABEL]: role, [MAPI_TYPE_LABEL]: role } : others;
}

/** `mapsDelete` is the value of the switch `migrationMapsDeleteAnnotation`. */
export function annotationsToCapi(annotations: StringMap | undefined, mapsDelete: boolean): StringMap {
  return mapsDelete ? renamed(annotations, MAPI_DELETE_ANNOTATION, DELETE_MACHINE_ANNOTATION) : { ...annotations };
}

export function annotationsToMapi(annotations: StringMap | undefined, mapsDelete: boolean): StringMap {
  return withoutCapiKeys(
    mapsDelete ? renamed(annotations, DELETE_MACHINE_ANNOTATION, MAPI_DELETE_ANNOTATION) : annotations,
  );
}

export function hooksToCapi(hooks: MapiMachineSpec['lifecycleHooks']): StringMap {
  const entries = (['preDrain', 'preTerminate'] as const).flatMap((stage) =>
    (hooks?.[stage] ?? []).map(({ name, owner }): Entry => [HOOK_PREFIXES[stage] + name, owner]),
  );
  return Object.fromEntries(entries);
}

export function hooksToMapi(annotations: StringMap | undefined): MapiMachineSpec['lifecycleHooks'] {
  const hooksWith = (prefix: string): LifecycleHook[] =>
    Object.entries(annotations ?? {})
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, owner]): LifecycleHook => ({ name: key.slice(prefix.length), owner }));
  const [preDrain, preTerminate] = [hooksWith(HOOK_PREFIXES.preDrain), hooksWith(HOOK_PREFIXES.preTerminate)];
  return { ...(preDrain.length > 0 && { preDrain }), ...(preTerminate.length > 0 && { preTerminate }) };
}
