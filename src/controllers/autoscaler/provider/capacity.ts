import type { InfraTemplate } from '../../cluster-api/api/types';
import { ARCH_LABEL, GPU_RESOURCE, OS_LABEL, type Taint } from '../../../api/kinds/node';
import {
  CAPACITY_LABELS_ANNOTATION,
  CAPACITY_PREFIX,
  MAPI_CPU_ANNOTATION,
  MAPI_GPU_ANNOTATION,
  MAPI_MEMORY_ANNOTATION,
} from '../../machine-api/api/names';
import { annotationOf, type StringMap } from '../../../api/object';
import { parseInteger, parseQuantity } from '../../../api/quantity';
import {
  capacityKeys,
  templateGivesArchitecture,
  annotationGivesDisk,
  annotationsDescribeNode,
  declaredLabelsWin,
  defaultArchIsSettable,
  followsApiGroupReferences,
  machineApiTaints,
} from './switches';
import { isOpenshiftsOwn, type Provider, type Scalable, isOfMachineApi } from './group';
import { DEFAULT_ARCH } from '../options';

// Autoscaler 1.35, cloudprovider/clusterapi: InstanceCapacity, Labels and Taints.

export const LEGACY_MAX_PODS = 'machine.openshift.io/maxPods';
const DEFAULT_MAX_PODS = '110';

/** One place where the size of a resource may be written. */
interface CapacityKey {
  key: string;
  resource: string;
  /** It must be a whole number; `unit` then makes it a quantity. */
  unit?: string;
}

function upstreamKeys(gpuType: string | undefined): CapacityKey[] {
  return [
    { key: `${CAPACITY_PREFIX}cpu`, resource: 'cpu' },
    { key: `${CAPACITY_PREFIX}memory`, resource: 'memory' },
    { key: `${CAPACITY_PREFIX}maxPods`, resource: 'pods', unit: '' },
    ...(gpuType ? [{ key: `${CAPACITY_PREFIX}gpu-count`, resource: gpuType, unit: '' }] : []),
  ];
}

const DISK_KEY: CapacityKey = { key: `${CAPACITY_PREFIX}ephemeral-disk`, resource: 'ephemeral-storage' };
const LEGACY_KEYS: CapacityKey[] = [
  { key: MAPI_CPU_ANNOTATION, resource: 'cpu' },
  { key: MAPI_MEMORY_ANNOTATION, resource: 'memory', unit: 'Mi' },
  { key: MAPI_GPU_ANNOTATION, resource: GPU_RESOURCE, unit: '' },
  { key: LEGACY_MAX_PODS, resource: 'pods', unit: '' },
];

export type Capacity =
  | { quantities: StringMap; unknown?: undefined }
  | { quantities?: undefined; unknown: { detail: string; label: string } };

/** The size of one Node of a group, as far as this release can read it. */
export function capacityOf(provider: Provider, object: Scalable): Capacity {
  const switchValue = provider.switches.switchValue(capacityKeys);
  const reads = switchValue === 'upstream' && isOpenshiftsOwn(provider, object) ? 'both' : switchValue;
  const gpuType = annotationOf(object, `${CAPACITY_PREFIX}gpu-type`) || (reads === 'both' ? GPU_RESOURCE : undefined);
  const keys = [
    ...(reads === 'legacy' ? [] : upstreamKeys(gpuType)),
    ...(reads === 'upstream' ? [] : LEGACY_KEYS),
    ...(annotationOf(object, DISK_KEY.key) && provider.switches.switchValue(annotationGivesDisk) ? [DISK_KEY] : []),
  ];
  const annotated: StringMap = {};
  for (const { key, resource, unit } of keys) {
    const text = annotationOf(object, key);
    if (!text || annotated[resource]) continue;
    const amount = unit === undefined || parseInteger(text) !== undefined ? parseQuantity(text) : undefined;
    if (amount === undefined) {
      const detail = `its annotation ${key}, "${text}", is not ${unit === undefined ? 'a quantity' : 'a whole number'}`;
      return { unknown: { detail, label: 'capacity unreadable' } };
    }
    if (amount !== 0) annotated[resource] = text + (unit ?? '');
  }
  const quantities: StringMap = {
    ...infraTemplateOf(provider, object)?.status?.capacity,
    pods: DEFAULT_MAX_PODS,
    ...annotated,
  };
  if (quantities.cpu && quantities.memory) return { quantities };
  const unread = reads === 'upstream' ? MAPI_CPU_ANNOTATION : `${CAPACITY_PREFIX}cpu`;
  if (reads === 'both' || !annotationOf(object, unread)) {
    return {
      unknown: {
        detail: 'neither its annotations nor its template give the CPU and memory of a Node',
        label: 'capacity unknown',
      },
    };
  }
  const detail = `its size is given only by keys such as ${unread}, which this release ${reads === 'upstream' ? 'no longer reads' : 'does not read yet'}`;
  return {
    unknown: { detail, label: reads === 'upstream' ? 'capacity keys no longer read' : 'capacity keys not read yet' },
  };
}

