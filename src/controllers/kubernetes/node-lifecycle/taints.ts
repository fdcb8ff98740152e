import { NOT_READY_TAINT, readiness, type Node, type Taint } from '../../../api/kinds/node';
import { UNREACHABLE_TAINT, UNSCHEDULABLE_TAINT } from '../../../api/kinds/workloads';

const MANAGED = [NOT_READY_TAINT, UNREACHABLE_TAINT, UNSCHEDULABLE_TAINT];

/** The taints that a Node's readiness and cordon call for. */
export function troubleTaints(node: Node): Taint[] {
  const ready = readiness(node);
  const key = ready === 'Unknown' ? UNREACHABLE_TAINT : NOT_READY_TAINT;
  return [
    ...(ready === 'True' ? [] : ['NoSchedule', 'NoExecute'].map((effect): Taint => ({ key, effect }))),
    ...(node.spec?.unschedulable ? [{ key: UNSCHEDULABLE_TAINT, effect: 'NoSchedule' }] : []),
  ];
}

function isAmong(taints: readonly Taint[], { key, effect }: Taint): boolean {
  return taints.some((taint) => taint.key === key && taint.effect === effect);
}

/** All the taints that it should have; undefined if it has them. */
export function correctedTaints(node: Node, now: string): Taint[] | undefined {
  const [present, wanted] = [node.spec?.taints ?? [], troubleTaints(node)];
  const kept = present.filter((taint) => !MANAGED.includes(taint.key) || isAmong(wanted, taint));
  const added = wanted.filter((taint) => !isAmong(present, taint));
  if (kept.length === present.length && added.length === 0) return undefined;
  return [...kept, ...added.map((taint): Taint => ({ ...taint, timeAdded: now }))];
}
