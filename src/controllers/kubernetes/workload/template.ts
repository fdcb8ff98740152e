import type { PodTemplate } from '../../../api/kinds/workloads';
import { hashValue, toHex } from '../../../engine/hash';

export function templateHash(template: PodTemplate): string {
  return toHex(hashValue(template));
}
