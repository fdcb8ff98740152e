import type { MirroredKinds } from '../api/mirrors';
import type { Reconcile } from '../../../runtime/reconcile';
import { readPair } from '../pair';
import { nextAuthority } from './authority';
import { isDone, newSidePaused, type Work } from './steps';

/** A pair that is where it should be needs no reconcile, unless it was left paused and someone may ask why. */
export function beginMigration(kinds: MirroredKinds, reconcile: Reconcile): Work | undefined {
  const { mapi, ...others } = readPair(kinds, reconcile);
  const pair = mapi && { mapi, ...others };
  if (!pair || (isDone(pair) && !newSidePaused(pair))) return undefined;
  return { ...pair, next: nextAuthority(pair, reconcile) };
}
