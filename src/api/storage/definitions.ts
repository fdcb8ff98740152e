import { AGE, type Column, type WriteContext } from '../kind';
import { mergePatch, sameJson, withDefaults } from '../merge-patch';
import { annotationOf, isDeleting, withFinalizer, type KubeObject } from '../object';
import {
  arrayOf,
  atLeast,
  boolean,
  labelSelector,
  mapOf,
  object,
  oneOf,
  openObject,
  quantity,
  string,
  stringMap,
  type Schema,
} from '../schema';
import type { Attachment, Claim, CsiNode, StorageClass, Volume } from './types';

export const CLAIM_PROTECTION = 'kubernetes.io/pvc-protection';
export const VOLUME_PROTECTION = 'kubernetes.io/pv-protection';
export const DEFAULT_CLASS_ANNOTATION = 'storageclass.kubernetes.io/is-default-class';

const MODE_NAMES: Record<string, string> = {
  ReadWriteOnce: 'RWO',
  ReadOnlyMany: 'ROX',
  ReadWriteMany: 'RWX',
  ReadWriteOncePod: 'RWOP',
};

const accessModes = arrayOf(oneOf(...Object.keys(MODE_NAMES)));
const volumeMode = oneOf('Filesystem', 'Block');
const status = openObject({ phase: string });
const requirement = object({ key: string, operator: string, values: arrayOf(string) }, ['key', 'operator']);

export const CLAIM_SPEC_SCHEMA: Schema = openObject({
  accessModes,
  resources: openObject({ requests: mapOf(quantity) }),
  selector: labelSelector,
  storageClassName: string,
  volumeMode,
  volumeName: string,
});
export const CLAIM_SCHEMA: Schema = object({ spec: CLAIM_SPEC_SCHEMA, status }, ['spec']);
export const VOLUME_SCHEMA: Schema = object(
  {
    spec: openObject({
      accessModes,
      capacity: mapOf(quantity),
      claimRef: openObject({ namespace: string, name: string, uid: string }),
      csi: openObject({ driver: string, volumeHandle: string }, ['driver', 'volumeHandle']),
      nodeAffinity: object({
        required: object({ nodeSelectorTerms: arrayOf(openObject({ matchExpressions: arrayOf(requirement) })) }),
      }),
      persistentVolumeReclaimPolicy: oneOf('Retain', 'Delete', 'Recycle'),
      storageClassName: string,
      volumeMode,
    }),
    status,
  },
  ['spec'],
);
export const CLASS_SCHEMA: Schema = object(
  {
    provisioner: string,
    parameters: stringMap,
    mountOptions: arrayOf(string),
    reclaimPolicy: oneOf('Retain', 'Delete'),
    allowVolumeExpansion: boolean,
    volumeBindingMode: oneOf('Immediate', 'WaitForFirstConsumer'),
    allowedTopologies: arrayOf(
      object({ matchLabelExpressions: arrayOf(object({ key: string, values: arrayOf(string) }, ['key', 'values'])) }),
    ),
  },
  ['provisioner'],
);
const CSI_DRIVER = object(
  { name: string, nodeID: string, topologyKeys: arrayOf(string), allocatable: object({ count: atLeast(0) }) },
  ['name', 'nodeID'],
);
export const CSI_NODE_SCHEMA: Schema = object({ spec: object({ drivers: arrayOf(CSI_DRIVER) }) }, ['spec']);

export const ATTACHMENT_SCHEMA: Schema = object(
  {
    spec: object({ attacher: string, nodeName: string, source: openObject({ persistentVolumeName: string }) }, [
      'attacher',
      'nodeName',
      'source',
    ]),
    status: openObject({ attached: boolean }),
  },
  ['spec'],
);

/** Kubernetes' StorageObjectInUseProtection admission. */
function protectedBy<T extends KubeObject>(
  finalizer: string,
  stored: T,
  previous: T | undefined,
): KubeObject['metadata'] {
  return previous ? stored.metadata : { ...stored.metadata, finalizers: withFinalizer(stored, finalizer) };
}

export function defaultClaim(claim: Claim, { previous }: WriteContext<Claim>): Claim {
  const metadata = protectedBy(CLAIM_PROTECTION, claim, previous);
  return withDefaults(mergePatch(claim, { metadata }), {
    spec: { volumeMode: 'Filesystem' },
    status: { phase: 'Pending' },
  });
}

export function defaultVolume(volume: Volume, { previous }: WriteContext<Volume>): Volume {
  const metadata = protectedBy(VOLUME_PROTECTION, volume, previous);
  return withDefaults(mergePatch(volume, { metadata }), {
    spec: { volumeMode: 'Filesystem', persistentVolumeReclaimPolicy: 'Retain' },
    status: { phase: 'Pending' },
  });
}

