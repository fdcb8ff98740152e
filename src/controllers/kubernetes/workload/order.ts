import { Pods, type Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';

/** The `amount` newest of `pods`, newest first. */
export function newest(view: View, pods: readonly Pod[], amount: number): Pod[] {
  const candidates = new Set(pods);
  return view
    .table(Pods)
    .inCreationOrder()
    .filter((pod): boolean => candidates.has(pod))
    .reverse()
    .slice(0, amount);
}
