import type { PodTemplate } from '../../../api/kinds/workloads';
import { hashValue, toHex } from '../../../engine/hash';

/** On the pods of a DaemonSet or a StatefulSet. */
export const REVISION_LABEL = 'controller-revision-hash';

export function templateHash(template: PodTemplate): string {
  return toHex(hashValue(template));
}
