import { conditionOf } from '../../../api/conditions';
import { PodDisruptionBudgets, priorityOf, type Pod, type PodDisruptionBudget } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { isEmptySelector, matches } from '../../../api/selector';
import type { View } from '../../../api/view';
import { memoized } from '../../../engine/memo';
import { compareText, sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Cycle } from './cycle';
import { refusal, type Refusal } from './fit';
import { withPod, type Host } from './host';
import { fitError, type Nominations, type Search } from './search';

// Kubernetes v1.34, pkg/scheduler/framework/preemption and plugins/defaultpreemption.

export const PREEMPTED = 'PreemptionByScheduler';
const NO_VICTIMS = refusal('No preemption victims found for incoming pod');
const FEWEST_CANDIDATES = 100;

export interface Candidate {
  host: Host;
  /** The most important first. */
  victims: Pod[];
  /** How many of them a budget would have kept. */
  violations: number;
}

const lowestPriorityOn = memoized(({ pods }: Host) => Math.min(...pods.map(priorityOf)));

/** A pod that has not started counts as starting now, which is later than any timestamp. */
function startOf({ status }: Pod): string {
  return status?.startTime ?? 'now';
}

function byImportance(a: Pod, b: Pod): number {
  return priorityOf(b) - priorityOf(a) || compareText(startOf(a), startOf(b));
}

function isBeingPreempted(pod: Pod): boolean {
  const target = conditionOf(pod.status?.conditions, 'DisruptionTarget');
  return isDeleting(pod) && target?.status === 'True' && target.reason === PREEMPTED;
}

/** PodEligibleToPreemptOthers. */
export function whyIneligible(pod: Pod, nominatedTo: string | undefined, { refused }: Search): string | undefined {
  if (pod.spec.preemptionPolicy === 'Never') return 'not eligible due to preemptionPolicy=Never.';
  const [host, why] = (nominatedTo && refused.find(([{ name }]) => name === nominatedTo)) || [];
  const waits = why?.resolvable && host?.pods.some((on) => priorityOf(on) < priorityOf(pod) && isBeingPreempted(on));
  return waits ? 'not eligible due to a terminating pod on the nominated node.' : undefined;
}

/** filterPodsWithPDBViolation: those for which a budget has no disruption left, when they are taken in order. */
function protectedAmong(pods: readonly Pod[], view: View): Pod[] {
  const left = new Map<PodDisruptionBudget, number>();
  return pods.filter(({ metadata: { name, namespace, labels } }) => {
    let violates = false;
    for (const budget of labels ? view.list(PodDisruptionBudgets, namespace) : []) {
      const { spec, status } = budget;
      if (isEmptySelector(spec?.selector) || !matches(spec?.selector, labels) || status?.disruptedPods?.[name])
        continue;
      const allowed = (left.get(budget) ?? status?.disruptionsAllowed ?? 0) - 1;
      left.set(budget, allowed);
      violates ||= allowed < 0;
    }
    return violates;
  });
}

/** SelectVictimsOnNode: takes off every pod of lower priority, and puts back as many as it can. */
function selectVictims(cycle: Cycle, host: Host, nominated: readonly Pod[] | undefined): Candidate | Refusal {
  const priority = priorityOf(cycle.pod);
  if (lowestPriorityOn(host) >= priority) return NO_VICTIMS;
  const lower = host.pods.filter((pod) => priorityOf(pod) < priority).sort(byImportance);
  let trial = host;
  const move = (pod: Pod, sign: 1 | -1): void => {
    trial = withPod(trial, pod, sign);
    cycle.count(pod, host.node, sign);
  };
  const mustGo = (pod: Pod): boolean => {
    move(pod, 1);
    const crowds = cycle.filterAmong(trial, nominated) !== undefined;
    if (crowds) move(pod, -1);
    return crowds;
  };
  for (const pod of lower) move(pod, -1);
  const refused = cycle.filterAmong(trial, nominated);
  const guarded = refused ? [] : protectedAmong(lower, cycle.view);
  const violating = guarded.filter(mustGo);
  const victims = refused ? lower : [...violating, ...lower.filter((pod) => !guarded.includes(pod) && mustGo(pod))];
  for (const pod of victims) cycle.count(pod, host.node, 1);
  return refused ?? { host, victims: victims.sort(byImportance), violations: violating.length };
}

/** DryRunPreemption, from the host at `offset` on. With no candidate, it says why there is none. */
export function findCandidates(
  cycle: Cycle,
  { refused }: Search,
  nominations: Nominations,
  offset: (bound: number) => number,
): { candidates: Candidate[]; failure: string | undefined } {
  const hosts = refused.filter(([, why]) => why.resolvable).map(([host]) => host);
  const wanted = Math.max(FEWEST_CANDIDATES, Math.floor(hosts.length / 10));
  const start = hosts.length > wanted ? offset(hosts.length) : 0;
  const candidates: Candidate[] = [];
  const refusals: Refusal[] = [];
  for (const host of [...hosts.slice(start), ...hosts.slice(0, start)]) {
    const outcome = selectVictims(cycle, host, nominations.get(host.name));
    if ('reasons' in outcome) refusals.push(outcome);
    else if (outcome.victims.length > 0) candidates.push(outcome);
    if (candidates.length >= wanted && candidates.some(({ violations }) => violations === 0)) break;
  }
  if (candidates.length > 0) return { candidates, failure: undefined };
  return { candidates, failure: fitError(cycle.cluster.size, refusals, 'Preemption is not helpful for scheduling') };
}

/** Every victim costs something, though its priority be negative. */
function costOf({ victims }: Candidate): number {
  return sum(victims, (pod) => priorityOf(pod) + 2 ** 31);
}

function byHarm(a: Candidate, b: Candidate): number {
  const [first, second] = [required(a.victims[0]), required(b.victims[0])];
  return (
    a.violations - b.violations ||
    priorityOf(first) - priorityOf(second) ||
    costOf(a) - costOf(b) ||
    a.victims.length - b.victims.length ||
    compareText(startOf(second), startOf(first))
  );
}

/** pickOneNodeForPreemption: the candidates that do the least harm, among which upstream takes any. */
export function leastHarmful(candidates: readonly Candidate[]): Candidate[] {
  const sorted = candidates.toSorted(byHarm);
  return sorted.filter((candidate) => byHarm(candidate, required(sorted[0])) === 0);
}
