import { MINUTE, SECOND } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Tally } from './tally';

const FIRST_DELAY_MS = 10 * SECOND;
const LONGEST_DELAY_MS = 10 * MINUTE;

export interface Backoff {
  /** The failures since the last success. */
  failed: number;
  delayMs: number;
  untilMs: number;
}

/** By the Job's uid, with the totals that the backoff was worked out from. */
function backoffs(): Map<string, { backoff: Backoff; failed: number; succeeded: number }> {
  return new Map();
}

/** The delay doubles with each failure, and a success ends it: kubernetes 21da0b6d5b, backoff_utils.go, newBackoffRecord. */
export function backoffOf(uid: string, tally: Tally, reconcile: Reconcile): Backoff {
  const known = reconcile.memory(backoffs).get(uid);
  const newFailures = Math.max(0, tally.failed.total - (known?.failed ?? 0));
  const carried = known && tally.succeeded.total <= known.succeeded ? known.backoff : undefined;
  if (carried && newFailures === 0) return carried;
  const failed = (carried?.failed ?? 0) + newFailures;
  const delayMs = failed === 0 ? 0 : Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * (1 << Math.min(failed - 1, 6)));
  const backoff = { failed, delayMs, untilMs: reconcile.clock.nowMs + delayMs };
  reconcile.memory(backoffs).set(uid, { backoff, failed: tally.failed.total, succeeded: tally.succeeded.total });
  return backoff;
}