export function infraTemplateOf(
  { view, catalog, switches, readsV1beta2 }: Provider,
  { spec, metadata }: Scalable,
): InfraTemplate | undefined {
  const reference = spec?.template?.spec?.infrastructureRef;
  if (reference && readsV1beta2 && !switches.switchValue(followsApiGroupReferences)) return undefined;
  const kind = reference && catalog.find(reference.apiGroup, reference.kind);
  return kind && view.get(kind, metadata.namespace, reference.name);
}

function entriesOf({ switches }: Provider, object: Scalable, key: string): string[] {
  const text = annotationOf(object, key);
  return text && switches.switchValue(annotationsDescribeNode) ? text.split(',') : [];
}

function defaultArch({ options, switches }: Provider): string {
  return options.defaultArch !== DEFAULT_ARCH && switches.switchValue(defaultArchIsSettable)
    ? options.defaultArch
    : DEFAULT_ARCH;
}

/** The labels that a group says its Nodes will have. */
export function declaredLabels(provider: Provider, object: Scalable): StringMap {
  const info = infraTemplateOf(provider, object)?.status?.nodeInfo;
  const system = info && provider.switches.switchValue(templateGivesArchitecture) ? info : undefined;
  const annotated = entriesOf(provider, object, CAPACITY_LABELS_ANNOTATION).flatMap((entry): [string, string][] => {
    const at = entry.indexOf('=');
    return at < 0 ? [] : [[entry.slice(0, at), entry.slice(at + 1)]];
  });
  const generic = {
    [OS_LABEL]: system?.operatingSystem ?? 'linux',
    [ARCH_LABEL]: system?.architecture ?? defaultArch(provider),
  };
  const own = { ...object.spec?.template?.spec?.metadata?.labels, ...Object.fromEntries(annotated) };
  const clash = OS_LABEL in own || ARCH_LABEL in own;
  return clash && provider.switches.switchValue(declaredLabelsWin) ? { ...generic, ...own } : { ...own, ...generic };
}

/** openshift/kubernetes-autoscaler 7c44f91a0, unstructuredToTaint: the taint at which it panics. */
export function fatalTaint({ switches }: Provider, object: Scalable): Taint | undefined {
  const bare = object.spec?.template?.spec?.taints?.find(({ value }) => value === undefined);
  return bare && isOfMachineApi(object) && switches.switchValue(machineApiTaints) === 'needValue' ? bare : undefined;
}

export function declaredTaints(provider: Provider, object: Scalable): Taint[] {
  const annotated = entriesOf(provider, object, `${CAPACITY_PREFIX}taints`).flatMap((entry): Taint[] => {
    const [, key, value, effect] = /^([^=:]+)(?:=([^=:]*))?:(NoSchedule|PreferNoSchedule|NoExecute)$/.exec(entry) ?? [];
    return key && effect ? [{ key, value, effect }] : [];
  });
  const own = object.spec?.template?.spec?.taints ?? [];
  return own.length > 0 && provider.switches.switchValue(machineApiTaints) !== 'dropped'
    ? [...own, ...annotated]
    : annotated;
}
