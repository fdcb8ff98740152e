import type { MirroredKinds } from '../api/mirrors';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Watch } from '../../../runtime/controller';
import type { Switches } from '../../../versions/profile';
import { RESYNC_MS } from '../../machine-api/upstream';
import { WATCHES_CAPI } from '../switches';
import { readPair } from '../pair';
import { nextAuthority } from './authority';
import { isDone, newSidePaused, type Work } from './steps';

function watchesCapi(release: Switches): boolean {
  return release.switchValue(WATCHES_CAPI);
}

/** The watches on Cluster API's objects, which wake nothing in a release that lacks them. */
export function capiWatches(...watches: Watch[]): Watch[] {
  return watches.map(({ kinds, keys }): Watch => ({
    kinds,
    keys(event, around) {
      const woken = keys(event, around);
      return woken.length > 0 && watchesCapi(around.installation.profile) ? woken : [];
    },
  }));
}

/** A pair that is where it should be needs no reconcile, unless it was left paused and someone may ask why. */
export function beginMigration(kinds: MirroredKinds, reconcile: Reconcile): Work | undefined {
  const { mapi, ...others } = readPair(kinds, reconcile);
  const pair = mapi && { mapi, ...others };
  if (!pair || (isDone(pair) && !newSidePaused(pair))) return undefined;
  if (!watchesCapi(reconcile)) reconcile.pollAfter(RESYNC_MS - (reconcile.clock.nowMs % RESYNC_MS));
  return { ...pair, next: nextAuthority(pair, reconcile) };
}
