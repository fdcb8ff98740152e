import { conditionOf, type Condition, type Conditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, byName, isDeleting, nameOf } from '../../../api/object';
import { scaledValue } from '../../../api/quantity';
import { compareText, count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachines } from '../api/kinds';
import { REMEDIATE_MACHINE_ANNOTATION } from '../api/names';
import { oldConditions } from '../api/old-status';
import type { Machine } from '../api/types';
import { patchConditions, withBoth } from '../common/closing';
import { oldFlag, summaryOf } from '../common/conditions';
import { oldSetsRemediate, remediationIsMarkedFirst } from '../switches';
import { awaitPreflight } from './preflight';
import { REMEDIATED, REMEDIATION_ANNOUNCED, REMEDIATION_HELD, REMEDIATION_WITHDRAWN } from './rules';
import { isOldSet, wantedOf, type Work } from './work';
import { requestedRemediationIsFirst } from './switches';

// Cluster API v1.11.3, machineset_controller.go, reconcileUnhealthyMachines.

const type = 'OwnerRemediated';
const DELETING: Condition = { type, status: 'False', reason: 'MachineDeleting', message: 'Machine is deleting' };
const DONE: Condition = { type, status: 'True' };

/** sortMachinesToRemediate, of the Machines that a health check has handed over. */
export function inRemediationOrder(machines: readonly Machine[], reconcile: Reconcile): Machine[] {
  const asked = (machine: Machine): number =>
    Number(
      annotationOf(machine, REMEDIATE_MACHINE_ANNOTATION) !== undefined &&
        reconcile.switchValue(requestedRemediationIsFirst),
    );
  return machines
    .filter((machine) => summaryOf(machine).handedOver && !isDeleting(machine))
    .sort(
      (a, b) =>
        asked(b) - asked(a) || compareText(b.metadata.creationTimestamp, a.metadata.creationTimestamp) || byName(a, b),
    );
}

function nextOf({ handedOver }: Work): Machine {
  return required(handedOver[0]);
}

function marksFirst(_: Work, reconcile: Reconcile): boolean {
  return reconcile.switchValue(remediationIsMarkedFirst);
}

function isBeingRemediated(machine: Machine): boolean {
  return isDeleting(machine) && conditionOf(machine.status?.conditions, type)?.reason === DELETING.reason;
}

function hold(work: Work, reconcile: Reconcile, oldSet: boolean, reason: string, message: string): void {
  const machine = nextOf(work);
  const facts = { set: reconcile.name, machine: nameOf(machine), oldSet };
  reconcile.note(REMEDIATION_HELD, facts, { about: [keyOf(CapiMachines, machine)] });
  if (marksFirst(work, reconcile))
    patchConditions(CapiMachines, machine, reconcile, [{ type, status: 'False', reason, message }]);
}

export const remediationGuards = {
  marksFirst,
  someHandedOver: ({ handedOver }: Work): boolean => handedOver.length > 0,
  recovered: (work: Work, reconcile: Reconcile): boolean =>
    !summaryOf(nextOf(work)).awaitsRemediation && marksFirst(work, reconcile),
  leavesItToRollout: (work: Work, reconcile: Reconcile): boolean =>
    isOldSet(work) && !reconcile.switchValue(oldSetsRemediate),
  maxInFlightReached(work: Work): Verdict {
    const { remediation, replicas = wantedOf(work) } = work.deployment?.spec ?? {};
    const maxInFlight = scaledValue(remediation?.maxInFlight ?? Infinity, replicas, 'up') ?? Infinity;
    if (maxInFlight === Infinity) return false;
    const inFlight = count(work.machines, isBeingRemediated) + work.remediated;
    return given(inFlight >= maxInFlight, { inFlight, maxInFlight });
  },
};

export const remediationActions = {
  takeNextHandedOver: ({ handedOver }: Work): void => void handedOver.shift(),
  withdrawRemediation(work: Work, reconcile: Reconcile): void {
    const machine = reconcile.view.get(CapiMachines, reconcile.namespace, nameOf(nextOf(work)));
    if (!machine) return;
    const without = (conditions: Conditions): Condition[] | undefined => conditions?.filter((one) => one.type !== type);
    const status = {
      conditions: without(machine.status?.conditions),
      deprecated: { v1beta1: { conditions: without(oldConditions(machine)) } },
    };
    reconcile.note(REMEDIATION_WITHDRAWN, { machine: nameOf(machine) }, { about: [keyOf(CapiMachines, machine)] });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.updateStatus(CapiMachines, mergePatch(machine, { status }))),
    );
  },
  leaveToRollout(work: Work, reconcile: Reconcile): void {
    const message = "Machine won't be remediated because it is pending removal due to rollout";
    hold(work, reconcile, true, 'CannotBeRemediated', message);
  },
  deferRemediation(work: Work, reconcile: Reconcile): void {
    const limit = work.deployment?.spec.remediation?.maxInFlight;
    const message = `Waiting because there are already too many remediations in progress (spec.strategy.remediation.maxInFlight is ${limit})`;
    hold(work, reconcile, false, 'RemediationDeferred', message);
  },
  deferForControlPlane(work: Work, reconcile: Reconcile): void {
    const machine = nextOf(work);
    const failures = awaitPreflight(work, reconcile, [keyOf(CapiMachines, machine)]);
    const message = failures.map((failure) => `* ${failure}`).join('\n');
    const old = oldFlag(type, false, 'WaitingForRemediation', 'Warning', failures.join('; '));
    patchConditions(
      CapiMachines,
      machine,
      reconcile,
      [{ type, status: 'False', reason: 'RemediationDeferred', message }],
      [old],
    );
  },
  announceRemediation(work: Work, reconcile: Reconcile): void {
    reconcile.note(REMEDIATION_ANNOUNCED, { machine: nameOf(nextOf(work)) });
    patchConditions(CapiMachines, nextOf(work), reconcile, [DELETING], [DONE]);
  },
  remediate(work: Work, reconcile: Reconcile): void {
    const machine = nextOf(work);
    work.remediated++;
    reconcile.note(REMEDIATED, { machine: nameOf(machine) }, { about: [keyOf(CapiMachines, machine)] });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(CapiMachines, machine)));
  },
  /** v1.8.4: a merge patch with no lock. */
  recordRemediation(work: Work, reconcile: Reconcile): void {
    const machine = nextOf(work);
    const { conditions, deprecated } = withBoth(machine, [DELETING], [DONE], reconcile.now).status ?? {};
    reconcile.note(REMEDIATION_ANNOUNCED, { machine: nameOf(machine) });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patchStatus(CapiMachines, machine, { conditions, deprecated })),
    );
  },
};
