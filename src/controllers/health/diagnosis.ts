import { conditionOf, type Conditions } from '../../api/conditions';
import type { UnhealthyCondition } from './api';
import type { Node } from '../../api/kinds/node';
import { isDeleting, type KubeObject } from '../../api/object';
import type { Clock } from '../../engine/clock';
import { SECOND } from '../../engine/duration';

// What the health checks of both machine APIs have in common.

export type Cause =
  | { kind: 'failed' | 'annotated' | 'node-gone' }
  | { kind: 'no-node'; timeoutMs: number }
  | { kind: 'condition'; on: 'Node' | 'Machine'; type: string; status: string; timeoutMs: number };

/** Something wrong with a Machine. It makes the Machine unhealthy once `dueMs` has passed. */
export interface Symptom {
  cause: Cause;
  sinceMs: number;
  dueMs: number;
}

export interface Target<M extends KubeObject = KubeObject> {
  machine: M;
  node: Node | undefined;
  /** `suspect`: a timeout is running. `uncounted`: nothing is wrong, but it has no Node or is being deleted. */
  health: 'healthy' | 'suspect' | 'unhealthy' | 'uncounted';
  symptom?: Symptom;
}

/**
 * Upstream replaces a failed Machine at once, and only slow cloud calls pace an endless series of them.
 * Calls take no time here, so this age stands for them.
 */
const YOUNGEST_FAILURE_MS = 10 * SECOND;

export function hasFailed({ metadata }: KubeObject, clock: Clock): Symptom {
  const sinceMs = clock.msOf(metadata.creationTimestamp);
  return { cause: { kind: 'failed' }, sinceMs, dueMs: sinceMs + YOUNGEST_FAILURE_MS };
}

export function atOnce(kind: 'annotated' | 'node-gone'): Symptom {
  return { cause: { kind }, sinceMs: -Infinity, dueMs: -Infinity };
}

export function noNode(sinceMs: number, timeoutMs: number): Symptom {
  return { cause: { kind: 'no-node', timeoutMs }, sinceMs, dueMs: sinceMs + timeoutMs };
}

export function conditionSymptoms(
  on: 'Node' | 'Machine',
  conditions: Conditions,
  listed: readonly UnhealthyCondition[] = [],
  clock: Clock,
): Symptom[] {
  return listed.flatMap(({ type, status, timeoutSeconds = 0 }): Symptom[] => {
    const condition = conditionOf(conditions, type);
    if (!condition || condition.status !== status) return [];
    const sinceMs = condition.lastTransitionTime ? clock.msOf(condition.lastTransitionTime) : -Infinity;
    const timeoutMs = timeoutSeconds * SECOND;
    return [{ cause: { kind: 'condition', on, type, status, timeoutMs }, sinceMs, dueMs: sinceMs + timeoutMs }];
  });
}

export function diagnose<M extends KubeObject>(
  machine: M,
  node: Node | undefined,
  symptoms: Symptom[],
  clock: Clock,
): Target<M> {
  const overdue = symptoms.find(({ dueMs }) => dueMs < clock.nowMs);
  if (overdue) return { machine, node, health: 'unhealthy', symptom: overdue };
  const [symptom] = symptoms.sort((a, b) => a.dueMs - b.dueMs);
  if (symptom) return { machine, node, health: 'suspect', symptom };
  return { machine, node, health: node && !isDeleting(machine) ? 'healthy' : 'uncounted' };
}
