import { defineKind, type Kind } from '../kind';
import { nameOf } from '../object';
import * as storage from '../storage/definitions';
import type { Attachment, Claim, CsiNode, StorageClass, Volume } from '../storage/types';
import type { Index } from '../table';
import type { View } from '../view';
import { claimNamesOf } from '../workloads/pod';
import type { Pod } from '../workloads/types';

export { cloudStorageClasses } from '../storage/cloud-classes';
export { CLAIM_PROTECTION, isDefaultClass, VOLUME_PROTECTION } from '../storage/definitions';
export type * from '../storage/types';

export const SELECTED_NODE_ANNOTATION = 'volume.kubernetes.io/selected-node';
export const BIND_COMPLETED_ANNOTATION = 'pv.kubernetes.io/bind-completed';
export const NO_PROVISIONER = 'kubernetes.io/no-provisioner';

const BUILT_IN = { builtIn: true, noGeneration: true } as const;

export const StorageClasses: Kind<StorageClass> = defineKind<StorageClass>({
  ...BUILT_IN,
  group: 'storage.k8s.io',
  kind: 'StorageClass',
  shortNames: ['sc'],
  clusterScoped: true,
  defaults: storage.defaultClass,
  validate: storage.validateClass,
  nameCell: (found) => (storage.isDefaultClass(found) ? `${nameOf(found)} (default)` : nameOf(found)),
  versions: [{ name: 'v1', schema: storage.CLASS_SCHEMA, columns: storage.STORAGE_CLASS_COLUMNS }],
});

export const Claims: Kind<Claim> = defineKind<Claim>({
  ...BUILT_IN,
  group: '',
  kind: 'PersistentVolumeClaim',
  shortNames: ['pvc'],
  status: 'subresource',
  defaults: storage.defaultClaim,
  validate: storage.validateClaim,
  versions: [{ name: 'v1', schema: storage.CLAIM_SCHEMA, columns: storage.CLAIM_COLUMNS }],
});

export const Volumes: Kind<Volume> = defineKind<Volume>({
  ...BUILT_IN,
  group: '',
  kind: 'PersistentVolume',
  shortNames: ['pv'],
  clusterScoped: true,
  status: 'subresource',
  defaults: storage.defaultVolume,
  validate: storage.validateVolume,
  versions: [{ name: 'v1', schema: storage.VOLUME_SCHEMA, columns: storage.VOLUME_COLUMNS }],
});

export const Attachments: Kind<Attachment> = defineKind<Attachment>({
  ...BUILT_IN,
  group: 'storage.k8s.io',
  kind: 'VolumeAttachment',
  clusterScoped: true,
  status: 'subresource',
  versions: [{ name: 'v1', schema: storage.ATTACHMENT_SCHEMA, columns: storage.ATTACHMENT_COLUMNS }],
});

export const CsiNodes: Kind<CsiNode> = defineKind<CsiNode>({
  ...BUILT_IN,
  group: 'storage.k8s.io',
  kind: 'CSINode',
  clusterScoped: true,
  versions: [{ name: 'v1', schema: storage.CSI_NODE_SCHEMA, columns: storage.CSI_NODE_COLUMNS }],
});

/** A claim's `namespace/name`, under which the indexes below file what refers to it. */
export function claimId({ namespace, name }: { namespace?: string; name?: string }): string {
  return `${namespace}/${name}`;
}

export const byClaim: Index<Pod> = (pod): string[] =>
  claimNamesOf(pod).map((name) => claimId({ namespace: pod.metadata.namespace, name }));

/** Volumes that are free are found under the empty name. */
export const byClaimRef: Index<Volume> = ({ spec }): string[] => [spec.claimRef ? claimId(spec.claimRef) : ''];

export const byAttachedNode: Index<Attachment> = ({ spec }): string[] => [spec.nodeName];

export const byAttachedVolume: Index<Attachment> = ({ spec }): string[] => [spec.source.persistentVolumeName ?? ''];

export function volumeOf(claim: Claim | undefined, view: View): Volume | undefined {
  return view.get(Volumes, undefined, claim?.spec.volumeName ?? '');
}

/** Its name in a Node's status, if it is a disk that one Node at a time must attach. Shared file systems need none. */
export function attachedNameOf({ spec: { csi, accessModes = [] } }: Volume): string | undefined {
  const shared = accessModes.includes('ReadWriteMany') || accessModes.includes('ReadOnlyMany');
  return csi && !shared ? `kubernetes.io/csi/${csi.driver}^${csi.volumeHandle}` : undefined;
}

/** The volumes of the pod's claims that must be attached to its Node. */
export function disksOf(pod: Pod, view: View): Volume[] {
  return claimNamesOf(pod).flatMap((name) => {
    const volume = volumeOf(view.get(Claims, pod.metadata.namespace, name), view);
    return volume && attachedNameOf(volume) ? [volume] : [];
  });
}
