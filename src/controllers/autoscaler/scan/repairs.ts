import { keyOf, type Key } from '../../../api/key';
import { byNodeName, isUnschedulable, Pods } from '../../../api/kinds/workloads';
import { formatDuration } from '../../../engine/duration';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { toleratesMissingOptions } from '../switches';
import { perGroupOptions, shrinkCountsOnlyNodes } from '../provider/switches';
import { machineKey, type Removal } from '../provider/delete-nodes';
import type { Group } from '../provider/group';
import { instancesOf } from '../provider/instances';
import { getScale, setSizeAsRead, takeError } from '../provider/resize';
import { listed } from '../../../engine/rule';
import { createErrorsOf } from './registry';
import {
  CLUSTER_UNHEALTHY,
  KEPT_FOR_MINIMUM,
  MACHINE_VANISHED,
  OPTIONS_MISSING,
  REMOVAL_REFUSED,
  SHRINK_REFUSED,
  SHRUNK,
} from './rules';
import type { Scan, ScanGroup } from './work';
import { scanOutlivesVanishedMachine } from './switches';
import { nameOf } from '../../../api/object';

// The stages of RunOnce that clear away what never became a Node. Autoscaler 1.35, core/static_autoscaler.go.

function keysOf(group: Group, machines: readonly string[]): Key[] {
  return [group.key, ...machines.map((name) => machineKey(group, name))];
}

/** What a scan that ends early holds back. */
export function heldBack({ groups, nodeView, memory }: Scan): Key[] {
  const pods = nodeView.lookup(Pods, byNodeName, '').filter(isUnschedulable);
  return [...groups.map(({ key }) => key), ...pods.map((pod) => keyOf(Pods, pod, memory.nodeServer))];
}

/** The groups that have been short of the same Nodes for longer than their provision time. */
function longShort({ groups, memory, time }: Scan): { group: ScanGroup; target: number; registered: number }[] {
  return groups.flatMap((group) => {
    const shortfall = memory.shortfalls.get(group.key);
    return shortfall && time.passed(shortfall.sinceMs + group.options.provisionMs) ? [{ group, ...shortfall }] : [];
  });
}

/** The removal in hand, with the list that it started from. */
function inHand({ removals }: Scan): Removal & { group: ScanGroup } {
  return required(removals[0]);
}

function forgetInstances({ memory }: Scan, group: ScanGroup): void {
  const cached = memory.instances.get(group.key);
  if (cached) cached.stale = true;
}

function instanceIds({ instances }: ScanGroup, machines: readonly string[]): string[] {
  return instances.filter(({ machine }) => machines.includes(machine)).map(({ id }) => id);
}

function shrink(scan: Scan, reconcile: Reconcile, timedOut: boolean): void {
  const { group, by } = required(scan.shrinks[0]);
  const instances = instancesOf(scan.provider, group.machines);
  const existing = reconcile.switchValue(shrinkCountsOnlyNodes)
    ? count(instances, ({ madeUp }) => !madeUp)
    : instances.length;
  const { target } = group;
  if (target - by < existing)
    return reconcile.fail(
      `attempt to delete existing nodes targetSize:${target} delta:${-by} existingNodes: ${existing}`,
    );
  if (target - by >= group.min) reconcile.note(SHRUNK, { group: group.name, by, timedOut }, { about: [group.key] });
  setSizeAsRead(reconcile, group, target - by);
}

/** A Machine that is to be removed, but is only in the cached list. */
function vanishedMachine({ removals }: Scan): string | undefined {
  return removals.flatMap(({ group, machines }) =>
    machines.filter((name) => !group.machines.some((machine) => nameOf(machine) === name)),
  )[0];
}

export const repairGuards = {
  vanishedMachineEndsScan: (scan: Scan, reconcile: Reconcile) =>
    vanishedMachine(scan) !== undefined && !reconcile.switchValue(scanOutlivesVanishedMachine),
  someUnregistered({ counts }: Scan): Verdict {
    const unregistered = counts.unregistered + counts.longUnregistered;
    return given(unregistered > 0, { unregistered });
  },
  someCreateErrors: ({ groups }: Scan) => groups.some(({ instances }) => createErrorsOf(instances).length > 0),
  someLongShort: (scan: Scan) => longShort(scan).length > 0,
  optionsMissing: ({ removals }: Scan, reconcile: Reconcile) =>
    removals.length > 0 && !reconcile.switchValue(perGroupOptions) && !reconcile.switchValue(toleratesMissingOptions),
};

