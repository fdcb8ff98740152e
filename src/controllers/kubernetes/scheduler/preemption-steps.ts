import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Pods, priorityOf } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { findCandidates, leastHarmful, PREEMPTED, whyIneligible } from './preemption';
import { AWAITS_VICTIMS, OUTRANKED, PREEMPTS } from './rules';
import { inHand, nominate, type Work } from './work';

function ineligibility(work: Work): string | undefined {
  const attempt = inHand(work);
  return whyIneligible(attempt.entry.pod, attempt.nominatedTo, attempt);
}

export const preemptionGuards = {
  eligibleToPreempt: (work: Work): boolean => ineligibility(work) === undefined,
  someCandidate: (work: Work): Verdict =>
    given(inHand(work).candidates.length > 0, { candidates: inHand(work).candidates.length }),
  victimsLeft: (work: Work): boolean => inHand(work).victims.length > 0,
  outrankedLeft: (work: Work): boolean => inHand(work).outranked.length > 0,
};

function notePreemption(work: Work, reconcile: Reconcile): void {
  const { entry, chosen, victims } = inHand(work);
  const { host, violations } = required(chosen);
  const victim = required(victims[0]);
  const facts = {
    pod: nameOf(entry.pod),
    priority: entry.priority,
    victim: nameOf(victim),
    victimPriority: priorityOf(victim),
    node: host.name,
    breaksBudget: violations > 0,
    because: [entry.key],
  };
  reconcile.note(PREEMPTS, facts, { about: [keyOf(Pods, victim, reconcile.server)] });
}

export const preemptionActions = {
  forgoPreemption(work: Work, reconcile: Reconcile): void {
    const attempt = inHand(work);
    const { entry, nominatedTo: node } = attempt;
    attempt.noPreemption = ineligibility(work);
    if (node) reconcile.note(AWAITS_VICTIMS, { pod: nameOf(entry.pod), node }, { about: [entry.key] });
  },
  findCandidates(work: Work, { random }: Reconcile): void {
    const attempt = inHand(work);
    const offset = (bound: number): number => random.below(`preemption offset ${attempt.entry.key}`, bound);
    const { candidates, failure } = findCandidates(attempt.cycle, attempt, work.nominations, offset);
    Object.assign(attempt, { candidates, noPreemption: failure, nominatedTo: undefined });
  },
  selectCandidate(work: Work, reconcile: Reconcile): void {
    const attempt = inHand(work);
    const { key, priority, pod } = attempt.entry;
    const best = leastHarmful(attempt.candidates);
    const { host, victims } = (attempt.chosen = required(
      best[reconcile.random.below(`preemption ${key}`, best.length)],
    ));
    attempt.nominatedTo = host.name;
    attempt.victims = victims.filter((victim) => !isDeleting(victim));
    if (work.nominations.get(host.name)?.length)
      attempt.outranked = work.queue.filter((other) => other.nominatedTo === host.name && other.priority < priority);
    reconcile.note(AWAITS_VICTIMS, { pod: nameOf(pod), node: host.name }, { about: [key] });
  },
  markVictim(work: Work, reconcile: Reconcile): void {
    const { entry, victims } = inHand(work);
    const victim = required(victims[0]);
    const message = `${entry.pod.spec.schedulerName ?? 'default-scheduler'}: preempting to accommodate a higher priority pod`;
    const target = { type: 'DisruptionTarget', status: 'True', reason: PREEMPTED, message } as const;
    const conditions = withConditions(victim.status?.conditions, [target], reconcile.now);
    work.writes++;
    notePreemption(work, reconcile);
    reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Pods, victim, { conditions })));
  },
  deleteVictim(work: Work, reconcile: Reconcile): void {
    notePreemption(work, reconcile);
    const { entry, victims, nominatedTo } = inHand(work);
    const victim = required(victims.shift());
    work.writes++;
    reconcile.event(victim, 'Normal', 'Preempted', `Preempted by pod ${entry.pod.metadata.uid} on node ${nominatedTo}`);
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Pods, victim)));
  },
  clearNomination(work: Work, reconcile: Reconcile): void {
    const { entry, outranked, nominatedTo = '' } = inHand(work);
    const loser = required(outranked.shift());
    nominate(work, loser, undefined);
    work.writes++;
    const facts = { pod: nameOf(loser.pod), node: nominatedTo, winner: nameOf(entry.pod) };
    reconcile.note(OUTRANKED, facts, { about: [loser.key] });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patchStatus(Pods, loser.pod, { nominatedNodeName: null })),
    );
  },
};
