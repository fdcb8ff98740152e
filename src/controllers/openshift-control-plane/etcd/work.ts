import { keyOf, type Key } from '../../../api/key';
import { ConfigMaps, type ConfigMap } from '../../../api/kinds/core';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import type { EtcdMember } from '../../../model/etcd';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachines } from '../../machine-api/api/kinds';
import type { MapiMachine } from '../../machine-api/api/types';
import { memberChange, membersOf, REVISED_ANNOTATION, type Member } from '../api/members';
import type { Operand } from '../api/operands';

/** Our own figure for how long new static pods take to reach every master, after a change of voters. */
const REVISION_MS = 4 * MINUTE;

export interface Work {
  roster: ConfigMap;
  members: Member[];
  masters: MapiMachine[];
  /** How many masters the cluster was installed with. */
  desired: number;
  /** What it has yet to create. */
  missing: Operand[];
}

export function keysOf(masters: readonly (MapiMachine | undefined)[]): Key[] {
  return masters.flatMap((master) => (master ? [keyOf(MapiMachines, master)] : []));
}

export function unhealthyOf({ members }: Work): Member[] {
  return members.filter(({ healthy }) => !healthy);
}

/** The Machine's name, by which users know it. */
export function titleOf({ name, master }: Member): string {
  return master?.metadata.name ?? name;
}

/** The time in one of the roster's annotations. */
export function notedAtMs({ roster }: Work, { clock }: Reconcile, annotation: string): number {
  const notedAt = annotationOf(roster, annotation);
  return notedAt ? clock.msOf(notedAt) : -Infinity;
}

export function revisionEndMs(work: Work, reconcile: Reconcile): number {
  return notedAtMs(work, reconcile, REVISED_ANNOTATION) + REVISION_MS;
}

/** It is locked to the version that was read, as etcd takes one change of members at a time. */
export function patchRoster(work: Work, reconcile: Reconcile, patch: object): void {
  reconcile.write(
    (client) => client.update(ConfigMaps, mergePatch(work.roster, patch)),
    (roster) => void Object.assign(work, { roster, members: membersOf(roster, reconcile.view) }),
  );
}

/** Null removes the member. */
export function setRole(work: Work, reconcile: Reconcile, name: string, role: EtcdMember['role'] | null): void {
  patchRoster(work, reconcile, memberChange(work.roster, name, role, reconcile.now));
}
