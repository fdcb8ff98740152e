/** What differs between the schedulers of the modelled releases. */
export interface Dialect {
  /** What BalancedAllocation scores: the Node's balance with the pod, or how much the pod changes it. */
  balance: 'outcome' | 'outcomeUnlessBestEffort' | 'change';
  /** Whether a refusal names the taint. */
  namesTaints: boolean;
  /** Whether preemption passes over a Node that the pod would not fit even if it were empty. */
  oversizeIsFinal: boolean;
  /** Whether DynamicResources adds its remark to a failure. */
  mentionsClaims: boolean;
}

export const KUBERNETES_1_34: Dialect = {
  balance: 'outcomeUnlessBestEffort',
  namesTaints: true,
  oversizeIsFinal: true,
  mentionsClaims: true,
};
