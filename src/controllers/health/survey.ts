import { keyOf, type Key } from '../../api/key';
import type { Kind } from '../../api/kind';
import { Nodes } from '../../api/kinds/node';
import { isDeleting, nameOf, type KubeObject } from '../../api/object';
import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import { required } from '../../engine/required';
import { given, type Verdict } from '../../runtime/chart';
import type { Reconcile } from '../../runtime/reconcile';
import type { Target } from './diagnosis';
import type { Limit } from './limit';
import type { HealthRules, TargetFacts } from './rules';

/** What one reconcile has found of the Machines that a check selects. */
export interface Survey<M extends KubeObject = KubeObject> {
  machineKind: Kind<M>;
  targets: Target<M>[];
  limit: Limit;
}

export function countHealth({ targets }: Pick<Survey, 'targets'>, health: Target['health']): number {
  return count(targets, (target) => target.health === health);
}

/** Machines that are starting or being deleted count against the limit too. */
export function notHealthy(survey: Pick<Survey, 'targets'>): number {
  return survey.targets.length - countHealth(survey, 'healthy');
}

export function withinLimit<M extends KubeObject>(survey: Survey<M>): Verdict {
  const [{ min, max }, amount] = [survey.limit, notHealthy(survey)];
  return given(amount >= min && amount <= max, { notHealthy: amount, min, max });
}

export function targetFacts({ machine, node, symptom }: Target, reconcile: Reconcile): TargetFacts {
  const because = node && [keyOf(Nodes, node, reconcile.nodeServer)];
  return { check: reconcile.name, machine: nameOf(machine), cause: required(symptom).cause, because };
}

/** Notes whether it may remediate, and returns the counts for its status. */
export function noteLimit<M extends KubeObject>(
  survey: Survey<M>,
  allowed: boolean,
  rules: HealthRules,
  reconcile: Reconcile,
): { expectedMachines: number; currentHealthy: number; remediationsAllowed: number } {
  const { targets, limit, machineKind } = survey;
  const facts = { check: reconcile.name, total: targets.length, notHealthy: notHealthy(survey), limit: limit.text };
  const held = targets.filter(({ health, machine }) => health === 'unhealthy' && !isDeleting(machine));
  const about = held.map(({ machine }) => keyOf(machineKind, machine, reconcile.server));
  if (allowed) reconcile.note(rules.allowed, facts);
  else reconcile.note(rules.shortCircuited, facts, { about });
  return {
    expectedMachines: targets.length,
    currentHealthy: countHealth(survey, 'healthy'),
    remediationsAllowed: allowed ? limit.max - facts.notHealthy : 0,
  };
}

/** For each check, the Machines whose timeout was running at its last reconcile. */
function suspects(): Map<Key, Set<Key>> {
  return new Map();
}

const BADGE_SLOT = 'health-check';

/** Ends the rings of a check's Machines, but for those in `still`. */
export function clearTimeouts(reconcile: Reconcile, still: Set<Key> = new Set()): void {
  for (const key of reconcile.memory(suspects).get(reconcile.key) ?? [])
    if (!still.has(key)) reconcile.badge(key, BADGE_SLOT, undefined);
  reconcile.memory(suspects).set(reconcile.key, still);
}

/** Shows each running timeout, and comes back a second after the first ends. `announce` hears of each new one. */
export function trackTimeouts<M extends KubeObject>(
  { targets, machineKind }: Survey<M>,
  rules: HealthRules,
  reconcile: Reconcile,
  announce: (target: Target<M>) => void,
): void {
  const [before, now] = [reconcile.memory(suspects).get(reconcile.key), new Set<Key>()];
  for (const target of targets) {
    if (target.health !== 'suspect') continue;
    const { sinceMs, dueMs, cause } = required(target.symptom);
    const [key, untilMs] = [keyOf(machineKind, target.machine, reconcile.server), dueMs + SECOND];
    if (isDeleting(target.machine)) {
      // It is judged like any other, but it is leaving already: no ring, and the run need not wait.
      reconcile.pollAfter(untilMs - reconcile.clock.nowMs);
      continue;
    }
    const label = cause.kind === 'no-node' ? 'Startup timeout' : 'Health check timeout';
    now.add(key);
    if (!before?.has(key)) announce(target);
    reconcile.note(rules.suspect, targetFacts(target, reconcile), { about: [key], untilMs });
    reconcile.badge(key, BADGE_SLOT, { label, tone: 'waiting', sinceMs, untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  }
  clearTimeouts(reconcile, now);
}
