import { HOUR, MINUTE } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';

export const RESYNC_MS = 10 * MINUTE;

/** Upstream sets no timer, and finds that a time has passed at its next resync. A run waits for that if it is near. */
export function awaitResync(reconcile: Reconcile, dueMs: number): void {
  const leftMs = dueMs - reconcile.clock.nowMs;
  if (leftMs >= 0 && leftMs <= HOUR) reconcile.requeueAfter(leftMs + RESYNC_MS);
}
