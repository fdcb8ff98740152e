import { keyFor } from '../../../api/key';
import { byProviderId, Nodes, type Node } from '../../../api/kinds/node';
import { nameOf } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { addTo } from '../../../engine/grouping';
import type { Companion, Reconcile } from '../../../runtime/reconcile';
import { absentStatusIsUnregistered, shortfallCountsUnregistered } from '../switches';
import { groupChart } from '../group/chart';
import { machineKey } from '../provider/delete-nodes';
import { discover } from '../provider/discovery';
import type { Group } from '../provider/group';
import { instancesOf, machinesOf, sameInstances, type Instance } from '../provider/instances';
import { dialectOf } from '../../kubernetes/scheduler/dialect';
import { countNodes, expectedNodes, isHealthy, noCounts, traitsOf } from './readiness';
import { tellIgnored, tellUnhealthy, tellUnseen, tellWaiting } from './reasons';
import { hostFor, Snapshot } from './snapshot';
import { templateFor } from './templates';
import type { GroupLife, Member, Scan, ScanGroup, SurveyedGroup } from './work';
import { untaintsOnlyItsGroups } from './switches';

// Autoscaler 1.35, clusterstate/clusterstate.go, UpdateNodes.

const INSTANCE_REFRESH_MS = 2 * MINUTE;

export function listGroups(scan: Scan, reconcile: Reconcile): void {
  const { groups, dropped } = discover(scan.provider);
  scan.groups = groups.map((group) => withMembers(scan, reconcile, group));
  scan.memory.members = scan.members;
  for (const unseen of dropped) tellUnseen(scan, reconcile, unseen);
  scan.nodes = scan.nodeView.table(Nodes).inCreationOrder();
}

export function takeSnapshot(scan: Scan, reconcile: Reconcile): void {
  const { memory, nodeView, groups } = scan;
  scan.snapshot = new Snapshot(
    nodeView,
    dialectOf(reconcile),
    scan.nodes.map((node) => hostFor(node, scan)),
  );
  for (const group of groups) Object.assign(group, templateFor(scan, group, reconcile.clock));
  const present = new Set(groups.map(({ key }) => key));
  for (const remembered of [memory.templates, memory.instances, memory.shortfalls]) {
    for (const key of remembered.keys()) if (!present.has(key)) remembered.delete(key);
  }
}

function withMembers(scan: Scan, reconcile: Reconcile, found: Group): ScanGroup {
  const machines = machinesOf(scan.provider, found);
  const surveyed: SurveyedGroup = {
    ...found,
    machines,
    nodes: [],
    instances: [],
    overdue: [],
    notStarted: [],
    registeredTarget: found.target,
  };
  const life = reconcile.companion(groupChart, found.key, () => ({ scan, group: surveyed }));
  const group = Object.assign(surveyed, { life });
  scan.memory.lives.set(group.key, life);
  scan.reporter.info(
    `discovered node group: ${group.id} (min: ${group.min}, max: ${group.max}, replicas: ${group.target})`,
    4,
  );
  const nodes = scan.nodeView.table(Nodes);
  for (const machine of machines) {
    const node = nodes.lookup(byProviderId, machine.spec?.providerID ?? '')[0];
    if (!node) continue;
    const { name } = traitsOf(node);
    if (scan.members.has(name)) continue;
    group.nodes.push(node);
    scan.members.set(name, memberOf(scan, group, name, nameOf(machine)));
  }
  return group;
}

function memberOf({ memory }: Scan, group: ScanGroup, node: string, machine: string): Member {
  const last = memory.members.get(node);
  if (last?.machine === machine && last.group.key === group.key) return { group, machine, keys: last.keys };
  return { group, machine, keys: [keyFor(Nodes, undefined, node, memory.nodeServer), machineKey(group, machine)] };
}

/** filterNodesFromSelectedGroups. */
export function mayUntaint({ members, provider }: Scan, node: Node): boolean {
  return members.has(nameOf(node)) || !provider.switches.switchValue(untaintsOnlyItsGroups);
}

/** Gives an event to a group's chart, with what it needs to know. */
export function tell(scan: Scan, group: ScanGroup, event: string, more?: Partial<GroupLife>): void {
  Object.assign(group.life.work, { scan, group, newlyFailed: undefined }, more);
  group.life.send(event);
}

