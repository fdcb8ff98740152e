import { oldConditions, oldStatusOf } from '../api/old-status';
import type { DeprecatedStatus } from '../api/types';
import { conditionOf, withConditions, type Condition, type Conditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import type { Kind } from '../../../api/kind';
import { mergePatch, patchBetween, sameFields, withField, type Patch } from '../../../api/merge-patch';
import type { KubeObject } from '../../../api/object';
import type { Note } from '../../../engine/rule';
import { backOff, retryActions, retryGuards } from '../../../runtime/retry';
import { hasV1beta2Status } from './release';
import type { Reconcile } from '../../../runtime/reconcile';
import { CONDITIONS_WRITTEN, METADATA_WRITTEN } from './rules';

export interface Reconciled extends KubeObject {
  status?: { conditions?: Condition[]; deprecated?: { v1beta1?: DeprecatedStatus } };
}

/** A reconcile edits its own copy of the object, and writes the difference at its end. */
export interface Editing<T extends Reconciled = Reconciled> {
  original: T;
  object: T;
  /** What to say of the write of metadata and spec, and of the write of status. */
  specNote?: Note;
  statusNote?: Note;
}

export function edit<T extends Reconciled>(work: Editing<T>, patch: Patch<T>): void {
  work.object = mergePatch(work.object, patch);
}

/** A condition that both API versions have, from whichever this release writes. */
export function eitherCondition(object: Reconciled, type: string): Condition | undefined {
  return conditionOf(object.status?.conditions, type) ?? conditionOf(oldConditions(object), type);
}

/** Sets v1beta2 conditions, where the release has them, and v1beta1 ones. */
export function setConditions(
  work: Editing,
  reconcile: Reconcile,
  current: readonly Condition[],
  old: readonly Condition[] = [],
): void {
  const { object } = work;
  const written = hasV1beta2Status(reconcile) ? current : [];
  work.object = withBoth(object, written, old, reconcile.now, object.metadata.generation);
}

export function withBoth<T extends Reconciled>(
  object: T,
  current: readonly Condition[],
  old: readonly Condition[],
  now: string,
  generation?: number,
): T {
  let status: NonNullable<Reconciled['status']> = object.status ?? {};
  if (current.length > 0)
    status = withField(status, 'conditions', withConditions(status.conditions, current, now, generation));
  const conditions = old.length > 0 && withConditions(oldConditions(object), old, now);
  if (conditions && conditions !== oldConditions(object))
    status = { ...status, deprecated: { v1beta1: { ...oldStatusOf(object), conditions } } };
  return withField(object, 'status', status);
}

/** Sets conditions on the object as the cache now has it. The write conflicts if the cache is behind. */
export function patchConditions(
  kind: Kind<Reconciled>,
  { metadata }: Reconciled,
  reconcile: Reconcile,
  current: readonly Condition[],
  old: readonly Condition[] = [],
): void {
  const latest = reconcile.view.get(kind, metadata.namespace, metadata.name);
  if (!latest) return;
  const wanted = withBoth(latest, current, old, reconcile.now);
  if (wanted !== latest) reconcile.write((client) => ignoring('NotFound', () => client.updateStatus(kind, wanted)));
}

function changedIn(before: Conditions, after: Conditions): Condition[] {
  return before === after ? [] : (after ?? []).filter((condition) => !before?.includes(condition));
}

const CONDITION_FIELDS = ['conditions', 'deprecated'];
const STATUS_FIELD = ['status'];

/** What changed in status, apart from conditions. */
function statusPatch({ original, object }: Editing): Patch<NonNullable<Reconciled['status']>> | undefined {
  const patch = patchBetween(original.status, object.status, CONDITION_FIELDS);
  const v1beta1 = patchBetween(oldStatusOf(original), oldStatusOf(object), CONDITION_FIELDS);
  return v1beta1 ? Object.assign(patch ?? {}, { deprecated: { v1beta1 } }) : patch;
}

/** Cluster API v1.11.3, util/patch/patch.go, Helper.Patch: up to three writes, each of which wakes the watchers. */
export const closingActions = {
  ...retryActions,
  /** Only the conditions that this reconcile changed are set, so those of other controllers survive. */
  writeConditions({ original, object }: Editing, reconcile: Reconcile): void {
    const current = changedIn(original.status?.conditions, object.status?.conditions);
    const old = changedIn(oldConditions(original), oldConditions(object));
    if (current.length + old.length === 0) return;
    const flipped = (current.length > 0 ? current : old).filter(
      ({ type, status }) => eitherCondition(original, type)?.status !== status,
    );
    reconcile.note(CONDITIONS_WRITTEN, {
      name: reconcile.name,
      changed: flipped.map(({ type, status }) => `${type} ${status}`),
    });
    patchConditions(reconcile.kind, object, reconcile, current, old);
  },
  writeSpec({ original, object, specNote }: Editing, reconcile: Reconcile): void {
    const patch = patchBetween(original, object, STATUS_FIELD);
    if (!patch) return;
    if (specNote) reconcile.note(specNote.rule, specNote.facts, specNote);
    else reconcile.note(METADATA_WRITTEN, { name: reconcile.name });
    reconcile.write((client) => ignoring('NotFound', () => client.patch(reconcile.kind, object, patch)));
  },
  writeStatus(work: Editing, reconcile: Reconcile): void {
    const { object, statusNote } = work;
    const patch = statusPatch(work);
    if (!patch) return;
    if (statusNote) reconcile.note(statusNote.rule, statusNote.facts, statusNote);
    reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(reconcile.kind, object, patch)));
  },
};

export const closingGuards = {
  ...retryGuards,
  unchanged: ({ original, object }: Editing): boolean => object === original,
  conditionsChanged: ({ original, object }: Editing): boolean =>
    object.status?.conditions !== original.status?.conditions || oldConditions(object) !== oldConditions(original),
  specChanged: ({ original, object }: Editing): boolean => !sameFields(original, object, STATUS_FIELD),
};

/** From the state that finishes the edits. */
export const toPatchObject = [
  { guard: 'unchanged', target: '#idle' },
  { guard: 'conditionsChanged', target: '#patchObject' },
  { guard: 'specChanged', target: '#patchObject.patch' },
  { target: '#patchObject.patchStatus' },
] as const;

/** The last stage of every Cluster API chart. */
export const patchObject = {
  id: 'patchObject',
  description: 'Writes what it changed, in up to three calls',
  initial: 'patchStatusConditions',
  states: {
    patchStatusConditions: {
      description: 'Writes the conditions',
      entry: 'writeConditions',
      on: {
        ok: [{ guard: 'specChanged', target: 'patch' }, { target: 'patchStatus' }],
        failed: [{ guard: 'conflicted', target: 'backOff' }, { target: 'patch' }],
      },
    },
    backOff: { ...backOff, on: { ok: 'patchStatusConditions' } },
    patch: {
      description: 'Writes metadata and spec',
      entry: 'writeSpec',
      on: { ok: 'patchStatus', failed: 'patchStatus' },
    },
    patchStatus: {
      description: 'Writes the rest of status',
      entry: 'writeStatus',
      on: { ok: '#idle', failed: '#idle' },
    },
  },
} as const;
