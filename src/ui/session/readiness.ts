import type { Progress } from '../worker/computations';

// When a run that is not complete yet is shown. One that ends within the patience is never seen in part.

export type Readiness = (progress: Progress, elapsedMs: number) => boolean;

const PATIENCE_MS = { click: 60, edit: 450, unreached: 2000 };

/** The run from before stays in view until the new one has come to `atMs`, or without one, to its opening. */
export function afterEdit(atMs: number | undefined, patienceMs: number = PATIENCE_MS.edit): Readiness {
  return ({ nowMs, opened }, elapsedMs): boolean =>
    elapsedMs >= patienceMs && (atMs === undefined ? opened : nowMs >= atMs);
}

/** If a link's moment is long in coming, the way there is shown. For a fleet, patience would be in vain. */
export function afterLink(atMs: number | undefined, fleet: boolean): Readiness {
  const reached = afterEdit(atMs, fleet ? 0 : PATIENCE_MS.edit);
  return (progress, elapsedMs): boolean => elapsedMs >= PATIENCE_MS.unreached || reached(progress, elapsedMs);
}

/** `awaited` is the index of an action that must have ended. */
export function afterAction(atMs: number, awaited: () => number | undefined): Readiness {
  return ({ nowMs, busyActions }, elapsedMs): boolean =>
    elapsedMs >= PATIENCE_MS.click && nowMs >= atMs && !busyActions.includes(awaited() ?? -1);
}
