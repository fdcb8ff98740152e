import { ignoring } from '../../../api/errors';
import { SYNC_FINALIZER } from '../../../api/machine-api/names';
import { hasFinalizer, isDeleting, withFinalizer, withoutFinalizer, type KubeObject } from '../../../api/object';
import type { Pass } from '../../runtime/pass';
import { aboutTwin, kindOf, type Side } from '../pair';
import { writeSide } from './mirror';
import { API_NAMES, AWAITS_OWNER, DELETION_PASSED, FINALIZER_ADDED, FINALIZER_REMOVED } from './rules';
import { originalName, subjectOf, type SyncWork } from './work';

const SIDES: readonly Side[] = ['mapi', 'capi', 'infra'];

function isLive(object: KubeObject | undefined): object is KubeObject {
  return object !== undefined && !isDeleting(object);
}

function sideWithoutFinalizer(work: SyncWork): Side | undefined {
  return SIDES.find((side): boolean => {
    const object = work[side];
    return isLive(object) && !hasFinalizer(object, SYNC_FINALIZER);
  });
}

/** As upstream, it replaces the whole list, with no version check. */
function setFinalizers(work: SyncWork, side: Side, pass: Pass, finalizers: string[]): void {
  const object = work[side] as KubeObject;
  writeSide(work, side, pass, (client) => client.patch(kindOf(object, pass), object, { metadata: { finalizers } }));
}

export function holds(object: KubeObject | undefined, finalizer: string): boolean {
  return object !== undefined && hasFinalizer(object, finalizer);
}

/** Does nothing if that side lacks the finalizer. `explain` replaces the usual note. */
export function removeFinalizer(work: SyncWork, side: Side, finalizer: string, pass: Pass, explain?: () => void): void {
  const object = work[side];
  if (!object || !hasFinalizer(object, finalizer)) return;
  if (explain) explain();
  else
    pass.note(FINALIZER_REMOVED(pass), { ...subjectOf(pass), side: API_NAMES[side], finalizer }, aboutTwin(work, pass));
  setFinalizers(work, side, pass, withoutFinalizer(object, finalizer));
}

/** Does nothing if that side is gone or already deleting. `explain` replaces the usual note. */
export function passDeletionTo(work: SyncWork, side: Side, pass: Pass, explain?: () => void): void {
  const object = work[side];
  if (!isLive(object)) return;
  const [from, to] = [API_NAMES[side === 'mapi' ? 'capi' : 'mapi'], API_NAMES[side]];
  if (explain) explain();
  else
    pass.note(
      DELETION_PASSED(pass),
      { ...subjectOf(pass), from, to, pitfall: side === work.from },
      aboutTwin(work, pass),
    );
  writeSide(work, side, pass, (client) => ignoring('NotFound', () => client.delete(kindOf(object, pass), object)));
}

export const deletionGuards = {
  eitherDeleting: ({ mapi, capi }: SyncWork): boolean => [mapi, capi].some((twin): unknown => twin && isDeleting(twin)),
  machineApiTwinLive: ({ mapi }: SyncWork): boolean => isLive(mapi),
  clusterApiTwinLive: ({ capi }: SyncWork): boolean => isLive(capi),
  clusterApiTwinGone: ({ capi }: SyncWork): boolean => capi === undefined,
  machineApiLeads: ({ from }: SyncWork): boolean => from === 'mapi',
  lacksSyncFinalizer: (work: SyncWork): boolean => sideWithoutFinalizer(work) !== undefined,
};

export const deletionActions = {
  addFinalizer(work: SyncWork, pass: Pass): void {
    const side = sideWithoutFinalizer(work) as Side;
    pass.note(FINALIZER_ADDED(pass), { ...subjectOf(pass), side: API_NAMES[side] });
    setFinalizers(work, side, pass, withFinalizer(work[side] as KubeObject, SYNC_FINALIZER));
  },
  deleteMapi: (work: SyncWork, pass: Pass): void => passDeletionTo(work, 'mapi', pass),
  deleteCapi: (work: SyncWork, pass: Pass): void => passDeletionTo(work, 'capi', pass),
  releaseMapi: (work: SyncWork, pass: Pass): void => removeFinalizer(work, 'mapi', SYNC_FINALIZER, pass),
  releaseCapi: (work: SyncWork, pass: Pass): void => removeFinalizer(work, 'capi', SYNC_FINALIZER, pass),
  awaitOriginal(work: SyncWork, pass: Pass): void {
    pass.note(AWAITS_OWNER(pass), { ...subjectOf(pass), original: originalName(work) }, aboutTwin(work, pass));
  },
};
