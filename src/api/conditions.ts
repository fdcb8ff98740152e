export type ConditionStatus = 'True' | 'False' | 'Unknown';

export interface Condition {
  type: string;
  status: ConditionStatus;
  reason?: string;
  message?: string;
  severity?: string;
  observedGeneration?: number;
  lastTransitionTime?: string;
  lastUpdateTime?: string;
}

export type Conditions = readonly Condition[] | undefined;

export function conditionOf(conditions: Conditions, type: string): Condition | undefined {
  return conditions?.find((condition) => condition.type === type);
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
 * The list with each of `wanted` set, and stamped with `generation` if one is given. A transition time moves only
 * when the status does, and the very same list comes back if nothing changed.
 */
export function withConditions(
  conditions: Conditions,
  wanted: readonly Condition[],
  now: string,
  generation?: number,
): Condition[] {
  let result = (conditions ?? []) as Condition[];
  for (const next of wanted) {
    let index = 0;
    while (index < result.length && result[index]?.type !== next.type) index++;
    const current = result[index];
    if (current && sameCondition(current, next, generation)) continue;
    const stamped = { ...next };
    if (generation !== undefined) stamped.observedGeneration = generation;
    stamped.lastTransitionTime = current?.status === next.status ? (current.lastTransitionTime ?? now) : now;
    result = current ? result.with(index, stamped) : result.toSpliced(index, 0, stamped);
  }
  return result;
}

function sameCondition(current: Condition, next: Condition, generation: number | undefined): boolean {
  return (
    current.status === next.status &&
    current.reason === next.reason &&
    current.message === next.message &&
    current.severity === next.severity &&
    current.observedGeneration === (generation ?? next.observedGeneration)
  );
}
