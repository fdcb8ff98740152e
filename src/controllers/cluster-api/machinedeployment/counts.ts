import type { MachineDeployment } from '../api/types';
import { scaledValue } from '../../../api/quantity';
import { sum } from '../../../engine/order';

/** The numbers of one set that a rollout works with. */
export interface SetCounts {
  name: string;
  spec: number;
  status: number;
  available: number;
}

export interface Limits {
  wanted: number;
  surge: number;
  unavailable: number;
  /** The fewest available machines that a rollout may leave. */
  floor: number;
}

/** Cluster API v1.11.3, mdutil/util.go: ResolveFenceposts, MaxSurge and MaxUnavailable. */
export function limitsOf({ spec }: MachineDeployment): Limits {
  const wanted = spec.replicas ?? 0;
  const { type, rollingUpdate } = spec.rollout?.strategy ?? {};
  if (type === 'OnDelete') return { wanted, surge: 0, unavailable: 0, floor: wanted };
  const surge = scaledValue(rollingUpdate?.maxSurge ?? 1, wanted, 'up') ?? 0;
  const asked = scaledValue(rollingUpdate?.maxUnavailable ?? 0, wanted, 'down') ?? 0;
  const unavailable = Math.min(wanted, surge === 0 && asked === 0 ? 1 : asked);
  return { wanted, surge, unavailable, floor: wanted - unavailable };
}

export function total(sets: readonly SetCounts[], field: 'spec' | 'status' | 'available'): number {
  return sum(sets, (set) => set[field]);
}

/** One change of a set's `spec.replicas`. */
export interface Resize {
  set: string;
  from: number;
  to: number;
}

/** Records the change in the counts too, for the next rule to build on. */
export function resize(set: SetCounts, to: number): Resize {
  const change = { set: set.name, from: set.spec, to };
  set.spec = to;
  return change;
}
