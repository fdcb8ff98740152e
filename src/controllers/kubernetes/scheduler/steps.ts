import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { Pods } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { addTo } from '../../../engine/grouping';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Entry } from './cache';
import { preemptionActions, preemptionGuards } from './preemption-steps';
import { BOUND, MARKED, NO_ROOM } from './rules';
import { edgeOf, leaders, scoresOf } from './score';
import { failureMessage, findNodesThatFit } from './search';
import { checkBindings, dropHopelessReservations, tellReserved, volumeActions, volumeGuards } from './volume-steps';
import { inHand, nominate, type Work } from './work';

/** Pods that come in a burst are handled in one reconcile. */
const GATHER_MS = 20;
/** After this many writes it takes a new snapshot. */
const WRITES_PER_PASS = 250;
/** With more pods waiting, each keeps the message that it was first given. */
const REWORDED_PODS = 50;

function isMarked({ queue }: Work, { marked }: Entry, message: string): boolean {
  return marked !== undefined && (queue.length > REWORDED_PODS || marked === message);
}

export const guards = {
  ...preemptionGuards,
  ...volumeGuards,
  podsLeft: ({ queue, position }: Work): boolean => position + 1 < queue.length,
  snapshotSpent: ({ writes }: Work): boolean => writes >= WRITES_PER_PASS,
  fitsANode(work: Work): Verdict {
    const { entry, feasible, refused } = inHand(work);
    return given(feasible.length > 0, { pod: nameOf(entry.pod), fits: feasible.length, refusedBy: refused.length });
  },
  nextIsLikeAnUnfitPod({ queue, position, unfit }: Work): boolean {
    const next = queue[position + 1];
    return next !== undefined && !next.nominatedTo && unfit.has(next.shape);
  },
};

export const actions = {
  ...preemptionActions,
  ...volumeActions,
  gather: (_work: Work, reconcile: Reconcile): void => reconcile.sleep(GATHER_MS),
  updateSnapshot(work: Work, reconcile: Reconcile): void {
    if (reconcile.record.trigger === 'step') work.cache.doubtEverything(reconcile.view);
    dropHopelessReservations(work, reconcile);
    work.queue = work.cache.update(reconcile.view);
    checkBindings(work, reconcile);
    work.cache.awaitsPlacements = false;
    for (const { pod, nominatedTo } of work.queue) if (nominatedTo) addTo(work.nominations, nominatedTo, pod);
  },
  findNodesThatFitPod(work: Work, reconcile: Reconcile): void {
    const entry = required(work.queue[++work.position]);
    const { pod, nominatedTo } = entry;
    const { schedulerName = 'default-scheduler' } = pod.spec;
    if (schedulerName !== 'default-scheduler')
      reconcile.notice(`Scheduler ${schedulerName} is not simulated, so the default one places its pods.`);
    // A pod does not compete with its own nomination.
    nominate(work, entry, undefined);
    const cycle = work.cycles.of(pod);
    const { feasible, refused } = findNodesThatFit(cycle, work.cache.rotation, work.nominations, nominatedTo);
    work.attempt = {
      entry,
      cycle,
      feasible,
      refused,
      nominatedTo,
      bindings: [],
      candidates: [],
      victims: [],
      outranked: [],
    };
  },
  selectHost(work: Work, { random, server }: Reconcile): void {
    const attempt = inHand(work);
    const { entry, cycle, feasible } = attempt;
    attempt.scores = feasible.length > 1 ? scoresOf(cycle, feasible) : undefined;
    const best = attempt.scores ? leaders(attempt.scores) : [0];
    // Not keyed by the pod's name, which holds its template's hash: another image would move every pod.
    const { metadata, spec } = entry.pod;
    const draw = random.next(`host ${server}/${metadata.namespace}/${spec.containers[0]?.name}`);
    attempt.host = feasible[best[random.below(draw, best.length)] ?? 0];
  },
  assumePodVolumes(work: Work): void {
    const attempt = inHand(work);
    attempt.bindings = (attempt.host && attempt.cycle.volumes?.bindingsOn(attempt.host.node)) ?? [];
  },
  bind(work: Work, reconcile: Reconcile): void {
    const { entry, feasible, scores, host } = inHand(work);
    const { pod } = entry;
    const { name, node } = required(host);
    const facts = {
      pod: nameOf(pod),
      node: name,
      fits: feasible.length,
      tied: scores ? leaders(scores).length : 1,
      edge: scores && edgeOf(scores, feasible.indexOf(required(host))),
      nominated: name === pod.status?.nominatedNodeName,
      because: [keyOf(Nodes, node, reconcile.server)],
    };
    work.cache.assume(entry, name);
    work.writes++;
    reconcile.note(BOUND, facts, { about: [entry.key] });
    reconcile.write((client) => ignoring('NotFound', () => client.bind(pod, name)));
  },
  forgetPod: (work: Work): void => work.cache.forget(inHand(work).entry),
  markUnschedulable(work: Work, reconcile: Reconcile): void {
    const attempt = inHand(work);
    const { entry, cycle, nominatedTo, noPreemption } = attempt;
    const message = failureMessage(cycle, attempt, noPreemption);
    work.cache.awaitsPlacements ||= cycle.dependsOnOthers;
    nominate(work, entry, nominatedTo);
    if (!nominatedTo)
      work.unfit.set(entry.shape, { message, waiting: [...(work.unfit.get(entry.shape)?.waiting ?? []), entry] });
    mark(work, reconcile, entry, message);
  },
  /** It skips the pods that follow too, as long as they are of such a shape and already say so. */
  markAlike(work: Work, reconcile: Reconcile): void {
    do {
      const entry = required(work.queue[++work.position]);
      const { message, waiting } = required(work.unfit.get(entry.shape));
      waiting.push(entry);
      if (mark(work, reconcile, entry, message)) return;
    } while (guards.nextIsLikeAnUnfitPod(work));
  },
  startOver: (_work: Work, reconcile: Reconcile): void => reconcile.requeueAfter(0),
  holdRest(work: Work, reconcile: Reconcile): void {
    tellReserved(work, reconcile);
    for (const { message, waiting } of work.unfit.values())
      reconcile.note(
        NO_ROOM,
        { pod: nameOf(required(waiting[0]).pod), others: waiting.length - 1, message },
        { about: waiting.map(({ key }) => key) },
      );
  },
};

/** Gives whether there was anything new to write. */
function mark(work: Work, reconcile: Reconcile, entry: Entry, message: string): boolean {
  const { pod, key, nominatedTo } = entry;
  if (isMarked(work, entry, message) && nominatedTo === pod.status?.nominatedNodeName) return false;
  const refused = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message } as const;
  const conditions = withConditions(pod.status?.conditions, [refused], reconcile.now);
  const status = { conditions, nominatedNodeName: nominatedTo ?? null };
  work.writes++;
  reconcile.note(MARKED, { pod: nameOf(pod), message }, { about: [key] });
  reconcile.event(pod, 'Warning', 'FailedScheduling', message);
  reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Pods, pod, status)));
  return true;
}
