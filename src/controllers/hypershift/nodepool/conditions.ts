import { oldConditions } from '../../cluster-api/api/old-status';
import type { Machine } from '../../cluster-api/api/types';
import { conditionOf, isTrue, statusOf, type Condition } from '../../../api/conditions';
import { CURRENT_CONFIG, CURRENT_TEMPLATE, UPGRADE_FAILURE, UPGRADE_PROGRESS } from '../api/names';
import type { NodePool, NodeVersion } from '../api/types';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { annotationOf } from '../../../api/object';
import type { Index } from '../../../api/table';
import { compareText } from '../../../engine/order';
import type { Reconcile } from '../../../runtime/reconcile';
import { byPool, poolId } from '../pools';
import { countsSilentMachines, emptyPoolIsExpected, inPlaceReportsOnce } from './switches';
import { isInPlace, type Child, type Target } from './work';

// conditions.go. The reason is `AsExpected` unless one is given.

const MAX_LISTED_MACHINES = 10;

export function autoscalingEnabled({ spec: { autoScaling } }: NodePool): Condition {
  const message = autoScaling && `Maximum nodes: ${autoScaling.max}, Minimum nodes: ${autoScaling.min}`;
  return { type: 'AutoscalingEnabled', status: statusOf(autoScaling !== undefined), message };
}

/** An InPlace pool shows the upgrader's own words. */
function updating(type: string, differs: boolean, message: string, set?: Child): Condition {
  if (!differs) return { type, status: 'False' };
  const failure = annotationOf(set, UPGRADE_FAILURE);
  if (failure) return { type, status: 'False', reason: 'InplaceUpgradeFailed', message: failure };
  return { type, status: 'True', message: annotationOf(set, UPGRADE_PROGRESS) ?? message };
}

export function updatingConditions(pool: NodePool, { configHash, version }: Target, child?: Child): Condition[] {
  const configDiffers = annotationOf(pool, CURRENT_CONFIG) !== configHash;
  const versionDiffers = pool.status?.version !== version;
  return [
    updating('UpdatingConfig', configDiffers, `Updating config in progress. Target config: ${configHash}`, child),
    updating('UpdatingVersion', versionDiffers, `Updating version in progress. Target version: ${version}`, child),
  ];
}

export function reportsUpgraderLast(pool: NodePool, reconcile: Reconcile): boolean {
  return isInPlace(pool) && !reconcile.switchValue(inPlaceReportsOnce);
}

/** capi.go, the end of reconcileMachineSet (4.18). It overwrites what the reconcile began with. */
export function upgraderConditions(pool: NodePool, target: Target, set: Child): Condition[] {
  const isSilent = !annotationOf(set, UPGRADE_PROGRESS) && !annotationOf(set, UPGRADE_FAILURE);
  return updatingConditions(pool, target, set).map((condition) => {
    if (!condition.message) return condition;
    const message = `${condition.type.replace('Updating', 'Updating ')}, Target: ${target.configVersionHash}`;
    return { ...condition, message, ...(isSilent && { status: 'Unknown' }) };
  });
}

export function updatingTemplate(pool: NodePool, name: string): Condition {
  const message = `platform machine template update in progress. Target template: ${name}`;
  return updating('UpdatingPlatformMachineTemplate', annotationOf(pool, CURRENT_TEMPLATE) !== name, message);
}

/** Finds a pool's Machines that lack a condition. A large pool has few of them, and many reconciles. */
function lacking(type: string): Index<Machine> {
  return (machine): readonly string[] =>
    conditionOf(oldConditions(machine), type)?.status === 'True' ? [] : byPool(machine);
}

const MACHINE_SUMMARIES = [
  { type: 'AllMachinesReady', of: 'Ready', word: 'ready', ifAbsent: 'WaitingForInfrastructure' },
  { type: 'AllNodesHealthy', of: 'NodeHealthy', word: 'healthy', ifAbsent: 'WaitingForNodeRef' },
].map((summary) => ({ ...summary, byFailingPool: lacking(summary.of) }));

