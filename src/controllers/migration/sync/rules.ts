import { eitherKind } from '../../machine-api/either-kind';
import { bothSyncs, LATER } from '../upstream';

// The decisions that set sync and Machine sync have in common. `kind` is MachineSet or Machine.

export interface Subject {
  kind: string;
  name: string;
}

export const API_NAMES = { mapi: 'Machine API', capi: 'Cluster API', infra: 'infrastructure' };

const TO_CAPI = bothSyncs('reconcileMAPIMachinetoCAPIMachine', 'reconcileMAPIMachineSetToCAPIMachineSet');

export const STANDS_BY = eitherKind<Subject & { migrating: boolean }>(
  {
    id: 'sync/stands-by',
    effect: 'waits',
    evidence: 'read',
    say: ({ name, migrating }) =>
      `${name} ${migrating ? 'is Migrating' : 'has no authority in its status yet'}, so nothing is copied, and no deletion is passed on.`,
    release: () => 'It goes on when status.authoritativeAPI is MachineAPI or ClusterAPI.',
  },
  bothSyncs('Reconcile'),
);

export const FINALIZER_ADDED = eitherKind<Subject & { side: string }>(
  {
    id: 'sync/finalizer-added',
    effect: 'reports',
    evidence: 'ran',
    say: ({ kind, name, side }) =>
      `It adds its finalizer to the ${side} ${kind} ${name}, so that a deletion cannot pass unseen.`,
  },
  bothSyncs('ensureSyncFinalizer'),
);

export const MIRROR_CREATED = eitherKind<Subject & { side: string; leads: boolean }>(
  {
    id: 'sync/twin-created',
    effect: 'acts',
    evidence: 'ran',
    say: ({ kind, name, side, leads }) =>
      leads
        ? `Cluster API is to be authoritative for ${name} but has no such ${kind}, so it creates one, unpaused.`
        : `${name} has no ${side} ${kind}, so it creates one as a paused mirror.`,
  },
  TO_CAPI,
);

export const OVERWRITTEN = eitherKind<Subject & { side: string; original: string; fields: string[] }>(
  {
    id: 'sync/overwritten',
    effect: 'reports',
    evidence: 'ran',
    say: ({ kind, name, side, original, fields }) =>
      `The ${side} ${kind} ${name} is a mirror of the ${original} one, so it overwrites what differs: ${fields.join(', ')}.`,
  },
  TO_CAPI,
);

export const SUPPORT_WRITTEN = eitherKind<{ name: string; object: string; change: string }>(
  {
    id: 'sync/support-written',
    effect: 'reports',
    evidence: 'read',
    say: ({ name, object, change }) => `It ${change} ${object}, to match the providerSpec of ${name}.`,
  },
  TO_CAPI,
);

export const STATUS_MIRRORED = eitherKind<Subject & { side: string }>(
  {
    id: 'sync/status-mirrored',
    effect: 'reports',
    evidence: 'read',
    say: ({ kind, name, side }) => `It copies the status of ${name} to the ${side} ${kind}.`,
  },
  bothSyncs('ensureCAPIMachineStatusUpdated', 'ensureCAPIMachineSetStatusUpdated', LATER),
);

export const SYNCHRONIZED = eitherKind<Subject & { original: string; generation?: number }>(
  {
    id: 'sync/synchronized',
    effect: 'reports',
    evidence: 'ran',
    say: ({ kind, name, original, generation }) =>
      `The mirror of ${name} matches generation ${generation} of the ${original} ${kind}, so it reports Synchronized.`,
  },
  bothSyncs('applySynchronizedConditionWithPatch'),
);

export const NOT_SYNCHRONIZED = eitherKind<Subject & { message: string }>(
  {
    id: 'sync/not-synchronized',
    effect: 'waits',
    evidence: 'read',
    say: ({ name, message }) => `It cannot keep the mirror of ${name} up to date: ${message}.`,
    release: () => 'Until that is mended, Synchronized is not True, and no migration can start.',
  },
  TO_CAPI,
);

export const FINALIZER_REMOVED = eitherKind<Subject & { side: string; finalizer: string }>(
  {
    id: 'sync/finalizer-removed',
    effect: 'reports',
    evidence: 'ran',
    say: ({ kind, name, side, finalizer }) =>
      `It removes the finalizer ${finalizer} from the ${side} ${kind} ${name}, which has nothing left to wait for.`,
  },
  bothSyncs('reconcileMAPItoCAPIMachineDeletion', 'reconcileMAPItoCAPIMachineSetDeletion'),
);

/** `ofMirror`: a deletion that crosses from the mirror to the original. */
export const DELETION_PASSED = eitherKind<Subject & { from: string; to: string; ofMirror: boolean }>(
  {
    id: 'sync/deletion-passed',
    effect: 'acts',
    evidence: 'ran',
    say: ({ kind, name, from, to, ofMirror }) =>
      ofMirror
        ? `The ${from} mirror of ${name} is being deleted, so without asking by whom it deletes the authoritative ${to} ${kind} too.`
        : `The ${from} ${kind} ${name} is being deleted, so it deletes the ${to} mirror too.`,
  },
  bothSyncs('reconcileCAPItoMAPIMachineDeletion', 'reconcileCAPItoMAPIMachineSetDeletion'),
);

export const AWAITS_OWNER = eitherKind<Subject & { original: string }>(
  {
    id: 'sync/awaits-owner',
    effect: 'waits',
    evidence: 'ran',
    say: ({ kind, name, original }) =>
      `It holds both copies of ${name} while ${original} finishes deleting its ${kind}.`,
    release: ({ original }) => `It lets go when ${original} has removed its own finalizer.`,
  },
  bothSyncs('reconcileCAPItoMAPIMachineDeletion', 'reconcileCAPItoMAPIMachineSetDeletion'),
);
