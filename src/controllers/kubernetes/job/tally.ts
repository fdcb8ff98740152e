import { conditionOf, type Condition } from '../../../api/conditions';
import type { Job, Pod } from '../../../api/kinds/workloads';
import { hasFinalizer } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { SECOND } from '../../../engine/duration';

// An ended pod is listed in status, then loses its finalizer, then is counted.
// So it counts exactly once, however soon it is deleted.

export const TRACKING_FINALIZER = 'batch.kubernetes.io/job-tracking';

export function isTracked(pod: Pod): boolean {
  return hasFinalizer(pod, TRACKING_FINALIZER);
}

export interface Count {
  counted: number;
  /** The uids of ended pods that still have the finalizer. */
  listed: string[];
  total: number;
}

export interface Tally {
  succeeded: Count;
  /** A pod that was evicted or deleted has failed. */
  failed: Count;
}

/** `ended` are its finished and terminating pods that have the finalizer. */
export function tallyOf({ status }: Job, ended: readonly Pod[]): Tally {
  const tracked = new Set(ended.map(({ metadata }) => metadata.uid));
  const known = listedIn(status);
  const countOf = (result: keyof Tally): Count => {
    const before = status?.uncountedTerminatedPods?.[result] ?? [];
    const kept = before.filter((uid) => tracked.has(uid));
    const fresh = ended
      .filter((pod) => (pod.status?.phase === 'Succeeded') === (result === 'succeeded'))
      .map(({ metadata }) => metadata.uid)
      .filter((uid) => !known.has(uid));
    const counted = (status?.[result] ?? 0) + before.length - kept.length;
    return { counted, listed: [...kept, ...fresh], total: counted + kept.length + fresh.length };
  };
  return { succeeded: countOf('succeeded'), failed: countOf('failed') };
}

export function listedIn(status: Job['status']): Set<string> {
  const { succeeded = [], failed = [] } = status?.uncountedTerminatedPods ?? {};
  return new Set([...succeeded, ...failed]);
}

export function recordedEnd({ status }: Job): Condition | undefined {
  return [conditionOf(status?.conditions, 'Complete'), conditionOf(status?.conditions, 'Failed')].find(
    (condition) => condition?.status === 'True',
  );
}

export function untilDeadlineMs({ spec, status }: Job, clock: Clock): number {
  if (spec.suspend) return Infinity;
  return (spec.activeDeadlineSeconds ?? Infinity) * SECOND - clock.ageMs(status?.startTime);
}

/** Without `completions`, the first success means that no more pods are started. */
export function wantedActive({ spec }: Job, { succeeded }: Tally, active: number): number {
  const { suspend, parallelism = 1, completions } = spec;
  if (suspend) return 0;
  if (completions === undefined) return succeeded.total > 0 ? Math.min(active, parallelism) : parallelism;
  return Math.max(0, Math.min(parallelism, completions - succeeded.total));
}
