import { conditionOf, type Condition } from '../../api/conditions';
import type { Kind } from '../../api/kind';
import { MAPI_NAMESPACE } from '../../api/machine-api/names';
import type { Authority, MapiObject } from '../../api/machine-api/types';
import { nameOf } from '../../api/object';
import type { Rule } from '../../engine/rule';
import { MAPI_WAITS_FOR_AUTHORITY } from '../../versions/switches/machine-api';
import { given, type State, type Verdict } from '../runtime/chart';
import type { Pass } from '../runtime/pass';
import { operatorSource } from './upstream';

// The first states of both the MachineSet and the Machine chart, where migration is on.

interface Gated {
  object: MapiObject;
}

const source = operatorSource('machine/controller.go', 'Reconcile');

const AUTHORITY_COPIED: Rule<{ name: string; requested: string }> = {
  id: 'mapi/authority-copied',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ name, requested }): string => `${name} has no authority in its status yet, so it records ${requested} first.`,
};

const PAUSED: Rule<{ name: string; authority?: Authority }> = {
  id: 'mapi/paused',
  effect: 'waits',
  source,
  evidence: 'ran',
  say: ({ name, authority }): string =>
    authority === 'Migrating'
      ? `${name} is migrating, so the Machine API pauses and leaves it alone.`
      : `Cluster API is authoritative for ${name}, so the Machine API leaves it alone.`,
  release: (): string => 'It acts again once status.authoritativeAPI is MachineAPI.',
};

const UNPAUSED: Rule<{ name: string; authority?: Authority }> = {
  id: 'mapi/unpaused',
  effect: 'reports',
  source,
  evidence: 'ran',
  say: ({ name, authority }): string =>
    authority
      ? `The Machine API is authoritative for ${name}, so it is not paused.`
      : `${name} has no authority in its status yet, and this release carries on as if it were the Machine API's.`,
};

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

export function notePause(object: MapiObject, pass: Pass): void {
  const facts = { name: nameOf(object), authority: object.status?.authoritativeAPI };
  pass.note(pausedCondition(object).status === 'True' ? PAUSED : UNPAUSED, facts);
}

/** Names what a real cluster would treat otherwise. */
export function noticeMisplaced({ kind, metadata, spec }: MapiObject, pass: Pass): void {
  if (metadata.ownerReferences) return;
  if (spec.authoritativeAPI === 'ClusterAPI' && !pass.installation.migration) {
    pass.notice(
      `authoritativeAPI has no effect on ${kind} ${metadata.name}: migration runs only in the openshift-tech-preview cluster, on AWS from 4.19.`,
    );
  }
  if (metadata.namespace !== MAPI_NAMESPACE) {
    pass.notice(
      `${kind} ${metadata.name} is in namespace ${metadata.namespace}. It is simulated, but the real Machine API watches only ${MAPI_NAMESPACE}.`,
    );
  }
}

export const gateGuards = {
  migrationOn: (_: Gated, pass: Pass): boolean => pass.installation.migration,
  authorityAwaited: ({ object }: Gated, pass: Pass): boolean =>
    !object.status?.authoritativeAPI && pass.position(MAPI_WAITS_FOR_AUTHORITY),
  notAuthoritative: ({ object }: Gated): Verdict =>
    given(pausedCondition(object).status === 'True', { authority: object.status?.authoritativeAPI ?? '' }),
};

export function copyAuthority({ object }: Gated, pass: Pass): void {
  const requested = object.spec.authoritativeAPI ?? 'MachineAPI';
  pass.note(AUTHORITY_COPIED, { name: nameOf(object), requested });
  pass.write((client): unknown =>
    client.patchStatus(pass.kind as Kind<MapiObject>, object, { authoritativeAPI: requested }),
  );
}

type GateState = 'pauseGate' | 'copyAuthority' | 'pause' | 'unpause';

/** The chart supplies the guard `pausedConditionDue` and the action `recordPause`, and goes on at `next`. */
export function gateStates<Next extends string>(
  next: Next,
): Record<
  GateState,
  State<GateState | Next | 'idle', keyof typeof gateGuards | 'pausedConditionDue', 'copyAuthority' | 'recordPause'>
> {
  return {
    pauseGate: {
      about: 'Reads which API is authoritative',
      always: [
        { guard: 'authorityAwaited', target: 'copyAuthority' },
        { guard: 'notAuthoritative', target: 'pause' },
        { guard: 'pausedConditionDue', target: 'unpause' },
        { target: next },
      ],
    },
    copyAuthority: { about: 'Copies the authority into status', entry: 'copyAuthority', on: { ok: 'idle' } },
    pause: { about: 'Reports Paused, and stops', entry: 'recordPause', on: { ok: 'idle' } },
    unpause: { about: 'Reports that it is not paused', entry: 'recordPause', on: { ok: next } },
  };
}
