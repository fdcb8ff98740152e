import { MapiMachines } from '../api/kinds';
import type { MapiMachine } from '../api/types';
import { MINUTE } from '../../../engine/duration';
import { reapsFailedMachines } from './switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { REAPED, TOO_YOUNG } from './rules';

export interface Work {
  machine: MapiMachine;
}

function dueMs({ machine }: Work, { clock }: Reconcile): number {
  return clock.msOf(machine.metadata.creationTimestamp) + 10 * MINUTE;
}

export const guards = {
  switchedOff: (_: Work, reconcile: Reconcile): boolean => !reconcile.switchValue(reapsFailedMachines),
  oldEnough: (work: Work, reconcile: Reconcile): Verdict =>
    given(reconcile.clock.nowMs >= dueMs(work, reconcile), { dueMs: dueMs(work, reconcile) }),
};

export const actions = {
  wait(work: Work, reconcile: Reconcile): void {
    const untilMs = dueMs(work, reconcile);
    reconcile.note(TOO_YOUNG, { machine: reconcile.name }, { untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },

  reap({ machine }: Work, reconcile: Reconcile): void {
    reconcile.note(REAPED, { machine: reconcile.name });
    reconcile.write((client) => client.delete(MapiMachines, machine));
  },
};
