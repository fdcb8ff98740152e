import { budgetsOf } from '../../../api/eviction';
import { keyOf } from '../../../api/key';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { compareText } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { rolloutBlocksScaleDown } from '../provider/switches';
import { removedNodeInSimulation } from '../switches';
import { isRollingOut } from '../provider/discovery';
import { isReady } from '../scan/readiness';
import type { Scan, Unneeded } from '../scan/work';
import { podsToMove, whyBlocking, type Spent, lacksItsController } from './blockers';
import { checkEligible, tellPaused } from './eligibility';
import { NodeNotes } from './node-notes';
import { AT_MINIMUM, NOT_AUTOSCALED, ROLLING_OUT } from './rules';
import { plansRemovalsTogether } from './switches';
import { tenantsOf } from './tenants';

// Autoscaler 1.35, core/scaledown/planner/planner.go.

interface Candidate extends Pick<Unneeded, 'node' | 'group' | 'utilisation'> {
  name: string;
  /** If the last scan found it unneeded: since when. */
  sinceMs: number | undefined;
  /** It has no pod to move. */
  empty: boolean;
}

/** The defaults of --scale-down-non-empty-candidates-count, and of --scale-down-candidates-pool-ratio and -min-count. */
const NON_EMPTY_CANDIDATES = 30;
const POOL_RATIO = 0.1;
const POOL_MIN_COUNT = 50;

/** Empty Nodes are tried first, and among equals those that were unneeded. */
function rankOf({ empty, sinceMs }: Candidate): number {
  return (empty ? 0 : 2) + (sinceMs === undefined ? 1 : 0);
}

function candidatesOf(scan: Scan, reconcile: Reconcile, notes: NodeNotes): Candidate[] {
  const { memory, members, snapshot } = scan;
  const rolling = scan.groups.filter(
    (group) => isRollingOut(reconcile.view, group) && reconcile.switchValue(rolloutBlocksScaleDown),
  );
  const candidates: Candidate[] = [];
  for (const node of scan.expected) {
    const name = nameOf(node);
    const group = members.get(name)?.group;
    if (scan.placeholders.has(name) || memory.deletions.has(name)) continue;
    if (!group) notes.add(name, NOT_AUTOSCALED, {});
    else if (group.target <= group.min) notes.add(name, AT_MINIMUM, { group: group.name, min: group.min });
    else if (rolling.includes(group)) notes.add(name, ROLLING_OUT, { group: group.name });
    else {
      const host = required(snapshot.host(name));
      const utilisation = checkEligible(scan, reconcile, notes, host, group);
      if (!utilisation) continue;
      const empty = podsToMove(host.pods, scan, reconcile.clock).length === 0;
      const sinceMs = memory.unneeded.get(name)?.sinceMs;
      candidates.push({ name, node, group, utilisation, sinceMs, empty });
    }
  }
  return candidates.sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.name, b.name));
}

/** SimulateNodeRemoval. The moves of a removal that works stay in the snapshot. */
function findObstacle(
  scan: Scan,
  reconcile: Reconcile,
  name: string,
  spent: Spent,
): { pod: Pod; reason: string } | undefined {
  const residents = required(scan.snapshot.host(name)).pods;
  const orphan = tenantsOf(residents).unusual.find((pod) => lacksItsController(pod, scan));
  if (orphan) return { pod: orphan, reason: 'had a controller of another API group, which it looked for under apps' };
  const pods = podsToMove(residents, scan, reconcile.clock);
  for (const pod of pods) {
    const reason = whyBlocking(pod, scan, reconcile.clock, spent);
    if (reason) return { pod, reason };
  }
  const together = reconcile.switchValue(plansRemovalsTogether);
  const homeless = scan.snapshot.evacuate(name, pods, reconcile.switchValue(removedNodeInSimulation), together);
  if (homeless) return { pod: homeless, reason: 'fitted no other Node' };
  if (together)
    for (const pod of pods)
      for (const budget of budgetsOf(scan.nodeView, pod)) spent.set(budget, (spent.get(budget) ?? 0) + 1);
  return undefined;
}

/** unneededNodesLimit: it looks for no more than it could soon remove. */
function searchLimit({ options, memory }: Scan): number {
  const { maxDeletions, unneededMs, scanMs } = options;
  return Math.min(
    memory.unneeded.size + 2 * maxDeletions,
    maxDeletions * (Math.max(1, Math.floor(unneededMs / scanMs)) + 1),
  );
}

/** Autoscaler 1.27, core/scaledown/legacy/legacy.go, UpdateUnneededNodes, limits only the new Nodes that have pods. */
function isPoolSpent({ expected }: Scan, { drainable, newcomers }: { drainable: number; newcomers: number }): boolean {
  return drainable >= NON_EMPTY_CANDIDATES || newcomers >= Math.max(POOL_MIN_COUNT, expected.length * POOL_RATIO);
}

export function findUnneeded(scan: Scan, reconcile: Reconcile): void {
  const { memory, options, time, snapshot, reporter } = scan;
  const notes = new NodeNotes();
  for (const name of scan.placeholders.keys()) snapshot.close(name);
  for (const [name, { untilMs }] of memory.pauses)
    if (time.nowMs >= untilMs || !snapshot.host(name)) memory.pauses.delete(name);
  const unneeded = new Map<string, Unneeded>();
  const spent: Spent = new Map();
  const withPods = { drainable: 0, newcomers: 0 };
  for (const { name, node, group, utilisation, sinceMs, empty } of candidatesOf(scan, reconcile, notes)) {
    const isNewcomer = !empty && sinceMs === undefined;
    if (unneeded.size >= searchLimit(scan) && reconcile.switchValue(plansRemovalsTogether)) break;
    if (isNewcomer && isPoolSpent(scan, withPods) && !reconcile.switchValue(plansRemovalsTogether)) break;
    if (isNewcomer) withPods.newcomers++;
    const obstacle = findObstacle(scan, reconcile, name, spent);
    if (obstacle) {
      const { pod, reason } = obstacle;
      const pause = {
        pod: nameOf(pod),
        podKey: keyOf(Pods, pod, memory.nodeServer),
        reason,
        untilMs: time.nowMs + options.recheckMs,
        changes: memory.loop.changes,
      };
      memory.pauses.set(name, pause);
      tellPaused(scan, notes, name, pause);
      reporter.info(`Node ${name} cannot be removed: pod ${pause.pod} ${reason}`, 2);
      continue;
    }
    const waitMs = isReady(node, options) ? group.options.unneededMs : group.options.unreadyMs;
    scan.progressed ||= sinceMs === undefined;
    if (!empty) withPods.drainable++;
    unneeded.set(name, { node, group, utilisation, waitMs, sinceMs: sinceMs ?? time.nowMs });
  }
  memory.unneeded = unneeded;
  notes.record(scan, reconcile);
}