export function defaultClass(storageClass: StorageClass): StorageClass {
  return withDefaults(storageClass, { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' });
}

export function validateClaim({ spec }: Claim, { previous }: WriteContext<Claim>): string[] {
  const problems: string[] = [];
  if (!spec.accessModes?.length) problems.push('spec.accessModes: Required value: at least 1 access mode is required');
  if (spec.resources?.requests?.storage === undefined) problems.push('spec.resources[storage]: Required value');
  if (!previous) return problems;
  const { volumeName = spec.volumeName, storageClassName = spec.storageClassName, accessModes: modes } = previous.spec;
  if (sameJson([volumeName, storageClassName, modes], [spec.volumeName, spec.storageClassName, spec.accessModes]))
    return [];
  return [
    'spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims',
  ];
}

export function validateVolume({ spec }: Volume): string[] {
  return [
    ...(spec.accessModes?.length ? [] : ['spec.accessModes: Required value']),
    ...(spec.capacity?.storage === undefined ? ['spec.capacity: Required value'] : []),
  ];
}

export function validateClass(next: StorageClass, { previous = next }: WriteContext<StorageClass>): string[] {
  return (['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'] as const)
    .filter((field) => !sameJson(next[field], previous[field]))
    .map((field) => `${field}: Forbidden: updates to ${field} are forbidden.`);
}

export function isDefaultClass(storageClass: StorageClass): boolean {
  return annotationOf(storageClass, DEFAULT_CLASS_ANNOTATION) === 'true';
}

function modesCell(modes: readonly string[] = []): string {
  return Object.entries(MODE_NAMES)
    .flatMap(([mode, short]) => (modes.includes(mode) ? short : []))
    .join(',');
}

const PHASE: Column<Claim | Volume> = {
  header: 'STATUS',
  cell: (stored) => (isDeleting(stored) ? 'Terminating' : (stored.status?.phase ?? '')),
};
const CLASS_COLUMNS: Column<Claim | Volume>[] = [
  { header: 'STORAGECLASS', cell: ({ spec }) => spec.storageClassName ?? '' },
  { header: 'VOLUMEATTRIBUTESCLASS', cell: () => '<unset>' },
];
const MODE: Column = { header: 'VOLUMEMODE', path: '.spec.volumeMode', wide: true };

export const CLAIM_COLUMNS: Column<Claim>[] = [
  PHASE,
  { header: 'VOLUME', cell: ({ spec }) => spec.volumeName ?? '' },
  { header: 'CAPACITY', cell: (claim) => String(claim.status?.capacity?.storage ?? '') },
  { header: 'ACCESS MODES', cell: (claim) => modesCell(claim.status?.accessModes) },
  ...CLASS_COLUMNS,
  AGE,
  MODE,
];

export const VOLUME_COLUMNS: Column<Volume>[] = [
  { header: 'CAPACITY', path: '.spec.capacity.storage' },
  { header: 'ACCESS MODES', cell: ({ spec }) => modesCell(spec.accessModes) },
  { header: 'RECLAIM POLICY', path: '.spec.persistentVolumeReclaimPolicy' },
  PHASE,
  { header: 'CLAIM', cell: ({ spec: { claimRef } }) => (claimRef ? `${claimRef.namespace}/${claimRef.name}` : '') },
  ...CLASS_COLUMNS,
  { header: 'REASON', cell: () => '' },
  AGE,
  MODE,
];

export const STORAGE_CLASS_COLUMNS: Column<StorageClass>[] = [
  { header: 'PROVISIONER', path: '.provisioner' },
  { header: 'RECLAIMPOLICY', path: '.reclaimPolicy' },
  { header: 'VOLUMEBINDINGMODE', path: '.volumeBindingMode' },
  { header: 'ALLOWVOLUMEEXPANSION', cell: ({ allowVolumeExpansion = false }) => String(allowVolumeExpansion) },
  AGE,
];

export const ATTACHMENT_COLUMNS: Column<Attachment>[] = [
  { header: 'ATTACHER', path: '.spec.attacher' },
  { header: 'PV', path: '.spec.source.persistentVolumeName' },
  { header: 'NODE', path: '.spec.nodeName' },
  { header: 'ATTACHED', cell: (attachment) => String(attachment.status?.attached ?? false) },
  AGE,
];

export const CSI_NODE_COLUMNS: Column<CsiNode>[] = [
  { header: 'DRIVERS', cell: ({ spec }) => String(spec.drivers?.length ?? 0) },
  AGE,
];
