import { ignoring } from '../../../api/errors';
import { SYNC_FINALIZER } from '../../machine-api/api/names';
import { hasFinalizer, isDeleting, withFinalizer, withoutFinalizer, type KubeObject } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { aboutCounterpart, kindOf, type Side } from '../pair';
import { writeSide } from './mirror';
import { API_NAMES, AWAITS_OWNER, DELETION_PASSED, FINALIZER_ADDED, FINALIZER_REMOVED } from './rules';
import { originalName, subjectOf, type SyncWork } from './work';

const SIDES: readonly Side[] = ['mapi', 'capi', 'infra'];

function isLive(object: KubeObject | undefined): object is KubeObject {
  return object !== undefined && !isDeleting(object);
}

function sideWithoutFinalizer(work: SyncWork): Side | undefined {
  return SIDES.find((side) => {
    const object = work[side];
    return isLive(object) && !hasFinalizer(object, SYNC_FINALIZER);
  });
}

/** As upstream, it replaces the whole list, with no version check. */
function setFinalizers(work: SyncWork, side: Side, reconcile: Reconcile, finalizers: string[]): void {
  const object = required(work[side]);
  writeSide(work, side, reconcile, (client) =>
    client.patch(kindOf(object, reconcile), object, { metadata: { finalizers } }),
  );
}

export function holds(object: KubeObject | undefined, finalizer: string): boolean {
  return object !== undefined && hasFinalizer(object, finalizer);
}

/** Does nothing if that side lacks the finalizer. `explain` replaces the usual note. */
export function removeFinalizer(
  work: SyncWork,
  side: Side,
  finalizer: string,
  reconcile: Reconcile,
  explain?: () => void,
): void {
  const object = work[side];
  if (!object || !hasFinalizer(object, finalizer)) return;
  if (explain) explain();
  else
    reconcile.note(
      FINALIZER_REMOVED(reconcile),
      { ...subjectOf(reconcile), side: API_NAMES[side], finalizer },
      aboutCounterpart(work, reconcile),
    );
  setFinalizers(work, side, reconcile, withoutFinalizer(object, finalizer));
}

/** Does nothing if that side is gone or already deleting. `explain` replaces the usual note. */
export function passDeletionTo(work: SyncWork, side: Side, reconcile: Reconcile, explain?: () => void): void {
  const object = work[side];
  if (!isLive(object)) return;
  const [from, to] = [API_NAMES[side === 'mapi' ? 'capi' : 'mapi'], API_NAMES[side]];
  if (explain) explain();
  else
    reconcile.note(
      DELETION_PASSED(reconcile),
      { ...subjectOf(reconcile), from, to, ofMirror: side === work.from },
      aboutCounterpart(work, reconcile),
    );
  writeSide(work, side, reconcile, (client) =>
    ignoring('NotFound', () => client.delete(kindOf(object, reconcile), object)),
  );
}

/** The guards that lead to deletion. `passesOn` gives the sides whose deletion this release passes on to the other. */
export function deletionGate(
  passesOn: (work: SyncWork, reconcile: Reconcile) => readonly Side[],
): Record<'deletionToPassOn' | 'lacksSyncFinalizer', (work: SyncWork, reconcile: Reconcile) => boolean> {
  return {
    deletionToPassOn: (work, reconcile) => passesOn(work, reconcile).some((side) => work[side] && !isLive(work[side])),
    lacksSyncFinalizer: (work, reconcile) =>
      sideWithoutFinalizer(work) !== undefined && passesOn(work, reconcile).length > 0,
  };
}

export const deletionGuards = {
  machineApiLive: ({ mapi }: SyncWork): boolean => isLive(mapi),
  clusterApiLive: ({ capi }: SyncWork): boolean => isLive(capi),
  clusterApiGone: ({ capi }: SyncWork): boolean => capi === undefined,
  machineApiLeads: ({ from }: SyncWork): boolean => from === 'mapi',
};

export const deletionActions = {
  addFinalizer(work: SyncWork, reconcile: Reconcile): void {
    const side = required(sideWithoutFinalizer(work));
    reconcile.note(FINALIZER_ADDED(reconcile), { ...subjectOf(reconcile), side: API_NAMES[side] });
    setFinalizers(work, side, reconcile, withFinalizer(required(work[side]), SYNC_FINALIZER));
  },
  deleteMapi: (work: SyncWork, reconcile: Reconcile): void => passDeletionTo(work, 'mapi', reconcile),
  deleteCapi: (work: SyncWork, reconcile: Reconcile): void => passDeletionTo(work, 'capi', reconcile),
  releaseMapi: (work: SyncWork, reconcile: Reconcile): void => removeFinalizer(work, 'mapi', SYNC_FINALIZER, reconcile),
  releaseCapi: (work: SyncWork, reconcile: Reconcile): void => removeFinalizer(work, 'capi', SYNC_FINALIZER, reconcile),
  awaitOriginal(work: SyncWork, reconcile: Reconcile): void {
    reconcile.note(
      AWAITS_OWNER(reconcile),
      { ...subjectOf(reconcile), original: originalName(work) },
      aboutCounterpart(work, reconcile),
    );
  },
};
