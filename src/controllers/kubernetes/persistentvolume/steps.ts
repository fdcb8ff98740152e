import {
  BIND_COMPLETED_ANNOTATION,
  Claims,
  NO_PROVISIONER,
  SELECTED_NODE_ANNOTATION,
  volumeOf,
  Volumes,
  type Claim,
  type Volume,
} from '../../../api/kinds/storage';
import { annotationOf, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import {
  classOf,
  defaultStorageClass,
  delaysBinding,
  isBound,
  isReservedFor,
  matchingVolumes,
  referenceTo,
  reservedVolume,
  satisfies,
} from '../storage/matching';
import { BINDS, CLASS_ASSIGNED, LOST, PHASE, UNBOUND } from './rules';

/** One of the two is the object that is reconciled, and the other its partner, if it has one. */
export interface Work {
  claim: Claim | undefined;
  volume: Volume | undefined;
}

/** The volume that the claim has, or can have now. One that waits for a consumer takes only what was reserved for it. */
export function volumeFor(claim: Claim, { view }: Reconcile): Volume | undefined {
  if (!claim.spec.volumeName)
    return delaysBinding(claim, view) ? reservedVolume(claim, view) : matchingVolumes(claim, view)[0];
  const named = volumeOf(claim, view);
  const isFree = named && !named.spec.claimRef && (isBound(claim) || satisfies(named, claim));
  return named && (isFree || isReservedFor(named, claim)) ? named : undefined;
}

function pair(work: Work, reconcile: Reconcile): { claim: Claim; volume: Volume } {
  const [claim, volume] = [required(work.claim), required(work.volume)];
  reconcile.note(BINDS, { claim: nameOf(claim), volume: nameOf(volume) });
  return { claim, volume };
}

function setPhase({ volume }: Work, reconcile: Reconcile, phase: 'Available' | 'Released'): void {
  if (volume?.status?.phase === phase) return;
  reconcile.note(PHASE, { volume: reconcile.name, phase });
  reconcile.write((client) => client.updateStatus(Volumes, { ...required(volume), status: { phase } }));
}

function hold(reconcile: Reconcile, reason: string, remedy: string): void {
  reconcile.note(UNBOUND, { claim: reconcile.name, reason, remedy });
}

export const guards = {
  isVolume: (_: Work, { kind }: Reconcile): boolean => kind === Volumes,
  unclaimed: ({ volume }: Work): boolean => !volume?.spec.claimRef?.uid,
  claimGone: ({ claim }: Work): boolean => !claim,
  hasVolume: ({ volume }: Work): boolean => volume !== undefined,
  wasBound: ({ claim }: Work): boolean => isBound(required(claim)),
  namesVolume: ({ claim }: Work): boolean => Boolean(claim?.spec.volumeName),
  defaultClassDue: ({ claim }: Work, { view }: Reconcile): boolean =>
    claim?.spec.storageClassName === undefined && defaultStorageClass(view) !== undefined,
  awaitsConsumer: ({ claim }: Work, { view }: Reconcile): boolean =>
    delaysBinding(required(claim), view) && !annotationOf(claim, SELECTED_NODE_ANNOTATION),
  hasProvisioner: ({ claim }: Work, { view }: Reconcile): boolean =>
    (classOf(required(claim), view)?.provisioner ?? NO_PROVISIONER) !== NO_PROVISIONER,
};

export const actions = {
  markAvailable: (work: Work, reconcile: Reconcile): void => setPhase(work, reconcile, 'Available'),
  markReleased: (work: Work, reconcile: Reconcile): void => setPhase(work, reconcile, 'Released'),
  bindVolumeToClaim(work: Work, reconcile: Reconcile): void {
    if (work.volume?.spec.claimRef?.uid) return;
    const { claim, volume } = pair(work, reconcile);
    reconcile.write((client) =>
      client.update(Volumes, { ...volume, spec: { ...volume.spec, claimRef: referenceTo(claim) } }),
    );
  },
  markVolumeBound(work: Work, reconcile: Reconcile): void {
    if (work.volume?.status?.phase === 'Bound') return;
    const { volume } = pair(work, reconcile);
    reconcile.write((client) => client.patchStatus(Volumes, volume, { phase: 'Bound' }));
  },
  bindClaimToVolume(work: Work, reconcile: Reconcile): void {
    if (isBound(required(work.claim))) return;
    const { claim, volume } = pair(work, reconcile);
    const metadata = { annotations: { [BIND_COMPLETED_ANNOTATION]: 'yes' } };
    reconcile.write((client) => client.patch(Claims, claim, { metadata, spec: { volumeName: nameOf(volume) } }));
  },
  markClaimBound(work: Work, reconcile: Reconcile): void {
    if (work.claim?.status?.phase === 'Bound') return;
    const { claim, volume } = pair(work, reconcile);
    const { accessModes, capacity } = volume.spec;
    reconcile.write((client) => client.patchStatus(Claims, claim, { phase: 'Bound', accessModes, capacity }));
  },
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),
  markLost(work: Work, reconcile: Reconcile): void {
    const claim = required(work.claim);
    if (claim.status?.phase === 'Lost') return;
    reconcile.note(LOST, { claim: reconcile.name, volume: claim.spec.volumeName ?? '' });
    reconcile.event(
      claim,
      'Warning',
      'ClaimLost',
      'Bound claim has lost its PersistentVolume. Data on the volume is lost!',
    );
    reconcile.write((client) => client.patchStatus(Claims, claim, { phase: 'Lost' }));
  },
  assignDefaultClass({ claim }: Work, reconcile: Reconcile): void {
    const storageClassName = nameOf(required(defaultStorageClass(reconcile.view)));
    reconcile.note(CLASS_ASSIGNED, { claim: reconcile.name, storageClass: storageClassName });
    reconcile.write((client) => client.patch(Claims, required(claim), { spec: { storageClassName } }));
  },
  awaitNamedVolume: ({ claim }: Work, reconcile: Reconcile): void =>
    hold(
      reconcile,
      `its volume ${claim?.spec.volumeName} is missing, taken or unsuitable`,
      'It is bound once that volume suits it.',
    ),
  awaitConsumer({ claim }: Work, reconcile: Reconcile): void {
    hold(
      reconcile,
      'its class waits for a first consumer',
      'It gets a volume when the scheduler has chosen a Node for a pod that uses it.',
    );
    reconcile.event(
      required(claim),
      'Normal',
      'WaitForFirstConsumer',
      'waiting for first consumer to be created before binding',
    );
  },
  awaitProvisioner: (_: Work, reconcile: Reconcile): void =>
    hold(reconcile, 'its volume is still to be provisioned', 'It is bound when the driver has made the volume.'),
  reportNoVolume(work: Work, reconcile: Reconcile): void {
    const claim = required(work.claim);
    const { storageClassName: name } = claim.spec;
    const missing = name && !classOf(claim, reconcile.view);
    const lack = missing ? `its class ${name} does not exist` : name ? 'its class provisions none' : 'it has no class';
    hold(
      reconcile,
      `no volume suits it and ${lack}`,
      'Create a PersistentVolume for it, or a StorageClass that provisions one.',
    );
    if (missing)
      reconcile.event(claim, 'Warning', 'ProvisioningFailed', `storageclass.storage.k8s.io "${name}" not found`);
    if (!name)
      reconcile.event(
        claim,
        'Normal',
        'FailedBinding',
        'no persistent volumes available for this claim and no storage class is set',
      );
  },
};
