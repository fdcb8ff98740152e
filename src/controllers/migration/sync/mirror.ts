import { conditionOf, type Condition } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import type { MapiObject } from '../../machine-api/api/types';
import { isJsonObject, mergePatch, patchBetween, type JsonObject } from '../../../api/merge-patch';
import { tidyMetadata } from '../../../api/metadata';
import { NOT_STORED, type KubeObject, type ObjectMeta } from '../../../api/object';
import type { WriteClient } from '../../../api/write-client';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Switch } from '../../../versions/switch';
import { aboutCounterpart, applyStatus, kindOf, type Pair, type Side } from '../pair';
import {
  API_NAMES,
  NOT_SYNCHRONIZED,
  OVERWRITTEN,
  STANDS_BY,
  STATUS_MIRRORED,
  SYNCHRONIZED,
  MIRROR_CREATED,
} from './rules';
import { mirrorIsPaused, originalName, subjectOf, targetOf, type Problem, type SyncWork } from './work';

type Content = Pick<ObjectMeta, 'labels' | 'annotations' | 'ownerReferences'>;

/** `existing` with new content, or else a new object with the identity `fresh`. */
export function shaped<T extends KubeObject>(
  kind: Kind<T>,
  existing: T | undefined,
  fresh: Partial<ObjectMeta>,
  content: Content,
  spec: T['spec'],
): KubeObject & Pick<T, 'spec'> & Partial<Pick<T, 'status'>> {
  const metadata = tidyMetadata({ ...(existing?.metadata ?? { name: '', ...NOT_STORED, ...fresh }), ...content });
  return { ...existing, apiVersion: kind.apiVersion, kind: kind.kind, metadata, spec };
}

/** The fields in which two objects differ, two levels deep. */
function differences(existing: KubeObject | undefined, wanted: KubeObject | undefined): string[] {
  return Object.entries(patchBetween(existing, wanted) ?? {}).flatMap(([part, change]) =>
    isJsonObject(change) ? Object.keys(change).map((field) => `${part}.${field}`) : [part],
  );
}

function touchesOnly(patch: unknown, [field, ...rest]: readonly string[]): boolean {
  if (field === undefined) return true;
  return isJsonObject(patch) && Object.keys(patch).join() === field && touchesOnly(patch[field], rest);
}

/** Names the reason that `Synchronized` gets if this state's write fails. */
export function ifWriteFails(work: SyncWork, reason: string): void {
  work.failureReason = reason;
}

/** Sends a write, and keeps the reply as that side of the pair. */
export function writeSide(
  work: Pair,
  side: Side,
  reconcile: Reconcile,
  send: (client: WriteClient) => KubeObject | undefined,
): void {
  reconcile.write(send, (reply) => void (reply && Object.assign(work, { [side]: reply })));
}

/**
 * compareMAPIMachines and compareMAPIMachineSets. Before `fix`, each compared the mirror's `providerSpec` with itself.
 * `path` leads to that field.
 */
export function mirrorDiffers(
  work: SyncWork,
  reconcile: Reconcile,
  fix: Switch<boolean>,
  path: readonly string[],
): boolean {
  const difference = patchBetween(work[targetOf(work)], work.wanted);
  return difference !== undefined && (!touchesOnly(difference, path) || reconcile.switchValue(fix));
}

export function statusDiffers(object: KubeObject | undefined, patch: JsonObject): boolean {
  return object !== undefined && mergePatch(object.status, patch) !== object.status;
}

export function writeMirroredStatus(work: SyncWork, side: Side, reconcile: Reconcile, patch: JsonObject): void {
  const mirror = required(work[side]);
  reconcile.note(STATUS_MIRRORED(reconcile), { ...subjectOf(reconcile), side: API_NAMES[side] });
  ifWriteFails(work, `FailedToUpdate${targetOf(work).toUpperCase()}${reconcile.kind.kind}`);
  writeSide(work, side, reconcile, (client) => client.patchStatus(kindOf(mirror, reconcile), mirror, patch));
}

function synchronizedCondition(work: SyncWork, reconcile: Reconcile): Condition {
  const message = `Successfully synchronized ${work.from.toUpperCase()} ${reconcile.kind.kind} to ${targetOf(work).toUpperCase()}`;
  return { type: 'Synchronized', status: 'True', reason: 'ResourceSynchronized', message };
}

function isRecorded(mapi: MapiObject | undefined, { status, message }: Condition): boolean {
  const current = conditionOf(mapi?.status?.conditions, 'Synchronized');
  return current?.status === status && current.message === message;
}

