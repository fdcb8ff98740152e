import type { Machine } from '../api/types';
import { conditionOf, isFalse, isTrue, statusOf, type Condition } from '../../../api/conditions';
import { isDeleting, type KubeObject } from '../../../api/object';
import { memoized } from '../../../engine/memo';
import { eitherCondition } from './closing';
import { oldConditions } from '../api/old-status';

function withMessage(condition: Condition, message: string | undefined): Condition {
  if (message) condition.message = message;
  return condition;
}

/** Names in a message: the first few, and how many more there are. */
export function listed(names: readonly string[], shown: number): string {
  const more = names.length > shown ? [`... (${names.length - shown} more)`] : [];
  return [...names.slice(0, shown), ...more].join(', ');
}

/** A v1beta2 condition whose reasons are its type and `Not` its type. */
export function flag(type: string, holds: boolean, message?: string): Condition {
  return withMessage({ type, status: statusOf(holds), reason: holds ? type : `Not${type}` }, message);
}

/** A v1beta1 condition, which has a reason only when it is false. */
export function oldFlag(
  type: string,
  holds: boolean,
  reason: string,
  severity: string = 'Info',
  message?: string,
): Condition {
  return holds ? { type, status: 'True' } : withMessage({ type, status: 'False', reason, severity }, message);
}

/** Cluster API v1.11.3, util/collections/machine_filters.go, IsUnhealthyAndOwnerRemediated. */
function awaitsRemediation(machine: Machine): boolean {
  return (
    eitherCondition(machine, 'HealthCheckSucceeded')?.status === 'False' &&
    eitherCondition(machine, 'OwnerRemediated')?.status === 'False'
  );
}

/** What owners count in a Machine. A stored object never changes, so each is read once. */
export interface MachineSummary {
  ready: boolean;
  available: boolean;
  upToDate: boolean;
  outdated: boolean;
  readyKnown: boolean;
  /** By the v1beta1 condition, which does not look at the Node. */
  oldReady: boolean;
  awaitsRemediation: boolean;
  /** A health check has asked its owner to replace it, though it may have recovered since. */
  handedOver: boolean;
}

export const summaryOf = memoized((machine: Machine): MachineSummary => {
  const conditions = machine.status?.conditions;
  return {
    ready: isTrue(conditions, 'Ready'),
    available: isTrue(conditions, 'Available'),
    upToDate: isTrue(conditions, 'UpToDate'),
    outdated: isFalse(conditions, 'UpToDate'),
    readyKnown: conditionOf(conditions, 'Ready') !== undefined,
    oldReady: isTrue(oldConditions(machine), 'Ready'),
    awaitsRemediation: awaitsRemediation(machine),
    handedOver: eitherCondition(machine, 'OwnerRemediated')?.status === 'False',
  };
});

export type Tally = Record<Exclude<keyof MachineSummary, 'handedOver'> | 'machines', number>;

export function tally(machines: readonly Machine[]): Tally {
  const total: Tally = {
    machines: machines.length,
    ready: 0,
    available: 0,
    upToDate: 0,
    outdated: 0,
    readyKnown: 0,
    oldReady: 0,
    awaitsRemediation: 0,
  };
  for (const machine of machines) {
    const summary = summaryOf(machine);
    if (summary.ready) total.ready++;
    if (summary.available) total.available++;
    if (summary.upToDate) total.upToDate++;
    if (summary.outdated) total.outdated++;
    if (summary.readyKnown) total.readyKnown++;
    if (summary.oldReady) total.oldReady++;
    if (summary.awaitsRemediation) total.awaitsRemediation++;
  }
  return total;
}

function aggregate(type: string, word: string, machines: number, failing: boolean, unknown: boolean): Condition {
  if (machines === 0) return { type, status: 'True', reason: 'NoReplicas' };
  if (failing) return { type, status: 'False', reason: `Not${word}` };
  return unknown ? { type, status: 'Unknown', reason: `${word}Unknown` } : { type, status: 'True', reason: word };
}

/** The v1beta2 conditions that a MachineSet and a MachineDeployment have in common. */
export function scalableConditions(owner: KubeObject, current: number, replicas: number, machines: Tally): Condition[] {
  const wanted = isDeleting(owner) ? 0 : replicas;
  return [
    flag(
      'ScalingUp',
      current < wanted,
      current < wanted ? `Scaling up from ${current} to ${wanted} replicas` : undefined,
    ),
    flag(
      'ScalingDown',
      current > wanted,
      current > wanted ? `Scaling down from ${current} to ${wanted} replicas` : undefined,
    ),
    aggregate(
      'MachinesReady',
      'Ready',
      machines.machines,
      machines.ready < machines.readyKnown,
      machines.readyKnown < machines.machines,
    ),
    // Upstream leaves out a new Machine until it has the condition, to keep this from flickering.
    aggregate('MachinesUpToDate', 'UpToDate', machines.upToDate + machines.outdated, machines.outdated > 0, false),
    flag('Remediating', machines.awaitsRemediation > 0),
    flag('Deleting', isDeleting(owner)),
  ];
}