export function updateRegistry(scan: Scan, reconcile: Reconcile): void {
  const { memory, time, groups } = scan;
  const sinceRefreshMs = (time.nowMs - memory.startMs) % INSTANCE_REFRESH_MS;
  const firstSeen = memory.unregisteredSince;
  memory.unregisteredSince = new Map();
  countNodes(scan, reconcile.clock);
  for (const group of groups) {
    const newlyFailed = listInstances(scan, group, time.nowMs - sinceRefreshMs);
    countUnregistered(scan, reconcile, group, firstSeen);
    tell(scan, group, 'scan', { newlyFailed });
    recordShortfall(scan, reconcile, group);
    if (!isHealthy(group, scan.options)) tellUnhealthy(scan, reconcile, group);
  }
  for (const [key, life] of memory.lives) if (!groups.some((group) => group.key === key)) outliveGroup(scan, life);
}

/** A group that discovery no longer lists has nothing to wait for, but keeps its backoff. */
function outliveGroup(scan: Scan, life: Companion<GroupLife>): void {
  tell(scan, { ...life.work.group, life, registeredTarget: 0 }, 'scan');
}

/** Reads the cached list, which only a scale-up or a removal refreshes early. Returns the Machines newly in error. */
function listInstances(scan: Scan, group: ScanGroup, refreshedMs: number): string[] {
  const { memory, provider, time } = scan;
  const cached = memory.instances.get(group.key);
  const current = instancesOf(provider, group.machines);
  const refreshed = time.nowMs - refreshedMs < scan.options.scanMs || (cached?.behindSinceMs ?? Infinity) < refreshedMs;
  // An immediate rescan would catch a set half-way through creating its Machines, and so keeps the list that it has.
  const due = !time.isRescan && (refreshed || group.life.work.request !== undefined);
  if (cached && !cached.stale && !due) {
    cached.behindSinceMs = sameInstances(cached.list, current) ? undefined : (cached.behindSinceMs ?? time.nowMs);
    if (cached.behindSinceMs !== undefined) time.reached(refreshedMs + INSTANCE_REFRESH_MS);
    group.instances = cached.list;
    return [];
  }
  group.instances = current;
  memory.instances.set(group.key, { list: current, stale: false });
  const known = new Set(createErrorsOf(cached?.list ?? []));
  return createErrorsOf(current).filter((machine) => !known.has(machine));
}

export function createErrorsOf(instances: readonly Instance[]): string[] {
  return instances.filter(({ status }) => status === 'createError').map(({ machine }) => machine);
}

function countUnregistered(
  scan: Scan,
  reconcile: Reconcile,
  group: ScanGroup,
  firstSeen: ReadonlyMap<string, number>,
): void {
  const { time, memory, nodeView } = scan;
  const { provisionMs } = group.options;
  const nodes = nodeView.table(Nodes);
  let existing: Set<string> | undefined;
  const ignored: string[] = [];
  const waiting = new Map<number, string[]>();
  for (const instance of group.instances) {
    const { id, machine, status } = instance;
    if (status === 'deleting' || status === 'createError' || nodes.countOf(byProviderId, id) > 0) continue;
    if (!(existing ??= new Set(group.machines.map(nameOf))).has(machine)) continue;
    if (!status && !reconcile.switchValue(absentStatusIsUnregistered)) {
      ignored.push(machine);
      continue;
    }
    const sinceMs = firstSeen.get(id) ?? time.nowMs;
    memory.unregisteredSince.set(id, sinceMs);
    const overdue = time.passed(sinceMs + provisionMs);
    if (overdue) group.overdue.push(instance);
    else addTo(waiting, sinceMs, machine);
    for (const counts of [scan.counts, (group.counts ??= noCounts())])
      counts[overdue ? 'longUnregistered' : 'unregistered']++;
  }
  for (const [sinceMs, machines] of waiting) tellWaiting(scan, reconcile, group, machines, sinceMs);
  tellIgnored(reconcile, group, ignored);
}

/** updateIncorrectNodeGroupSizes. Only a shortfall is ever acted on. */
function recordShortfall({ memory, time, reporter }: Scan, reconcile: Reconcile, group: ScanGroup): void {
  const { counts, registeredTarget: target, key } = group;
  const last = memory.shortfalls.get(key);
  memory.shortfalls.delete(key);
  if (!counts) {
    if (expectedNodes(group) !== 0) reporter.warn(`Readiness for node group ${group.id} not found`);
    return;
  }
  const { registered, unregistered, longUnregistered } = counts;
  const enough = reconcile.switchValue(shortfallCountsUnregistered)
    ? target - unregistered - longUnregistered
    : expectedNodes(group);
  if (registered >= enough) return;
  memory.shortfalls.set(
    key,
    last?.registered === registered && last.target === target ? last : { registered, target, sinceMs: time.nowMs },
  );
}
