export type ConditionStatus = 'True' | 'False' | 'Unknown';

export interface Condition {
  type: string;
  status: ConditionStatus;
  reason?: string;
  message?: string;
  severity?: string;
  observedGeneration?: number;
  lastTransitionTime?: string;
}

export type Conditions = readonly Condition[] | undefined;

export function conditionOf(conditions: Conditions, type: string): Condition | undefined {
  return conditions?.find((condition): boolean => condition.type === type);
}

export function isTrue(conditions: Conditions, type: string): boolean {
  return conditionOf(conditions, type)?.status === 'True';
}

export function isFalse(conditions: Conditions, type: string): boolean {
  return conditionOf(conditions, type)?.status === 'False';
}

export function statusOf(holds: boolean): ConditionStatus {
  return holds ? 'True' : 'False';
}

/**
 * The list with each of `wanted` set. A transition time moves only when the status does,
 * and the very same list comes back if nothing changed.
 */
export function withConditions(conditions: Conditions, wanted: readonly Condition[], now: string): Condition[] {
  let result = (conditions ?? []) as Condition[];
  for (const next of wanted) {
    const index = result.findIndex((condition): boolean => condition.type === next.type);
    const current = result[index];
    if (current && sameCondition(current, next)) continue;
    const lastTransitionTime = current?.status === next.status ? (current.lastTransitionTime ?? now) : now;
    const stamped = { ...next, lastTransitionTime };
    result = current ? result.with(index, stamped) : [...result, stamped];
  }
  return result;
}

function sameCondition(a: Condition, b: Condition): boolean {
  return (
    a.status === b.status &&
    a.reason === b.reason &&
    a.message === b.message &&
    a.severity === b.severity &&
    a.observedGeneration === b.observedGeneration
  );
}
