import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes, readiness, ZONE_LABEL, type Node } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { labelOf, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { patchTaints } from '../node-taints';
import { ALL_DOWN, EVICTION_BEGUN, EVICTION_ENDED, POD_UNREADY, RATE_LIMITED, TAINTED, ZONE_HALTED } from './rules';
import {
  correctedTaints,
  downKeys,
  hasOutdatedTaints,
  isEvicting,
  isHealthy,
  troubleKeys,
  type Effect,
} from './taints';
import { disruptionOf, healthOf, zoneOf, type Health, type TaintQueue } from './zones';

export interface Work {
  node: Node;
  /** As the server last gave it. */
  liveNode?: Node;
  queue: TaintQueue;
  /** If the Node is unreachable. */
  readyPods: Pod[];
}

function retaint(work: Work, reconcile: Reconcile, effect: Effect, keys: readonly string[]): void {
  const taints = work.liveNode && correctedTaints(work.liveNode, effect, keys, reconcile.now);
  if (taints) patchTaints(reconcile, required(work.liveNode), taints);
}

function zoneFacts({ node }: Work, { view }: Reconcile): Health & { node: string; zone: string | undefined } {
  return { node: nameOf(node), zone: labelOf(node, ZONE_LABEL), ...healthOf(view, zoneOf(node)) };
}

export const guards = {
  noScheduleTaintsOutdated: ({ node }: Work, { now }: Reconcile): Verdict =>
    given(hasOutdatedTaints(node, now), {
      ready: readiness(node),
      cordoned: node.spec?.unschedulable === true,
    }),
  readyPodOnLostNode: ({ readyPods }: Work): boolean => readyPods.length > 0,
  nodeHealthy: ({ node }: Work): boolean => isHealthy(node),
  nodeReady: ({ node }: Work): boolean => readiness(node) === 'True',
  everyNodeDown: (_: Work, reconcile: Reconcile): boolean => disruptionOf(reconcile, reconcile.server).paused,
  noExecuteTaintCurrent: ({ node }: Work, { now }: Reconcile): boolean =>
    correctedTaints(node, 'NoExecute', downKeys(node), now) === undefined,
  evicting: ({ node }: Work): boolean => isEvicting(node),
  zoneHalted: ({ node, queue }: Work, { view }: Reconcile): Verdict =>
    given(queue.intervalMs === Infinity, healthOf(view, zoneOf(node))),
  itsTurn: ({ queue }: Work, { view, name, clock }: Reconcile): boolean =>
    queue.head(view) === name && clock.nowMs >= queue.nextTurnMs,
};

export const actions = {
  getNode(work: Work, reconcile: Reconcile): void {
    reconcile.read(
      (view) => view.get(Nodes, undefined, reconcile.name),
      (node) => void (work.liveNode = node),
    );
  },
  retaint(work: Work, reconcile: Reconcile): void {
    const node = work.liveNode ?? work.node;
    const [taints, cordoned] = [troubleKeys(node), node.spec?.unschedulable === true];
    reconcile.note(TAINTED, { node: nameOf(node), ready: String(readiness(node)), cordoned, taints });
    retaint(work, reconcile, 'NoSchedule', taints);
  },
  takeTurn: ({ queue }: Work, { clock }: Reconcile): void => queue.takeTurn(clock.nowMs),
  taintNoExecute(work: Work, reconcile: Reconcile): void {
    const keys = downKeys(work.node);
    reconcile.note(EVICTION_BEGUN, { node: reconcile.name, taint: required(keys[0]) });
    retaint(work, reconcile, 'NoExecute', keys);
  },
  untaintNoExecute(work: Work, reconcile: Reconcile): void {
    reconcile.note(EVICTION_ENDED, { node: reconcile.name, ready: readiness(work.node) === 'True' });
    retaint(work, reconcile, 'NoExecute', []);
  },
  holdAll: (_: Work, reconcile: Reconcile): void => reconcile.note(ALL_DOWN, { node: reconcile.name }),
  holdZone: (work: Work, reconcile: Reconcile): void => reconcile.note(ZONE_HALTED, zoneFacts(work, reconcile)),
  awaitTurn({ queue }: Work, reconcile: Reconcile): void {
    const facts = { node: reconcile.name, intervalMs: queue.intervalMs };
    // Only the first has a timer. Its taint wakes the next.
    if (queue.head(reconcile.view) !== reconcile.name) return reconcile.note(RATE_LIMITED, facts);
    reconcile.note(RATE_LIMITED, facts, { untilMs: queue.nextTurnMs });
    reconcile.requeueAfter(queue.nextTurnMs - reconcile.clock.nowMs);
  },
  markPod({ node, readyPods }: Work, reconcile: Reconcile): void {
    const pod = required(readyPods.shift());
    const about = [keyOf(Pods, pod, reconcile.server)];
    reconcile.note(POD_UNREADY, { pod: nameOf(pod), node: nameOf(node) }, { about });
    reconcile.event(pod, 'Warning', 'NodeNotReady', 'Node is not ready');
    const conditions = withConditions(pod.status?.conditions, [{ type: 'Ready', status: 'False' }], reconcile.now);
    reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Pods, pod, { conditions })));
  },
};
