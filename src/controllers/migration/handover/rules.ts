import { eitherKind } from '../../machine-api/either-kind';
import { bothMigrations } from '../upstream';

// Sets and Machines migrate by the same steps, in two controllers.

interface Move {
  name: string;
  from: string;
  to: string;
}

export const AUTHORITY_COPIED = eitherKind<Move>(
  {
    id: 'migration/authority-copied',
    effect: 'reports',
    evidence: 'ran',
    say: ({ name, to }) => `${name} is new, so ${to} becomes authoritative for it at once.`,
  },
  bothMigrations('Reconcile'),
);

export const AWAITS_SYNC = eitherKind<Move & { problem?: string }>(
  {
    id: 'migration/awaits-sync',
    effect: 'waits',
    evidence: 'read',
    say: ({ name, to, problem }) =>
      `${name} cannot move to ${to} while Synchronized is not True${problem ? `: ${problem}` : ''}.`,
    release: () => 'It goes on when the sync controller has brought the mirror up to date.',
  },
  bothMigrations('Reconcile'),
);

export const AWAITS_GENERATION = eitherKind<Move & { synchronized: number; generation?: number; migrating: boolean }>(
  {
    id: 'migration/awaits-generation',
    effect: 'waits',
    evidence: 'read',
    say: ({ name, synchronized, generation, migrating }) =>
      `${name} is at generation ${generation}, but only ${synchronized} is synchronized.${migrating ? ' The sync does not run while it is Migrating.' : ''}`,
    release: ({ migrating }) =>
      migrating
        ? 'Nothing will: each controller waits for the other. Setting status.authoritativeAPI back by hand restarts the sync.'
        : 'It goes on when the sync controller has copied that generation.',
  },
  bothMigrations('Reconcile'),
);

export const STARTED = eitherKind<Move>(
  {
    id: 'migration/started',
    effect: 'acts',
    evidence: 'ran',
    say: ({ name, from, to }) => `${name} is to move from ${from} to ${to}, so it turns Migrating. The sync stops.`,
  },
  bothMigrations('Reconcile'),
);

export const PAUSE_REQUESTED = eitherKind<{ kind: string; name: string }>(
  {
    id: 'migration/pause-requested',
    effect: 'acts',
    evidence: 'ran',
    say: ({ kind, name }) => `It puts the paused annotation on Cluster API's ${kind} ${name}.`,
  },
  bothMigrations('requestOldAuthoritativeResourcePaused'),
);

export const AWAITS_PAUSE = eitherKind<Move>(
  {
    id: 'migration/awaits-pause',
    effect: 'waits',
    evidence: 'ran',
    say: ({ name, from }) => `It waits for ${from} to confirm that it has stopped acting on ${name}.`,
    release: ({ from }) => `It goes on when the ${from} controller sets Paused to True.`,
  },
  bothMigrations('isOldAuthoritativeResourcePaused'),
);

export const UNPAUSED = eitherKind<{ kind: string; name: string }>(
  {
    id: 'migration/unpaused',
    effect: 'acts',
    evidence: 'ran',
    say: ({ kind, name }) => `It removes the paused annotation from Cluster API's ${kind} ${name}.`,
  },
  bothMigrations('ensureUnpauseRequestedOnNewAuthoritativeResource'),
);

export const HANDED_OVER = eitherKind<Move>(
  {
    id: 'migration/handed-over',
    effect: 'acts',
    evidence: 'ran',
    say: ({ name, from, to }) => `${from} has paused, so ${to} is now authoritative for ${name}.`,
  },
  bothMigrations('setNewAuthoritativeAPIAndResetSynchronized'),
);

export const LEFT_PAUSED = eitherKind<{ name: string }>(
  {
    id: 'migration/left-paused',
    effect: 'waits',
    evidence: 'read',
    say: ({ name }) =>
      `The status of ${name} says that it has moved, so it does nothing, though the Cluster API side is still paused. No controller acts on it.`,
    release: () => 'Remove the annotation cluster.x-k8s.io/paused by hand.',
  },
  bothMigrations('Reconcile'),
);
