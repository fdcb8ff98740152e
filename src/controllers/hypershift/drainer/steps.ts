import { keyOf, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { PodDisruptionBudgets, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { inArrivalOrder, planDrain, tryEvict, type Refusal } from '../../kubernetes/drain/plan';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { DAEMON_POD_PREFIX, MCO } from '../machine-config';
import { AWAITS_PODS, BACKS_OFF, CORDONED, EVICTED, REFUSED, SERVED, UNCORDONED } from './rules';

export interface Work {
  node: Node;
  /** `drain-<config>` or `uncordon-<config>`. */
  request: string;
  toEvict: Pod[];
  stopping: number;
  refusals: Refusal[];
}

/** kubectl's drain helper asks this often after a refusal. */
const RETRY_MS = 5 * SECOND;
const UNREACHABLE_PATIENCE_SECONDS = 300;

const ATTEMPT_MS = 90 * SECOND;
/** controller-runtime's first delay, which doubles. A kubelet's report, every 5 minutes, ends any longer one. */
const FIRST_BACKOFF_MS = 5;
const LONGEST_BACKOFF_MS = 300 * SECOND;

/** For each Node, the request that is being served, and when its first attempt began. */
function drainStarts(): Map<Key, { request: string; atMs: number }> {
  return new Map();
}

/** When the next attempt begins, if the last has run out. */
function nextAttemptMs({ request }: Work, reconcile: Reconcile): number | undefined {
  const { nowMs } = reconcile.clock;
  const start = reconcile.memory(drainStarts).get(reconcile.key);
  let atMs = start?.request === request ? start.atMs : nowMs;
  for (let gapMs = FIRST_BACKOFF_MS; atMs + ATTEMPT_MS <= nowMs; gapMs = Math.min(2 * gapMs, LONGEST_BACKOFF_MS))
    atMs += ATTEMPT_MS + gapMs;
  return atMs > nowMs ? atMs : undefined;
}

function isUnreachable(node: Node): boolean {
  return readiness(node) === 'Unknown';
}

export const guards = {
  betweenAttempts: (work: Work, reconcile: Reconcile): boolean => nextAttemptMs(work, reconcile) !== undefined,
  uncordonAsked: ({ request }: Work): Verdict => given(request.startsWith('uncordon'), { request }),
  hasPodToEvict: ({ toEvict }: Work): boolean => toEvict.length > 0,
  evictionRefused: ({ refusals }: Work): Verdict => given(refusals.length > 0, { refused: refusals.length }),
  podsStopping: ({ stopping }: Work): Verdict => given(stopping > 0, { stopping }),
};

export const actions = {
  backOff(work: Work, reconcile: Reconcile): void {
    const untilMs = required(nextAttemptMs(work, reconcile));
    reconcile.note(BACKS_OFF, { node: reconcile.name }, { untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  cordon({ node, request }: Work, reconcile: Reconcile): void {
    const starts = reconcile.memory(drainStarts);
    if (starts.get(reconcile.key)?.request !== request)
      starts.set(reconcile.key, { request, atMs: reconcile.clock.nowMs });
    if (node.spec?.unschedulable) return;
    reconcile.note(CORDONED, { node: reconcile.name });
    reconcile.write((client) => client.patch(Nodes, node, { spec: { unschedulable: true } }));
  },
  uncordon({ node }: Work, reconcile: Reconcile): void {
    if (!node.spec?.unschedulable) return;
    reconcile.note(UNCORDONED, { node: reconcile.name });
    reconcile.write((client) => client.patch(Nodes, node, { spec: { unschedulable: null } }));
  },
  listPods(work: Work, reconcile: Reconcile): void {
    const options = isUnreachable(work.node) ? { skipWaitSeconds: UNREACHABLE_PATIENCE_SECONDS } : {};
    const isWorkload = (pod: Pod): boolean => nameOf(pod) !== DAEMON_POD_PREFIX + reconcile.name;
    reconcile.read(
      (view) => planDrain(view, reconcile.name, reconcile.clock, options),
      ({ evict, awaited }) => {
        work.toEvict = inArrivalOrder(evict.filter(isWorkload));
        work.stopping = awaited.filter(isWorkload).length;
      },
    );
  },
  evict(work: Work, reconcile: Reconcile): void {
    const pod = required(work.toEvict.shift());
    const facts = { node: reconcile.name, pod: nameOf(pod), because: [reconcile.key] };
    reconcile.note(EVICTED, facts, { about: [keyOf(Pods, pod, reconcile.server)] });
    reconcile.write(
      (client) => tryEvict(client, pod),
      (refusal) => void (refusal ? work.refusals.push(refusal) : work.stopping++),
    );
  },
  awaitBudget({ refusals }: Work, reconcile: Reconcile): void {
    const { message, explanation, budget } = required(refusals[0]);
    const about = refusals.map(({ pod }) => keyOf(Pods, pod, reconcile.server));
    if (budget) about.push(keyOf(PodDisruptionBudgets, budget, reconcile.server));
    reconcile.note(
      REFUSED,
      { node: reconcile.name, pods: refusals.length, refusal: explanation ? `${explanation}.` : message },
      { about },
    );
    reconcile.pollAfter(RETRY_MS);
  },
  awaitPods({ node, stopping }: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_PODS, { node: reconcile.name, pods: stopping });
    if (isUnreachable(node)) reconcile.requeueAfter(RETRY_MS);
  },
  confirm({ node, request }: Work, reconcile: Reconcile): void {
    reconcile.memory(drainStarts).delete(reconcile.key);
    reconcile.note(SERVED, { node: reconcile.name, request });
    reconcile.write((client) =>
      client.patch(Nodes, node, { metadata: { annotations: { [MCO.appliedDrain]: request } } }),
    );
  },
};