export const repairActions = {
  getScaleToLower: ({ shrinks }: Scan, reconcile: Reconcile): void => getScale(reconcile, required(shrinks[0]).group),
  undoScaleUp: (scan: Scan, reconcile: Reconcile): void => shrink(scan, reconcile, true),
  finishUndo(scan: Scan, reconcile: Reconcile): void {
    const { group } = required(scan.shrinks.shift());
    const error = takeError(reconcile);
    if (!error) return;
    scan.reporter.warn(`Failed to revert timed-out scale-up for node group ${group.id}: ${error}`);
    scan.reporter.statusEvent(
      'Warning',
      'FailedToRevertScaleUp',
      `Failed to decrease target size for group ${group.id} after scale-up timeout: ${error}`,
    );
  },
  findUnregistered(scan: Scan, reconcile: Reconcile): void {
    const { reporter, counts } = scan;
    reporter.info(`${counts.unregistered + counts.longUnregistered} unregistered nodes present`);
    for (const group of scan.groups.filter(({ overdue }) => overdue.length > 0)) {
      const { id, name, target, min, overdue, options } = group;
      const kept = overdue.map(({ machine }) => machine);
      const going = kept.splice(0, Math.max(0, target - min));
      reporter.info(`Removing ${overdue.length} unregistered nodes for node group ${id}`, 0);
      if (going.length > 0)
        scan.removals.push({
          group,
          machines: going,
          reason: `has had no Node for longer than ${formatDuration(options.provisionMs)}`,
          about: [],
        });
      if (kept.length === 0) continue;
      reporter.warn(`Node group ${id} min size reached, skipping removal of ${kept.length} unregistered nodes`);
      if (target > 0)
        reconcile.note(
          KEPT_FOR_MINIMUM,
          { group: name, machines: listed(kept, 'Machines'), target, min },
          { about: keysOf(group, kept) },
        );
    }
  },
  findCreateErrors(scan: Scan): void {
    scan.stage = 'createErrors';
    scan.removedAny = false;
    for (const group of scan.groups) {
      const failed = createErrorsOf(group.instances);
      if (failed.length === 0) continue;
      scan.reporter.info(`Deleting ${failed.length} from ${group.id} node group because of create errors`);
      scan.removals.push({ group, machines: failed, reason: 'failed before it got a Node', about: [] });
    }
  },
  skipIteration(scan: Scan, reconcile: Reconcile): void {
    const machine = required(vanishedMachine(scan));
    for (const group of scan.groups) forgetInstances(scan, group);
    scan.progressed = true;
    scan.reporter.warn(
      `Failed to remove nodes that were created with errors, skipping iteration: node ${machine} has no known nodegroup`,
    );
    reconcile.note(MACHINE_VANISHED, { machine }, { about: heldBack(scan) });
  },

  skipRemovals(scan: Scan, reconcile: Reconcile): void {
    for (const { group, machines } of scan.removals.splice(0)) {
      scan.reporter.warn(`Failed to get node group options for ${group.id}: Not implemented`);
      const facts = { group: group.name, machines: listed(machines, 'Machines') } as const;
      reconcile.note(OPTIONS_MISSING, facts, { about: keysOf(group, machines) });
    }
  },
  beginRemoval(scan: Scan): void {
    scan.removal = { ...inHand(scan), machines: [...inHand(scan).machines] };
  },
  finishRemoval(scan: Scan): void {
    const { group, machines } = inHand(scan);
    scan.removals.shift();
    scan.removedAny = scan.progressed = true;
    forgetInstances(scan, group);
    if (scan.stage === 'createErrors') for (const each of scan.groups) each.registeredTarget = each.target;
    else
      for (const id of instanceIds(group, machines))
        scan.reporter.statusEvent('Normal', 'DeleteUnregistered', `Removed unregistered node ${id}`);
  },
  failRemoval(scan: Scan, reconcile: Reconcile): void {
    const { group, machines } = inHand(scan);
    const { id, name, target, min } = group;
    const late = takeError(reconcile);
    const error = scan.removal?.error ?? late ?? '';
    const belowMin = target - machines.length < min;
    scan.progressed ||= !belowMin;
    reconcile.note(
      REMOVAL_REFUSED,
      { group: name, machines: listed(machines, 'Machines'), target, min, belowMin, error },
      { about: keysOf(group, machines) },
    );
    scan.removals.shift();
    if (scan.stage === 'createErrors')
      return scan.reporter.warn(`Error while trying to delete nodes from ${id}: ${error}`);
    scan.removals = [];
    forgetInstances(scan, group);
    scan.reporter.warn(`Failed to remove ${machines.length} unregistered nodes from node group ${id}: ${error}`);
    for (const instance of instanceIds(group, machines))
      scan.reporter.statusEvent('Warning', 'DeleteUnregisteredFailed', `Failed to remove node ${instance}: ${error}`);
  },
  standStill(scan: Scan, reconcile: Reconcile): void {
    const { counts, reporter, memory } = scan;
    memory.unneeded.clear();
    reporter.warn('Cluster is not ready for autoscaling');
    reporter.statusEvent('Warning', 'ClusterUnhealthy', 'Cluster is unhealthy');
    reconcile.note(CLUSTER_UNHEALTHY, { unready: counts.unready, nodes: counts.registered }, { about: heldBack(scan) });
  },
  findShortfalls(scan: Scan): void {
    for (const { group, target, registered } of longShort(scan)) {
      scan.reporter.info(
        `Decreasing size of ${group.id}, expected=${target} current=${registered} delta=${registered - target}`,
        0,
      );
      scan.shrinks.push({ group, by: target - registered });
    }
  },
  fixSize: (scan: Scan, reconcile: Reconcile): void => shrink(scan, reconcile, false),
  finishFix: (scan: Scan): void => void scan.shrinks.shift(),
  failFix(scan: Scan, reconcile: Reconcile): void {
    const { group, by } = required(scan.shrinks[0]);
    const error = takeError(reconcile) ?? '';
    scan.reporter.warn(`Failed to fix node group sizes: failed to decrease ${group.id}: ${error}`, 'error');
    reconcile.note(SHRINK_REFUSED, { group: group.name, by, error }, { about: heldBack(scan) });
  },
};
