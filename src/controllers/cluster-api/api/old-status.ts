import type { Conditions } from '../../../api/conditions';
import type { DeprecatedStatus } from './types';

interface WithOldStatus {
  status?: { deprecated?: { v1beta1?: DeprecatedStatus } };
}

/** What v1beta1 shows directly under `status`. */
export function oldStatusOf({ status }: WithOldStatus): DeprecatedStatus | undefined {
  return status?.deprecated?.v1beta1;
}

export function oldConditions(object: WithOldStatus): Conditions {
  return oldStatusOf(object)?.conditions;
}
