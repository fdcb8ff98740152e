import { isTrue } from '../../../api/conditions';
import { hasTaint, NOT_READY_TAINT, readiness, type Node, type Taint } from '../../../api/kinds/node';
import { UNREACHABLE_TAINT, UNSCHEDULABLE_TAINT } from '../../../api/kinds/workloads';

const CONDITION_TAINTS = Object.entries({
  MemoryPressure: 'node.kubernetes.io/memory-pressure',
  DiskPressure: 'node.kubernetes.io/disk-pressure',
  PIDPressure: 'node.kubernetes.io/pid-pressure',
  NetworkUnavailable: 'node.kubernetes.io/network-unavailable',
});
const DOWN_KEYS = [NOT_READY_TAINT, UNREACHABLE_TAINT];
const MANAGED = {
  NoSchedule: [...DOWN_KEYS, UNSCHEDULABLE_TAINT, ...CONDITION_TAINTS.map(([, key]) => key)],
  NoExecute: DOWN_KEYS,
};

export type Effect = keyof typeof MANAGED;

/** The key of the taint that its Ready condition calls for, if any. */
export function downKeys(node: Node): string[] {
  const ready = readiness(node);
  return ready === 'True' ? [] : [ready === 'Unknown' ? UNREACHABLE_TAINT : NOT_READY_TAINT];
}

/** The keys of the NoSchedule taints that its conditions and its cordon call for. */
export function troubleKeys(node: Node): string[] {
  return [
    ...downKeys(node),
    ...CONDITION_TAINTS.filter(([type]) => isTrue(node.status?.conditions, type)).map(([, key]) => key),
    ...(node.spec?.unschedulable ? [UNSCHEDULABLE_TAINT] : []),
  ];
}

export function isEvicting(node: Node): boolean {
  return DOWN_KEYS.some((key) => hasTaint(node, key, 'NoExecute'));
}

/** All its taints, with just these among the controller's own of that effect. Undefined if it has them already. */
export function correctedTaints(node: Node, effect: Effect, keys: readonly string[], now: string): Taint[] | undefined {
  const present = node.spec?.taints ?? [];
  const kept = present.filter(
    (taint) => taint.effect !== effect || !MANAGED[effect].includes(taint.key) || keys.includes(taint.key),
  );
  const added = keys.filter((key) => !hasTaint(node, key, effect));
  if (kept.length === present.length && added.length === 0) return undefined;
  return [...kept, ...added.map((key): Taint => ({ key, effect, timeAdded: now }))];
}

export function isHealthy(node: Node): boolean {
  return readiness(node) === 'True' && !isEvicting(node);
}

/** Of its NoSchedule taints. */
export function hasOutdatedTaints(node: Node, now: string): boolean {
  return correctedTaints(node, 'NoSchedule', troubleKeys(node), now) !== undefined;
}
