import { isTrue } from '../../../api/conditions';
import { GPU_RESOURCE, NOT_READY_TAINT, readiness, type Node } from '../../../api/kinds/node';
import { labelOf } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { memoized } from '../../../engine/memo';
import { providerKnowsDeletedNodes } from '../provider/switches';
import type { Options } from '../options';
import { TO_BE_DELETED } from '../taints';
import type { Counts } from './findings';
import { type Scan, type ScanGroup, type SurveyedGroup } from './work';
import { knowsSuspendedNodes, requestEndsWithUpcoming } from './switches';

// Autoscaler 1.35, clusterstate/clusterstate.go, and utils/kubernetes/ready.go.

export const GPU_LABEL = 'cluster-api/accelerator';
const UNREADY_TAINTS = [NOT_READY_TAINT, 'node.kubernetes.io/disk-pressure', 'node.kubernetes.io/network-unavailable'];

export function noCounts(): Counts {
  return {
    registered: 0,
    ready: 0,
    notStarted: 0,
    unready: 0,
    suspended: 0,
    deleted: 0,
    unregistered: 0,
    longUnregistered: 0,
  };
}

export function isStartupTaint(key: string, { startupTaints, startupPrefixes }: Options): boolean {
  return startupTaints.includes(key) || startupPrefixes.some((prefix) => key.startsWith(prefix));
}

/** What every scan asks of every Node, read once for each version of it. */
interface Traits {
  name: string;
  /** Ready, unless one of its taints is a startup taint. */
  sound: boolean;
  suspended: boolean;
  taintKeys: readonly string[];
}

export const traitsOf: (node: Node) => Traits = memoized((node) => {
  const { conditions, allocatable } = node.status ?? {};
  const lacksItsGpu = labelOf(node, GPU_LABEL) !== undefined && !Number(allocatable?.[GPU_RESOURCE]);
  const taintKeys = node.spec?.taints?.map(({ key }) => key) ?? [];
  const sound =
    readiness(node) === 'True' &&
    !isTrue(conditions, 'DiskPressure') &&
    !isTrue(conditions, 'NetworkUnavailable') &&
    !lacksItsGpu &&
    !taintKeys.some((key) => UNREADY_TAINTS.includes(key));
  return { name: node.metadata.name, sound, suspended: isTrue(conditions, 'Suspended'), taintKeys };
});

export function isReady(node: Node, options: Options): boolean {
  const { sound, taintKeys } = traitsOf(node);
  return sound && !taintKeys.some((key) => isStartupTaint(key, options));
}

/** Whether upstream's list of ready Nodes has it. */
export function isUsable(node: Node, options: Options): boolean {
  return isReady(node, options) && !node.spec?.unschedulable;
}

function classOf(scan: Scan, node: Node, group: ScanGroup | undefined, clock: Clock): keyof Counts {
  const { switches } = scan.provider;
  const { taintKeys, suspended } = traitsOf(node);
  if (taintKeys.includes(TO_BE_DELETED) && !(group && switches.switchValue(providerKnowsDeletedNodes)))
    return 'deleted';
  if (suspended && switches.switchValue(knowsSuspendedNodes)) return 'suspended';
  if (isReady(node, scan.options)) return 'ready';
  const createdMs = clock.msOf(node.metadata.creationTimestamp);
  return scan.time.reached(createdMs + (group?.options ?? scan.options).startupMs) ? 'unready' : 'notStarted';
}

function register(counts: Counts, standing: keyof Counts): void {
  counts.registered++;
  counts[standing]++;
}

/** updateReadinessStats, for the Nodes. */
export function countNodes(scan: Scan, clock: Clock): void {
  for (const node of scan.nodes) {
    const group = scan.members.get(traitsOf(node).name)?.group;
    const standing = classOf(scan, node, group, clock);
    register(scan.counts, standing);
    if (group) register((group.counts ??= noCounts()), standing);
    if (standing === 'notStarted') group?.notStarted.push(node);
  }
}

/** The low end of the acceptable range: how many Nodes the group should have by now. */
export function expectedNodes({ registeredTarget, counts, life }: ScanGroup): number {
  return registeredTarget - (counts?.longUnregistered ?? 0) - (life.work.request?.increase ?? 0);
}

/** calculateUpcomingNodesInNodeGroup, of 1.37. */
export function missingNodes({ registeredTarget, counts = noCounts() }: SurveyedGroup): number {
  return registeredTarget - counts.ready - counts.unready - counts.suspended - counts.longUnregistered;
}

/** areThereUpcomingNodesInNodeGroup: how many Nodes a scale-up still waits for. */
export function awaitedNodes({ provider }: Scan, group: SurveyedGroup): number {
  const { registered, notStarted } = group.counts ?? noCounts();
  const unstarted = group.registeredTarget - (registered - notStarted);
  const missing = missingNodes(group);
  return missing !== unstarted && provider.switches.switchValue(requestEndsWithUpcoming) ? missing : unstarted;
}

function isTooMany(bad: number, total: number, { okUnready, maxUnreadyPercent }: Options): boolean {
  return bad > okUnready && bad * 100 > maxUnreadyPercent * total;
}

export function isClusterHealthy({ counts, options }: Scan): boolean {
  return !isTooMany(counts.unready, counts.registered, options);
}

/** IsNodeGroupHealthy. */
export function isHealthy(group: ScanGroup, options: Options): boolean {
  if (!group.counts) return group.registeredTarget === 0 || expectedNodes(group) === 0;
  const { ready, unready, notStarted, suspended } = group.counts;
  return !isTooMany(expectedNodes(group) - ready - suspended, ready + unready + notStarted + suspended, options);
}