/** A Machine's reason and message. Those of its infrastructure say more than Ready's, unless they only count steps. */
function complaintOf(machine: Machine, type: string, ifAbsent: string): [reason: string, message?: string] {
  const tells = (found: Condition | undefined): boolean => !/\d+ of \d+ completed/.test(found?.message ?? '');
  const own = conditionOf(oldConditions(machine), type);
  const infra = own && type === 'Ready' ? conditionOf(oldConditions(machine), 'InfrastructureReady') : undefined;
  const chosen = infra && infra.status !== 'True' && tells(infra) ? infra : own;
  return [chosen?.reason ?? ifAbsent, tells(chosen) ? chosen?.message : undefined];
}

/** setAllMachinesReadyCondition and setAllNodesHealthyCondition. */
export function machineConditions(pool: NodePool, machines: number, reconcile: Reconcile): Condition[] {
  return MACHINE_SUMMARIES.map(({ type, of, word, ifAbsent, byFailingPool }): Condition => {
    if (machines === 0 && pool.spec.replicas === 0 && reconcile.switchValue(emptyPoolIsExpected))
      return { type, status: 'False', message: 'NodePool set to no replicas' };
    if (machines === 0) return { type, status: 'False', reason: 'NotFound', message: 'No Machines are created' };
    const countsSilent = reconcile.switchValue(countsSilentMachines);
    const failing = reconcile.view
      .lookup(CapiMachines, byFailingPool, poolId(pool))
      .filter((machine) => countsSilent || conditionOf(oldConditions(machine), of));
    if (failing.length === 0) return { type, status: 'True', message: 'All is well' };
    // The same commit gave AllNodesHealthy the count, the messages and the joined reasons of AllMachinesReady.
    const isTerse = !countsSilent && of === 'NodeHealthy';
    const reasons = failing.map((machine) => complaintOf(machine, of, ifAbsent)[0]);
    const lines = failing.slice(0, MAX_LISTED_MACHINES).map((machine) => {
      const [reason, message] = complaintOf(machine, of, ifAbsent);
      return `Machine ${machine.metadata.name}: ${reason}${message && !isTerse ? `: ${message}` : ''}\n`;
    });
    if (isTerse) return { type, status: 'False', reason: reasons.at(-1), message: lines.join('') };
    return {
      type,
      status: 'False',
      reason: [...new Set(reasons)].sort().join(','),
      message: `${failing.length} of ${machines} machines are not ${word}\n${lines.join('')}`,
    };
  });
}

/** The child's own Ready, if it has one yet. */
export function readyOf(child: Child): Condition[] {
  const ready = conditionOf(oldConditions(child), 'Ready');
  return ready
    ? [{ type: 'Ready', status: ready.status, reason: ready.reason ?? 'AsExpected', message: ready.message }]
    : [];
}

/** version.go, nodeVersionsFromMachines. A Machine that is upgraded in place keeps the version that it was made with. */
export function nodeVersions(pool: NodePool, machines: readonly Machine[]): NodeVersion[] {
  const counts = new Map<string, NodeVersion>();
  for (const machine of machines) {
    const kubeletVersion = machine.status?.nodeInfo?.kubeletVersion;
    if (kubeletVersion === undefined) continue;
    const ocpVersion = (isInPlace(pool) && pool.status?.version) || (machine.spec.version?.replace(/^v/, '') ?? '');
    const key = `${ocpVersion} ${kubeletVersion}`;
    const count = counts.get(key) ?? { ocpVersion, kubeletVersion, readyNodeCount: 0, unreadyNodeCount: 0 };
    count[isTrue(oldConditions(machine), 'NodeHealthy') ? 'readyNodeCount' : 'unreadyNodeCount']++;
    counts.set(key, count);
  }
  return [...counts].sort(([a], [b]) => compareText(a, b)).map(([, count]) => count);
}
