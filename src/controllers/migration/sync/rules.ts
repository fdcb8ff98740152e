import type { Rule } from '../../../engine/rule';
import { syncSource } from '../upstream';

// The decisions that set sync and Machine sync have in common. `kind` is MachineSet or Machine.

export interface Subject {
  kind: string;
  name: string;
}

export const API_NAMES = { mapi: 'Machine API', capi: 'Cluster API', infra: 'infrastructure' };

const reconcile = syncSource('machine-sync', 'Reconcile');
const toCapi = syncSource('machine-sync', 'reconcileMAPIMachinetoCAPIMachine');

export const STANDS_BY: Rule<Subject & { migrating: boolean }> = {
  id: 'sync/stands-by',
  effect: 'waits',
  source: reconcile,
  evidence: 'read',
  say: ({ name, migrating }): string =>
    `${name} ${migrating ? 'is Migrating' : 'has no authority in its status yet'}, so nothing is copied, and no deletion is passed on.`,
  release: (): string => 'It goes on when status.authoritativeAPI is MachineAPI or ClusterAPI.',
};

export const FINALIZER_ADDED: Rule<Subject & { side: string }> = {
  id: 'sync/finalizer-added',
  effect: 'reports',
  source: syncSource('machine-sync', 'ensureSyncFinalizer'),
  evidence: 'ran',
  say: ({ kind, name, side }): string =>
    `It adds its finalizer to the ${side} ${kind} ${name}, so that a deletion cannot pass unseen.`,
};

export const TWIN_CREATED: Rule<Subject & { side: string; leads: boolean }> = {
  id: 'sync/twin-created',
  effect: 'acts',
  source: toCapi,
  evidence: 'ran',
  say: ({ kind, name, side, leads }): string =>
    leads
      ? `Cluster API is to be authoritative for ${name} but has no such ${kind}, so it creates one, unpaused.`
      : `${name} has no ${side} ${kind}, so it creates one as a paused mirror.`,
};

export const OVERWRITTEN: Rule<Subject & { side: string; original: string; fields: string[] }> = {
  id: 'sync/overwritten',
  effect: 'reports',
  source: toCapi,
  evidence: 'ran',
  say: ({ kind, name, side, original, fields }): string =>
    `The ${side} ${kind} ${name} is a mirror of the ${original} one, so it overwrites what differs: ${fields.join(', ')}.`,
};

export const SUPPORT_WRITTEN: Rule<{ name: string; object: string; change: string }> = {
  id: 'sync/support-written',
  effect: 'reports',
  source: toCapi,
  evidence: 'read',
  say: ({ name, object, change }): string => `It ${change} ${object}, to match the providerSpec of ${name}.`,
};

export const STATUS_MIRRORED: Rule<Subject & { side: string }> = {
  id: 'sync/status-mirrored',
  effect: 'reports',
  source: { ...syncSource('machine-sync', 'ensureCAPIMachineStatusUpdated'), version: '409c6b44c8' },
  evidence: 'read',
  say: ({ kind, name, side }): string => `It copies the status of ${name} to the ${side} ${kind}.`,
};

export const SYNCHRONIZED: Rule<Subject & { original: string; generation?: number }> = {
  id: 'sync/synchronized',
  effect: 'reports',
  source: syncSource('machine-sync', 'applySynchronizedConditionWithPatch'),
  evidence: 'ran',
  say: ({ kind, name, original, generation }): string =>
    `The mirror of ${name} matches generation ${generation} of the ${original} ${kind}, so it reports Synchronized.`,
};

export const NOT_SYNCHRONIZED: Rule<Subject & { message: string }> = {
  id: 'sync/not-synchronized',
  effect: 'waits',
  source: toCapi,
  evidence: 'read',
  say: ({ name, message }): string => `It cannot keep the mirror of ${name} up to date: ${message}.`,
  release: (): string => 'Until that is mended, Synchronized is not True, and no migration can start.',
};

export const FINALIZER_REMOVED: Rule<Subject & { side: string; finalizer: string }> = {
  id: 'sync/finalizer-removed',
  effect: 'reports',
  source: syncSource('machine-sync', 'reconcileMAPItoCAPIMachineDeletion'),
  evidence: 'ran',
  say: ({ kind, name, side, finalizer }): string =>
    `It removes the finalizer ${finalizer} from the ${side} ${kind} ${name}, which has nothing left to wait for.`,
};

export const DELETION_PASSED: Rule<Subject & { from: string; to: string; fromMirror: boolean }> = {
  id: 'sync/deletion-passed',
  effect: 'acts',
  source: syncSource('machine-sync', 'reconcileCAPItoMAPIMachineDeletion'),
  evidence: 'ran',
  say: ({ kind, name, from, to, fromMirror }): string =>
    fromMirror
      ? `The ${from} mirror of ${name} is being deleted. It does not ask by whom, and deletes the authoritative ${to} ${kind} too.`
      : `The ${from} ${kind} ${name} is being deleted, so it deletes the ${to} mirror too.`,
};

export const AWAITS_OWNER: Rule<Subject & { original: string }> = {
  id: 'sync/awaits-owner',
  effect: 'waits',
  source: syncSource('machine-sync', 'reconcileCAPItoMAPIMachineDeletion'),
  evidence: 'ran',
  say: ({ kind, name, original }): string =>
    `It holds both twins of ${name} while ${original} finishes deleting its ${kind}.`,
  release: ({ original }): string => `It lets go when ${original} has removed its own finalizer.`,
};
