import type { Rule } from '../../../engine/rule';
import { syncSource } from '../upstream';

// Sets and Machines migrate by the same steps, in two controllers.

const source = syncSource('machine-migration', 'Reconcile');

interface Move {
  name: string;
  from: string;
  to: string;
}

export const AUTHORITY_COPIED: Rule<Move> = {
  id: 'migration/authority-copied',
  effect: 'reports',
  source,
  evidence: 'ran',
  say: ({ name, to }): string => `${name} is new, so ${to} becomes authoritative for it at once.`,
};

export const AWAITS_SYNC: Rule<Move & { problem?: string }> = {
  id: 'migration/awaits-sync',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ name, to, problem }): string =>
    `${name} cannot move to ${to} while Synchronized is not True${problem ? `: ${problem}` : ''}.`,
  release: (): string => 'It goes on when the sync controller has brought the mirror up to date.',
};

export const AWAITS_GENERATION: Rule<Move & { synchronized: number; generation?: number; migrating: boolean }> = {
  id: 'migration/awaits-generation',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ name, synchronized, generation, migrating }): string =>
    `${name} is at generation ${generation}, but only ${synchronized} is synchronized.${migrating ? ' The sync does not run while it is Migrating.' : ''}`,
  release: ({ migrating }): string =>
    migrating
      ? 'Nothing will: each controller waits for the other. Setting status.authoritativeAPI back by hand restarts the sync.'
      : 'It goes on when the sync controller has copied that generation.',
};

export const STARTED: Rule<Move> = {
  id: 'migration/started',
  effect: 'acts',
  source,
  evidence: 'ran',
  say: ({ name, from, to }): string =>
    `${name} is to move from ${from} to ${to}, so it turns Migrating. The sync stops.`,
};

export const PAUSE_REQUESTED: Rule<{ kind: string; name: string }> = {
  id: 'migration/pause-requested',
  effect: 'acts',
  source: syncSource('machine-migration', 'requestOldAuthoritativeResourcePaused'),
  evidence: 'ran',
  say: ({ kind, name }): string => `It puts the paused annotation on Cluster API's ${kind} ${name}.`,
};

export const AWAITS_PAUSE: Rule<Move> = {
  id: 'migration/awaits-pause',
  effect: 'waits',
  source: syncSource('machine-migration', 'isOldAuthoritativeResourcePaused'),
  evidence: 'ran',
  say: ({ name, from }): string => `It waits for ${from} to confirm that it has stopped acting on ${name}.`,
  release: ({ from }): string => `It goes on when the ${from} controller sets Paused to True.`,
};

export const UNPAUSED: Rule<{ kind: string; name: string }> = {
  id: 'migration/unpaused',
  effect: 'acts',
  source: syncSource('machine-migration', 'ensureUnpauseRequestedOnNewAuthoritativeResource'),
  evidence: 'ran',
  say: ({ kind, name }): string => `It removes the paused annotation from Cluster API's ${kind} ${name}.`,
};

export const HANDED_OVER: Rule<Move> = {
  id: 'migration/handed-over',
  effect: 'acts',
  source: syncSource('machine-migration', 'setNewAuthoritativeAPIAndResetSynchronized'),
  evidence: 'ran',
  say: ({ name, from, to }): string => `${from} has paused, so ${to} is now authoritative for ${name}.`,
};

export const LEFT_PAUSED: Rule<{ name: string }> = {
  id: 'migration/left-paused',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ name }): string =>
    `The status of ${name} says that it has moved, so it does nothing, though the Cluster API side is still paused. No controller acts on it.`,
  release: (): string => 'Remove the annotation cluster.x-k8s.io/paused by hand.',
};
