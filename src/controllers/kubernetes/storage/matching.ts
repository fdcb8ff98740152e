import { ZONE_LABEL, type Node } from '../../../api/kinds/node';
import {
  BIND_COMPLETED_ANNOTATION,
  byClaimRef,
  claimId,
  isDefaultClass,
  NO_PROVISIONER,
  StorageClasses,
  Volumes,
  type Claim,
  type StorageClass,
  type Volume,
} from '../../../api/kinds/storage';
import { annotationOf, byCreation, isDeleting, type StringMap } from '../../../api/object';
import { parseQuantity, type Quantity } from '../../../api/quantity';
import { matches, meets } from '../../../api/selector';
import type { View } from '../../../api/view';
import { memoized } from '../../../engine/memo';
import { ALL_PLATFORMS } from '../../../platforms';

// k8s.io/component-helpers v0.34, storage/volume: what the scheduler and the volume controllers share.

const DRIVER_ZONE_LABELS = ALL_PLATFORMS.flatMap(({ storage }) => storage?.zoneLabel ?? []);

/** A disk driver repeats a Node's zone under a label of its own. An autoscaler's imagined Node has no driver. */
export const topologyOf = memoized(({ metadata: { labels = {} }, spec }: Node): StringMap => {
  const zone = spec?.providerID && labels[ZONE_LABEL];
  return zone ? { ...Object.fromEntries(DRIVER_ZONE_LABELS.map((key) => [key, zone])), ...labels } : labels;
});

export function classOf({ spec }: Claim, view: View): StorageClass | undefined {
  return view.get(StorageClasses, undefined, spec.storageClassName ?? '');
}

/** Of several, the newest. */
export function defaultStorageClass(view: View): StorageClass | undefined {
  return view.list(StorageClasses).filter(isDefaultClass).sort(byCreation).at(-1);
}

export function delaysBinding(claim: Claim, view: View): boolean {
  return classOf(claim, view)?.volumeBindingMode === 'WaitForFirstConsumer';
}

export function isBound(claim: Claim): boolean {
  return Boolean(claim.spec.volumeName) && annotationOf(claim, BIND_COMPLETED_ANNOTATION) !== undefined;
}

export function isReservedFor({ spec: { claimRef } }: Volume, { metadata }: Claim): boolean {
  return !!claimRef && claimId(claimRef) === claimId(metadata) && (claimRef.uid ?? metadata.uid) === metadata.uid;
}

export function referenceTo({
  apiVersion,
  kind,
  metadata: { namespace, name, uid },
}: Claim): Volume['spec']['claimRef'] {
  return { apiVersion, kind, namespace, name, uid };
}

/** CheckNodeAffinity. */
export function reaches(node: Node, { spec }: Volume): boolean {
  const terms = spec.nodeAffinity?.required?.nodeSelectorTerms;
  return !terms || terms.some((term) => term.matchExpressions?.every((wanted) => meets(wanted, topologyOf(node))));
}

export function canProvisionFor(node: Node, { provisioner, allowedTopologies = [] }: StorageClass): boolean {
  if (provisioner === NO_PROVISIONER) return false;
  const allows = ({ matchLabelExpressions }: (typeof allowedTopologies)[number]): boolean =>
    matchLabelExpressions?.every((wanted) => meets({ ...wanted, operator: 'In' }, topologyOf(node))) ?? false;
  return allowedTopologies.length === 0 || allowedTopologies.some(allows);
}

function bytes(quantity: Quantity | undefined): number {
  return parseQuantity(quantity ?? 0) ?? 0;
}

function holds({ spec: volume }: Volume, { spec: claim }: Claim): boolean {
  return (
    bytes(volume.capacity?.storage) >= bytes(claim.resources?.requests?.storage) &&
    volume.volumeMode === claim.volumeMode
  );
}

/** checkVolumeSatisfyClaim. */
export function satisfies(volume: Volume, claim: Claim): boolean {
  const { accessModes = [], storageClassName = '' } = claim.spec;
  return (
    !isDeleting(volume) &&
    holds(volume, claim) &&
    (volume.spec.storageClassName ?? '') === storageClassName &&
    accessModes.every((mode) => volume.spec.accessModes?.includes(mode))
  );
}

export function reservedVolume(claim: Claim, view: View): Volume | undefined {
  return view
    .lookup(Volumes, byClaimRef, claimId(claim.metadata))
    .find((volume) => isReservedFor(volume, claim) && !isDeleting(volume) && holds(volume, claim));
}

/** FindMatchingVolume: the one that is reserved for the claim, or else the free ones that suit it, smallest first. */
export function matchingVolumes(claim: Claim, view: View): Volume[] {
  const reserved = reservedVolume(claim, view);
  if (reserved) return [reserved];
  return view
    .lookup(Volumes, byClaimRef, '')
    .filter((volume) => satisfies(volume, claim) && matches(claim.spec.selector, volume.metadata.labels))
    .sort((a, b) => bytes(a.spec.capacity?.storage) - bytes(b.spec.capacity?.storage));
}
