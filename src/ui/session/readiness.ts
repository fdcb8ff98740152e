import type { Scenario } from '../../scenario/format';
import type { Progress } from '../worker/computations';

// When a run that is not complete yet is shown. One that ends within the patience is never seen in part.

export type Readiness = (progress: Progress, elapsedMs: number) => boolean;

const PATIENCE_MS = { click: 40, edit: 450, unreached: 2000 };

/** The run from before stays in view until the new one has come to `atMs`, or without one, to its opening. */
export function afterEdit(atMs: number | undefined, patienceMs: number = PATIENCE_MS.edit): Readiness {
  return ({ nowMs, opened }, elapsedMs): boolean =>
    elapsedMs >= patienceMs && (atMs === undefined ? opened : nowMs >= atMs);
}

/**
 * If a link's moment is long in coming, the way there is shown. For a fleet, patience would be in vain. Where a bug
 * opens is known only from its whole run.
 */
export function afterLink(atMs: number | undefined, category: Scenario['category']): Readiness {
  const patienceMs = category === 'bug' && atMs === undefined ? PATIENCE_MS.unreached : PATIENCE_MS.edit;
  const reached = afterEdit(atMs, category === 'fleet' ? 0 : patienceMs);
  return (progress, elapsedMs): boolean => elapsedMs >= PATIENCE_MS.unreached || reached(progress, elapsedMs);
}

/** `awaited` is the index of an action that must have ended. */
export function afterAction(atMs: number, awaited: () => number | undefined): Readiness {
  return ({ nowMs, busyActions }, elapsedMs): boolean =>
    elapsedMs >= PATIENCE_MS.click && nowMs >= atMs && !busyActions.includes(awaited() ?? -1);
}
