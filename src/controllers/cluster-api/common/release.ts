import { SECOND } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';
import {
  deletingMachinesCount,
  failureIsTerminal,
  reconcilesAreRateLimited,
  upToDateWriter,
  writesV1beta2Status,
} from '../switches';

// The switches whose one upstream change reached into several controllers.

export function hasV1beta2Status(reconcile: Reconcile): boolean {
  return reconcile.switchValue(writesV1beta2Status);
}

export function failureDecides(reconcile: Reconcile): boolean {
  return reconcile.switchValue(failureIsTerminal);
}

export function countsDeletingMachines(reconcile: Reconcile): boolean {
  return reconcile.switchValue(deletingMachinesCount);
}

export function writesUpToDate(controller: 'machine' | 'machineset', reconcile: Reconcile): boolean {
  return reconcile.switchValue(upToDateWriter) === controller;
}

/** The least time between two reconciles of an object. Cluster API v1.13.4, util/controller, reconcilerWrapper. */
export function rateLimitMs(reconcile: Reconcile): number {
  return reconcile.switchValue(reconcilesAreRateLimited) ? SECOND : 0;
}
