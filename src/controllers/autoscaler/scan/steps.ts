import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { scanOutlivesCreateErrors, scanOutlivesScaleUp } from '../switches';
import { deleteNodesActions, deleteNodesGuards } from '../provider/delete-nodes';
import { scaleDownActions, scaleDownGuards } from '../scale-down/steps';
import { scaleUpActions, scaleUpGuards } from '../scale-up/steps';
import { taintActions, taintGuards } from '../taints';
import { lifecycleActions } from './lifecycle';
import { isClusterHealthy } from './readiness';
import { listGroups, takeSnapshot, updateRegistry } from './registry';
import { repairActions, repairGuards } from './repairs';
import type { Scan } from './work';
import { fatalGroup } from './templates';
import { fillsEmptyStatusMap } from './switches';

export const guards = {
  ...deleteNodesGuards,
  ...taintGuards,
  ...repairGuards,
  ...scaleUpGuards,
  ...scaleDownGuards,
  stopped: ({ occasion }: Scan): boolean => occasion === 'stop',
  badFlags: ({ occasion }: Scan): boolean => occasion === 'crash',
  justStarted: ({ occasion }: Scan): boolean => occasion === 'start',
  statusMapFatal: ({ liveStatusMap }: Scan, reconcile: Reconcile): boolean =>
    !!liveStatusMap &&
    Object.keys(liveStatusMap.data ?? {}).length === 0 &&
    !reconcile.switchValue(fillsEmptyStatusMap),
  firstScan: ({ memory }: Scan): boolean => !memory.cleanedUp,
  taintLacksValue: (scan: Scan): boolean => fatalGroup(scan) !== undefined,
  taintsToChange: ({ taintChanges }: Scan): boolean => taintChanges.length > 0,
  targetsToLower: ({ shrinks }: Scan): boolean => shrinks.length > 0,
  machinesToRemove: ({ removals }: Scan): boolean => removals.length > 0,
  clusterUnhealthy: (scan: Scan): Verdict =>
    given(!isClusterHealthy(scan), { unready: scan.counts.unready, nodes: scan.counts.registered }),
  removalEndsScan: ({ removedAny }: Scan, reconcile: Reconcile): boolean =>
    removedAny && !reconcile.switchValue(scanOutlivesCreateErrors),
  scaleUpEndsScan: ({ scaleUp }: Scan, reconcile: Reconcile): boolean =>
    scaleUp !== undefined && !reconcile.switchValue(scanOutlivesScaleUp),
  minimumsEnforced: ({ options }: Scan): boolean => options.enforceMin,
};

export const actions = {
  ...lifecycleActions,
  listGroups,
  takeSnapshot,
  updateRegistry,
  ...taintActions,
  ...repairActions,
  ...deleteNodesActions,
  ...scaleUpActions,
  ...scaleDownActions,
};
