import type { Condition } from '../../api/conditions';
import type { Clock } from '../../engine/clock';

// `spec.pausedUntil`, of a NodePool or a HostedCluster: support/util/pausereconcile.go.

interface Pausable {
  spec: { pausedUntil?: string };
}

/** When the pause ends, on the clock; in the past if there is none. */
export function pauseEndMs({ spec: { pausedUntil = '' } }: Pausable, clock: Clock): number {
  if (pausedUntil.toLowerCase() === 'true') return Infinity;
  // Without a zone it is not RFC 3339, and upstream does not pause.
  const endMs = /(Z|[+-]\d\d:\d\d)$/.test(pausedUntil) ? clock.msOf(pausedUntil) : NaN;
  return Number.isNaN(endMs) ? -Infinity : endMs;
}

export function isPaused(object: Pausable, clock: Clock): boolean {
  return pauseEndMs(object, clock) > clock.nowMs;
}

export function reconciliationActive(object: Pausable, clock: Clock): Condition {
  const type = 'ReconciliationActive';
  if (!isPaused(object, clock))
    return { type, status: 'True', reason: type, message: 'Reconciliation active on resource' };
  const message = `Reconciliation paused until: ${object.spec.pausedUntil}`;
  return { type, status: 'False', reason: 'ReconciliationPaused', message };
}
