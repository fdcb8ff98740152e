import type { Node, Taint } from '../../../api/kinds/node';
import { tolerates, type Pod } from '../../../api/kinds/workloads';
import { SECOND } from '../../../engine/duration';

export interface Deadline {
  pod: Pod;
  taint: string;
  /** How long the pod tolerates that taint. */
  seconds: number;
  atMs: number;
}

export function evictingTaints(node: Node | undefined): Taint[] {
  return node?.spec?.taints?.filter(({ effect }) => effect === 'NoExecute') ?? [];
}

/** The first toleration that matches a taint decides. Undefined if the pod tolerates every taint for ever. */
export function deadlineOf(pod: Pod, taints: readonly Taint[], sinceMs: number): Deadline | undefined {
  let earliest: Deadline | undefined;
  for (const taint of taints) {
    const toleration = pod.spec.tolerations?.find((candidate) => tolerates(candidate, taint));
    const seconds = toleration ? Math.max(0, toleration.tolerationSeconds ?? Infinity) : 0;
    if (seconds < (earliest?.seconds ?? Infinity))
      earliest = { pod, taint: taint.key, seconds, atMs: sinceMs + seconds * SECOND };
  }
  return earliest;
}
