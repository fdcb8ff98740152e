import { ZONE_LABEL } from '../../../api/kinds/node';
import { type Attachment, type Claim, type StorageClass, type Volume } from '../../../api/kinds/storage';
import type { Manifest } from '../../../api/object';
import { hashText, toHex } from '../../../engine/hash';
import { ALL_PLATFORMS } from '../../../platforms';
import type { CloudStorage } from '../../../platforms/platform';
import { referenceTo } from './matching';

/** The cloud whose zonal disks a provisioner makes, if any. */
export function diskDriver(provisioner: string): CloudStorage | undefined {
  return ALL_PLATFORMS.find(({ storage }) => storage?.driver === provisioner || storage?.inTreeName === provisioner)
    ?.storage;
}

export function volumeManifest(
  claim: Claim,
  { provisioner, reclaimPolicy = 'Delete' }: Pick<StorageClass, 'provisioner' | 'reclaimPolicy'>,
  zone: string | undefined,
): Manifest<Volume> {
  const { accessModes, resources, storageClassName, volumeMode, volumeName } = claim.spec;
  const name = volumeName || `pvc-${claim.metadata.uid}`;
  const disks = diskDriver(provisioner);
  const driver = disks?.driver ?? provisioner;
  const key = disks?.pinsByZoneLabel ? disks.zoneLabel : ZONE_LABEL;
  const pinned = disks && zone ? [{ matchExpressions: [{ key, operator: 'In' as const, values: [zone] }] }] : undefined;
  return {
    metadata: { name, annotations: { 'pv.kubernetes.io/provisioned-by': driver } },
    spec: {
      accessModes,
      capacity: { storage: resources?.requests?.storage },
      claimRef: referenceTo(claim),
      csi: { driver, volumeHandle: name },
      ...(pinned && { nodeAffinity: { required: { nodeSelectorTerms: pinned } } }),
      persistentVolumeReclaimPolicy: reclaimPolicy,
      ...(storageClassName && { storageClassName }),
      volumeMode,
    },
  };
}

export const ATTACHER_FINALIZER = 'external-attacher';

/** The real name is a hash of the same three things. The driver's finalizer is there from the start. */
export function attachmentManifest({ metadata, spec: { csi } }: Volume, nodeName: string): Manifest<Attachment> {
  const attacher = csi?.driver ?? '';
  const digits = [1, 2, 3, 4, 5, 6, 7, 8].map((salt) =>
    toHex(hashText(`${csi?.volumeHandle}${attacher}${nodeName}`, salt)),
  );
  return {
    metadata: { name: `csi-${digits.join('')}`, finalizers: [`${ATTACHER_FINALIZER}/${attacher.replace(/\W/g, '-')}`] },
    spec: { attacher, nodeName, source: { persistentVolumeName: metadata.name } },
  };
}
