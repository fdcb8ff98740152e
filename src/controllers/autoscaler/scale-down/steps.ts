import { keyOf } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { nameOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { shareOf, totalOf } from '../limits';
import { deletionChart } from '../node-deletion/chart';
import { isReady, traitsOf } from '../scan/readiness';
import { hostFor } from '../scan/snapshot';
import type { NodeDeletion, Scan, Unneeded } from '../scan/work';
import { DELETION_CANDIDATE, taintOf, TO_BE_DELETED } from '../taints';
import { isLeftToComplete, podsToMove } from './blockers';
import { NodeNotes } from './node-notes';
import { findUnneeded } from './planner';
import {
  AT_MINIMUM,
  COOLING_DOWN,
  HELD_BY_LIMIT,
  SCALE_DOWN_OFF,
  UNNEEDED,
  AWAITS_COMPLETION,
  SOFT_TAINT_LEFT,
} from './rules';
import { deletionLimitsAgree, plansRemovalsTogether, softTaintsUpdated } from './switches';
import { tenantsOf } from './tenants';
import { mayUntaint } from '../scan/registry';
import { DEFAULT_MAX_DELETIONS } from '../options';

// Autoscaler 1.35, core/scaledown/{unneeded,budgets,actuation}.

/** The cooldown that ends last, if one is running. */
function cooldownOf({ memory, options, time }: Scan): { after: string; delayMs: number; untilMs: number } | undefined {
  const [last] = [
    { after: 'a scale-up', delayMs: options.afterAddMs, untilMs: memory.lastScaleUpMs + options.afterAddMs },
    { after: 'a removal', delayMs: options.afterDeleteMs, untilMs: memory.lastDeleteMs + options.afterDeleteMs },
    {
      after: 'a failed removal',
      delayMs: options.afterFailureMs,
      untilMs: memory.lastFailureMs + options.afterFailureMs,
    },
  ].sort((a, b) => b.untilMs - a.untilMs);
  return last && !time.reached(last.untilMs) ? last : undefined;
}

function isDue({ time }: Scan, { sinceMs, waitMs }: Unneeded): boolean {
  return waitMs <= 0 || time.passed(sinceMs + waitMs);
}

function tellNotDue(scan: Scan, notes: NodeNotes, { node, sinceMs, waitMs }: Unneeded): void {
  notes.add(nameOf(node), UNNEEDED, { waitMs, ready: isReady(node, scan.options) }, sinceMs + waitMs);
}

/** The old planner cut its list to --max-empty-bulk-delete, and the actuator then to --max-scale-down-parallelism. */
function deletionLimit({ options, provider: { switches } }: Scan): number {
  const { parallel, emptyBulk } = options.deletionLimits;
  if (parallel === emptyBulk || switches.switchValue(plansRemovalsTogether)) return options.maxDeletions;
  const unset = switches.switchValue(deletionLimitsAgree) ? options.maxDeletions : DEFAULT_MAX_DELETIONS;
  return Math.min(parallel ?? unset, emptyBulk ?? unset);
}

/** Which cluster-wide bound keeps the Node for now, as a clause. */
function limitAgainst(scan: Scan, node: Node, drains: () => boolean): string | undefined {
  const { options, memory, expected, provider } = scan;
  const running = [...memory.deletions.values()];
  // Autoscaler 1.27, core/scaledown/legacy/legacy.go, NodesToDelete.
  if (running.length > 0 && !provider.switches.switchValue(plansRemovalsTogether)) {
    if (running.some(({ work }) => work.drains)) return 'this release removes nothing during a drain';
    if (scan.scaledDown && drains()) return 'this release drains nothing in a scan that removes empty Nodes';
  }
  const most = deletionLimit(scan);
  if (running.length >= most) return `only ${most} removals may run at once`;
  if (count(running, ({ work }) => work.drains) >= options.maxDrains && drains())
    return `only ${options.maxDrains} may be drained at a time`;
  const staying = (): Node[] =>
    expected.filter((other) => !memory.deletions.has(nameOf(other)) && !taintOf(other, TO_BE_DELETED));
  const broken = options.limits.find(
    (limit) =>
      limit.min > 0 && shareOf(node, limit) > 0 && totalOf(staying(), limit) - shareOf(node, limit) < limit.min,
  );
  return broken && `the cluster must keep its ${broken.resource} minimum of ${broken.min}`;
}

/** The due Node that the chart is looking at. */
function inHand({ due, examined }: Scan): Unneeded {
  return required(due[examined]);
}

function take(scan: Scan): Unneeded {
  return required(scan.due[scan.examined++]);
}

function podsToMoveFrom(scan: Scan, node: Node, { clock }: Reconcile): NodeDeletion['pods'] {
  return podsToMove(hostFor(node, scan).pods, scan, clock);
}

function limitInHand(scan: Scan, reconcile: Reconcile): string | undefined {
  const { node } = inHand(scan);
  return limitAgainst(scan, node, () => podsToMoveFrom(scan, node, reconcile).length > 0);
}

function unfinishedPod(scan: Scan): NodeDeletion['pods'][number] | undefined {
  return tenantsOf(hostFor(inHand(scan).node, scan).pods).unusual.find((pod) => isLeftToComplete(pod, scan));
}

/** Why this scan does not get as far as the soft taints, as a clause. */
function softTaintObstacle(scan: Scan, reconcile: Reconcile): string | undefined {
  const updated = reconcile.switchValue(softTaintsUpdated);
  if (updated === 'always') return undefined;
  if (scan.scaledDown) return 'it is removing a Node';
  if (scan.podsTooNew || cooldownOf(scan)) return 'scale-down is in a cooldown';
  const someCandidate = scan.groups.some(({ nodes, target, min }) => nodes.length > 0 && target > min);
  return updated === 'withCandidates' && !someCandidate ? 'every group is at its minimum' : undefined;
}

function startDeletion(scan: Scan, reconcile: Reconcile): void {
  const { node, group, utilisation, waitMs } = take(scan);
  const pods = podsToMoveFrom(scan, node, reconcile);
  const { memory, members, time } = scan;
  const name = nameOf(node);
  const removal = {
    group,
    machines: [members.get(name)?.machine ?? ''],
    reason: 'has a Node that is not needed',
    about: [keyOf(Nodes, node, memory.nodeServer)],
  };
  const work: NodeDeletion = {
    memory,
    provider: scan.provider,
    node,
    removal,
    utilisation,
    waitMs,
    pods,
    drains: pods.length > 0,
    toEvict: [],
    refused: [],
    deadlineMs: 0,
  };
  const deletion = reconcile.companion(deletionChart, keyOf(Nodes, node, memory.nodeServer), () => work);
  memory.deletions.set(name, deletion);
  memory.unneeded.delete(name);
  memory.lastDeleteMs = time.nowMs;
  scan.scaledDown = true;
  deletion.send('start');
}

export const scaleDownGuards = {
  scaleDownOff: ({ options }: Scan): boolean => !options.scaleDown,
  nothingUnneeded: ({ memory }: Scan): Verdict => given(memory.unneeded.size === 0, { unneeded: memory.unneeded.size }),
  inCooldown: (scan: Scan): boolean => scan.podsTooNew || cooldownOf(scan) !== undefined,
  someDue: (scan: Scan) => [...scan.memory.unneeded.values()].some((unneeded) => isDue(scan, unneeded)),
  minSizeReached(scan: Scan): boolean {
    const { group } = inHand(scan);
    const inFlight = count([...scan.memory.deletions.values()], ({ work }) => work.removal.group.key === group.key);
    return group.target - inFlight <= group.min;
  },
  limitReached: (scan: Scan, reconcile: Reconcile) => limitInHand(scan, reconcile) !== undefined,
  podsYetToComplete: (scan: Scan) => unfinishedPod(scan) !== undefined,
  softTaintsWait: (scan: Scan, reconcile: Reconcile) =>
    scan.taintChanges.length > 0 && softTaintObstacle(scan, reconcile) !== undefined,
  nodesLeft: ({ due, examined }: Scan) => examined < due.length,
};

export const scaleDownActions = {
  findUnneeded,
  reportScaleDownOff({ groups, nodes, memory }: Scan, reconcile: Reconcile): void {
    reconcile.note(
      SCALE_DOWN_OFF,
      {},
      {
        about: [...groups.map(({ key }) => key), ...nodes.map((node) => keyOf(Nodes, node, memory.nodeServer))],
      },
    );
  },
  coolDown(scan: Scan, reconcile: Reconcile): void {
    const notes = new NodeNotes();
    const cooldown = cooldownOf(scan);
    for (const [name, unneeded] of scan.memory.unneeded) {
      if (!cooldown || cooldown.untilMs <= unneeded.sinceMs + unneeded.waitMs) tellNotDue(scan, notes, unneeded);
      else notes.add(name, COOLING_DOWN, { after: cooldown.after, delayMs: cooldown.delayMs }, cooldown.untilMs);
    }
    notes.record(scan, reconcile);
  },
  listDue(scan: Scan): void {
    for (const unneeded of scan.memory.unneeded.values())
      if (isDue(scan, unneeded)) scan.due.push(unneeded);
      else tellNotDue(scan, scan.kept, unneeded);
  },
  keepForMinimum(scan: Scan): void {
    const { node, group } = take(scan);
    scan.kept.add(nameOf(node), AT_MINIMUM, { group: group.name, min: group.min });
  },
  keepForCompletion(scan: Scan): void {
    const pod = nameOf(required(unfinishedPod(scan)));
    scan.kept.add(nameOf(take(scan).node), AWAITS_COMPLETION, { pod });
  },
  /** It takes the Nodes that follow too, as long as nothing but a limit keeps them. */
  keepForLimit(scan: Scan, reconcile: Reconcile): void {
    const { nodesLeft, minSizeReached, podsYetToComplete } = scaleDownGuards;
    do {
      const limit = limitInHand(scan, reconcile);
      if (limit === undefined) return;
      scan.kept.add(nameOf(take(scan).node), HELD_BY_LIMIT, { limit });
    } while (nodesLeft(scan) && !minSizeReached(scan) && !podsYetToComplete(scan));
  },
  startDeletion,
  reportKept: (scan: Scan, reconcile: Reconcile) => scan.kept.record(scan, reconcile),
  findSoftTaints(scan: Scan): void {
    const { memory, options, nodes } = scan;
    if (options.maxSoftTaints === 0) return;
    scan.taintChanges = [];
    for (const node of nodes) {
      const { name, taintKeys } = traitsOf(node);
      const present = memory.unneeded.has(name);
      if (present === taintKeys.includes(DELETION_CANDIDATE)) continue;
      const leaving = memory.deletions.has(name) || taintKeys.includes(TO_BE_DELETED);
      if (!leaving && mayUntaint(scan, node) && scan.taintChanges.length < options.maxSoftTaints)
        scan.taintChanges.push({ node, key: DELETION_CANDIDATE, present });
    }
  },

  leaveSoftTaints(scan: Scan, reconcile: Reconcile): void {
    const notes = new NodeNotes();
    const reason = required(softTaintObstacle(scan, reconcile));
    for (const { node } of scan.taintChanges.splice(0)) notes.add(nameOf(node), SOFT_TAINT_LEFT, { reason });
    notes.record(scan, reconcile);
  },
};

/** The ring runs until both the Node's own clock and the cooldown are over. */
export function badgeUnneeded(scan: Scan): void {
  const { memory, reporter } = scan;
  for (const { node, sinceMs, waitMs } of memory.unneeded.values()) {
    const untilMs = Math.max(sinceMs + waitMs, memory.lastScaleUpMs + scan.options.afterAddMs);
    reporter.badge(keyOf(Nodes, node, memory.nodeServer), 'unneeded', {
      label: 'unneeded',
      tone: 'waiting',
      sinceMs,
      untilMs,
    });
  }
}
