import type { Switches } from '../../../versions/profile';
import { balanceScore, schedulerWording } from './switches';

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
  /** Why a Node cannot reach a bound volume. */
  volumeConflict: string;
}

function dialect(balance: Dialect['balance'], wording: (typeof schedulerWording)['values'][0]['value']): Dialect {
  const since134 = wording === 'taints';
  return {
    balance,
    namesTaints: !since134,
    oversizeIsFinal: since134,
    mentionsClaims: since134,
    volumeConflict:
      wording === 'plain'
        ? 'node(s) had volume node affinity conflict'
        : "node(s) didn't match PersistentVolume's node affinity",
  };
}

export function dialectOf(release: Switches): Dialect {
  return dialect(release.switchValue(balanceScore), release.switchValue(schedulerWording));
}

export const KUBERNETES_1_34: Dialect = dialect('outcomeUnlessBestEffort', 'taints');
