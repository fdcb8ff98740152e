import { formatDuration, MINUTE } from '../../engine/duration';

// Apart from the rest, so that the page can use it without the simulator.

/** Longer than a machine takes to come or go. */
export const STUCK_MS = 10 * MINUTE;

/** Such as `for 25m`, of a wait that has lasted. */
export function lastedText({ sinceMs }: { sinceMs?: number }, atMs: number): string | undefined {
  const lastedMs = atMs - Math.max(0, sinceMs ?? atMs);
  return lastedMs < STUCK_MS ? undefined : `for ${formatDuration(lastedMs - (lastedMs % MINUTE))}`;
}
