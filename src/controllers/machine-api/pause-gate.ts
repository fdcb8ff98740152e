import { conditionOf, type Condition } from '../../api/conditions';
import type { Authority, MapiObject } from './api/types';
import { nameOf } from '../../api/object';
import type { Source } from '../../engine/rule';
import { MAPI_WAITS_FOR_AUTHORITY } from './switches';
import { given, type Verdict } from '../../runtime/chart';
import type { Reconcile } from '../../runtime/reconcile';
import { eitherKind } from './either-kind';
import { operatorSource } from './upstream';

// The first stage of both the MachineSet and the Machine chart, where migration is on.

interface Gated {
  object: MapiObject;
}

const SOURCES: [Source, Source] = [
  operatorSource('machine/controller.go', 'Reconcile'),
  operatorSource('machineset/controller.go', 'Reconcile'),
];

const AUTHORITY_COPIED = eitherKind<{ name: string; requested: string }>(
  {
    id: 'pause-gate/authority-copied',
    effect: 'reports',
    evidence: 'read',
    say: ({ name, requested }) => `${name} has no authority in its status yet, so it records ${requested} first.`,
  },
  SOURCES,
);

const PAUSED = eitherKind<{ name: string; authority?: Authority }>(
  {
    id: 'pause-gate/paused',
    effect: 'waits',
    evidence: 'ran',
    say: ({ name, authority }) =>
      authority === 'Migrating'
        ? `${name} is migrating, so the Machine API pauses and leaves it alone.`
        : `Cluster API is authoritative for ${name}, so the Machine API leaves it alone.`,
    release: () => 'It acts again once status.authoritativeAPI is MachineAPI.',
  },
  SOURCES,
);

const UNPAUSED = eitherKind<{ name: string; authority?: Authority }>(
  {
    id: 'pause-gate/unpaused',
    effect: 'reports',
    evidence: 'ran',
    say: ({ name, authority }) =>
      authority
        ? `The Machine API is authoritative for ${name}, so it is not paused.`
        : `${name} has no authority in its status yet, and this release carries on as if it were the Machine API's.`,
  },
  SOURCES,
);

export function pausedCondition({ status }: MapiObject): Condition {
  const authority = status?.authoritativeAPI;
  const message = authority
    ? `The AuthoritativeAPI status is set to '${authority}'`
    : 'The AuthoritativeAPI is not set';
  return authority && authority !== 'MachineAPI'
    ? { type: 'Paused', status: 'True', reason: 'AuthoritativeAPINotMachineAPI', message }
    : { type: 'Paused', status: 'False', reason: 'AuthoritativeAPIMachineAPI', message, severity: 'Info' };
}

export function pausedConditionIsStale(object: MapiObject): boolean {
  const [current, wanted] = [conditionOf(object.status?.conditions, 'Paused'), pausedCondition(object)];
  return current?.status !== wanted.status || current.message !== wanted.message;
}

export function notePause(object: MapiObject, reconcile: Reconcile): void {
  const facts = { name: nameOf(object), authority: object.status?.authoritativeAPI };
  reconcile.note(pausedCondition(object).status === 'True' ? PAUSED(reconcile) : UNPAUSED(reconcile), facts);
}

export const gateGuards = {
  migrationOn: (_: Gated, reconcile: Reconcile): boolean => reconcile.installation.migration,
  authorityAwaited: ({ object }: Gated, reconcile: Reconcile): boolean =>
    !object.status?.authoritativeAPI && reconcile.switchValue(MAPI_WAITS_FOR_AUTHORITY),
  notAuthoritative: ({ object }: Gated): Verdict =>
    given(pausedCondition(object).status === 'True', { authority: object.status?.authoritativeAPI ?? '' }),
};

export function copyAuthority({ object }: Gated, reconcile: Reconcile): void {
  const requested = object.spec.authoritativeAPI ?? 'MachineAPI';
  reconcile.note(AUTHORITY_COPIED(reconcile), { name: nameOf(object), requested });
  reconcile.write((client) => client.patchStatus(reconcile.kind, object, { authoritativeAPI: requested }));
}

/** The chart supplies the guard `pausedConditionDue` and the action `recordPause`, and has a state `#reconcile` to go on to. */
export const pauseGate = {
  description: 'Goes on only while the Machine API is authoritative',
  initial: 'readAuthority',
  states: {
    readAuthority: {
      description: 'Reads which API is authoritative',
      always: [
        { guard: 'authorityAwaited', target: 'patchStatusAuthoritativeAPI' },
        { guard: 'notAuthoritative', target: 'pause' },
        { guard: 'pausedConditionDue', target: 'unpause' },
        { target: '#reconcile' },
      ],
    },
    patchStatusAuthoritativeAPI: {
      description: 'Copies the authority into status',
      entry: 'copyAuthority',
      on: { ok: '#idle' },
    },
    pause: { description: 'Reports Paused, and stops', entry: 'recordPause', on: { ok: '#idle' } },
    unpause: { description: 'Reports that it is not paused', entry: 'recordPause', on: { ok: '#reconcile' } },
  },
} as const;
