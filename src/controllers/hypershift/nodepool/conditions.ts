import { oldConditions } from '../../cluster-api/api/old-status';
import type { Machine } from '../../cluster-api/api/types';
import { conditionOf, statusOf, type Condition } from '../../../api/conditions';
import { CURRENT_CONFIG, CURRENT_TEMPLATE, UPGRADE_FAILURE, UPGRADE_PROGRESS } from '../api/names';
import type { NodePool } from '../api/types';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { annotationOf } from '../../../api/object';
import type { Index } from '../../../api/table';
import type { View } from '../../../api/view';
import { platformTitled } from '../../../platforms';
import { byPool, poolId } from '../pools';
import { inPlaceMaxUnavailable } from './child';
import type { Target } from './target';
import { isInPlace, type Child } from './work';

// conditions.go. The reason is `AsExpected` unless one is given.

const MAX_LISTED_MACHINES = 10;

function validity(type: string, problem: string | undefined): Condition {
  return problem ? { type, status: 'False', reason: 'ValidationFailed', message: problem } : { type, status: 'True' };
}

export function autoscalingEnabled({ spec: { autoScaling } }: NodePool): Condition {
  const message = autoScaling && `Maximum nodes: ${autoScaling.max}, Minimum nodes: ${autoScaling.min}`;
  return { type: 'AutoscalingEnabled', status: statusOf(autoScaling !== undefined), message };
}

/** nodepool_controller.go, validateManagement. */
function managementProblem(pool: NodePool): string | undefined {
  const { strategy, rollingUpdate } = pool.spec.management.replace ?? {};
  if (isInPlace(pool))
    return inPlaceMaxUnavailable(pool) === undefined
      ? 'inPlace.maxUnavailable is not a number or a percentage'
      : undefined;
  if (!strategy) return 'a Replace pool needs the strategy RollingUpdate or OnDelete';
  return strategy === 'RollingUpdate' && !rollingUpdate ? 'the strategy RollingUpdate needs rollingUpdate' : undefined;
}

/** Any of these that is False stops the reconcile. */
export function validityConditions(pool: NodePool, missingConfigs: readonly string[]): Condition[] {
  const { platform } = pool.spec;
  const cloud = platformTitled(platform.type)?.name;
  return [
    validity('UpdateManagementEnabled', managementProblem(pool)),
    validity('ValidMachineConfig', missingConfigs.map((name) => `configmaps "${name}" not found`).join(', ')),
    validity('ValidPlatformConfig', cloud && !platform[cloud] ? `spec.platform.${cloud} is missing` : undefined),
  ];
}

export function reconciliationActive({ spec }: NodePool, paused: boolean): Condition {
  const type = 'ReconciliationActive';
  if (!paused) return { type, status: 'True', reason: type, message: 'Reconciliation active on resource' };
  const message = `Reconciliation paused until: ${spec.pausedUntil}`;
  return { type, status: 'False', reason: 'ReconciliationPaused', message };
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

export function updatingTemplate(pool: NodePool, name: string): Condition {
  const message = `platform machine template update in progress. Target template: ${name}`;
  return updating('UpdatingPlatformMachineTemplate', annotationOf(pool, CURRENT_TEMPLATE) !== name, message);
}

export function reachedIgnition(reached: boolean): Condition {
  return {
    type: 'ReachedIgnitionEndpoint',
    status: statusOf(reached),
    reason: reached ? 'AsExpected' : 'ignitionNotReached',
  };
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

/** setAllMachinesReadyCondition and setAllNodesHealthyCondition. */
export function machineConditions(pool: NodePool, machines: number, view: View): Condition[] {
  return MACHINE_SUMMARIES.map(({ type, of, word, ifAbsent, byFailingPool }): Condition => {
    if (machines === 0 && pool.spec.replicas === 0)
      return { type, status: 'False', message: 'NodePool set to no replicas' };
    if (machines === 0) return { type, status: 'False', reason: 'NotFound', message: 'No Machines are created' };
    const failing = view.lookup(CapiMachines, byFailingPool, poolId(pool));
    if (failing.length === 0) return { type, status: 'True', message: 'All is well' };
    const reasonOf = (machine: Machine): string => conditionOf(oldConditions(machine), of)?.reason ?? ifAbsent;
    const lines = failing
      .slice(0, MAX_LISTED_MACHINES)
      .map((machine) => `Machine ${machine.metadata.name}: ${reasonOf(machine)}\n`);
    return {
      type,
      status: 'False',
      reason: [...new Set(failing.map(reasonOf))].sort().join(','),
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