function noticeReverted(work: SyncWork, mirror: KubeObject, fields: string[], reconcile: Reconcile): void {
  const { cause } = reconcile.record;
  if (cause?.actor !== 'user' || cause.key !== keyOf(kindOf(mirror, reconcile), mirror)) return;
  reconcile.notice(
    `The edit to ${fields.join(', ')} of the ${API_NAMES[targetOf(work)]} ${mirror.kind} ${reconcile.name} was reverted: it is a mirror. Edit the ${originalName(work)} ${mirror.kind}, which is authoritative.`,
  );
}

export const mirrorGuards = {
  authorityUnsettled({ mapi }: SyncWork): Verdict {
    const authority = mapi?.status?.authoritativeAPI ?? '';
    return given(mapi !== undefined && (authority === '' || authority === 'Migrating'), { authority });
  },
  clusterApiLeads: ({ from }: SyncWork): boolean => from === 'capi',
  mirrorMissing: (work: SyncWork): boolean => work[targetOf(work)] === undefined,
  syncUnrecorded(work: SyncWork, reconcile: Reconcile): Verdict {
    const [recorded, generation] = [work.mapi?.status?.synchronizedGeneration, work[work.from]?.metadata.generation];
    const unrecorded = recorded !== generation || !isRecorded(work.mapi, synchronizedCondition(work, reconcile));
    return given(unrecorded, { synchronizedGeneration: recorded ?? 0, generation });
  },
};

export const mirrorActions = {
  standBy(work: SyncWork, reconcile: Reconcile): void {
    const migrating = work.mapi?.status?.authoritativeAPI === 'Migrating';
    reconcile.note(STANDS_BY(reconcile), { ...subjectOf(reconcile), migrating }, aboutCounterpart(work, reconcile));
  },
  createMirror(work: SyncWork, reconcile: Reconcile): void {
    const [side, wanted] = [targetOf(work), required(work.wanted)];
    const kind = kindOf(wanted, reconcile);
    const leads = side === 'capi' && !mirrorIsPaused(work);
    reconcile.note(
      MIRROR_CREATED(reconcile),
      { ...subjectOf(reconcile), side: API_NAMES[side], leads },
      { about: [keyOf(kind, wanted)] },
    );
    ifWriteFails(work, `FailedToCreate${side.toUpperCase()}${kind.kind}`);
    writeSide(work, side, reconcile, (client) => client.create(kind, wanted));
  },
  overwriteMirror(work: SyncWork, reconcile: Reconcile): void {
    const [side, wanted] = [targetOf(work), required(work.wanted)];
    const fields = differences(work[side], wanted);
    const facts = { ...subjectOf(reconcile), side: API_NAMES[side], original: originalName(work), fields };
    reconcile.note(OVERWRITTEN(reconcile), facts, aboutCounterpart(work, reconcile));
    noticeReverted(work, wanted, fields, reconcile);
    ifWriteFails(work, `FailedToUpdate${side.toUpperCase()}${wanted.kind}`);
    writeSide(work, side, reconcile, (client) => client.update(kindOf(wanted, reconcile), wanted));
  },
  recordSync(work: SyncWork, reconcile: Reconcile): void {
    const { generation } = required(work[work.from]).metadata;
    reconcile.note(
      SYNCHRONIZED(reconcile),
      { ...subjectOf(reconcile), original: originalName(work), generation },
      aboutCounterpart(work, reconcile),
    );
    applyStatus(
      required(work.mapi),
      reconcile,
      { synchronizedGeneration: generation },
      synchronizedCondition(work, reconcile),
    );
  },
};

/** `obstacle` gives what kept the conversion from starting, and is asked unless a write has failed. */
export function reportProblem<W extends SyncWork>(
  work: W,
  reconcile: Reconcile,
  obstacle: (work: W, reconcile: Reconcile) => Problem | undefined,
): void {
  const { reason, retry, message } = reconcile.error
    ? { reason: required(work.failureReason), message: reconcile.error.message, retry: true }
    : required(obstacle(work, reconcile));
  const condition: Condition = { type: 'Synchronized', status: 'False', severity: 'Error', reason, message };
  reconcile.note(NOT_SYNCHRONIZED(reconcile), { ...subjectOf(reconcile), message }, aboutCounterpart(work, reconcile));
  if (retry) reconcile.error ??= new Error(message);
  if (!work.mapi) reconcile.event(required(work.capi), 'Warning', 'SynchronizationWarning', message);
  else if (!isRecorded(work.mapi, condition)) applyStatus(work.mapi, reconcile, {}, condition);
}
