import equal from 'fast-deep-equal';
import { setup } from 'xstate';
import { reportsFailure } from '../api/failure';
import type { Machine } from '../api/types';
import { isDeleting } from '../../../api/object';
import { chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { failureDecides } from '../common/release';

/** All that a Machine's phase depends on. */
interface Progress {
  bootstrapped: boolean;
  hasProviderId: boolean;
  provisioned: boolean;
  hasNode: boolean;
  failure: boolean;
  deleting: boolean;
}

/**
 * Cluster API v1.11.3, machine_controller_status.go, setMachinePhaseAndLastUpdated. Upstream works the phase out anew
 * each time, so each `observe` starts from Pending and goes as far as the Machine has come.
 */
export const phaseChart: Chart<Progress> = setup({
  types: chartTypes<Progress, 'observe'>(),
  guards: guardsOf({
    deleting: ({ deleting }: Progress) => deleting,
    failedForGood: ({ failure }: Progress, reconcile: Reconcile) => failure && failureDecides(reconcile),
    bootstrapped: ({ bootstrapped }: Progress) => bootstrapped,
    hasInstance: ({ hasProviderId, provisioned, hasNode }: Progress) => hasProviderId || (provisioned && hasNode),
    nodeJoined: ({ provisioned, hasNode }: Progress) => provisioned && hasNode,
  }),
}).createMachine({
  id: 'capi-machine-phase',
  description: "A Machine's phase",
  context: ({ input }) => input,
  initial: 'idle',
  on: {
    observe: [
      { guard: 'deleting', target: '.Deleting' },
      { guard: 'failedForGood', target: '.Failed' },
      { target: '.Pending' },
    ],
  },
  states: {
    idle: { description: 'Waits for a Machine to look at' },
    Pending: {
      description: 'Waits for bootstrap data',
      always: [
        { guard: 'bootstrapped', target: 'Provisioning' },
        { guard: 'hasInstance', target: 'Provisioned' },
      ],
    },
    Provisioning: { description: 'Waits for an instance', always: { guard: 'hasInstance', target: 'Provisioned' } },
    Provisioned: { description: 'Waits for a Node', always: { guard: 'nodeJoined', target: 'Running' } },
    Running: { description: 'Has a Node, be it Ready or not' },
    Failed: { description: 'Has a failure that nothing retries' },
    Deleting: { description: 'Is being taken apart' },
  },
});

function lastObserved(): Map<string, { progress: Progress; phase: string }> {
  return new Map();
}

export function phaseOf(machine: Machine, reconcile: Reconcile): string {
  const { nodeRef, initialization, phase: stored } = machine.status ?? {};
  const progress: Progress = {
    bootstrapped: !!initialization?.bootstrapDataSecretCreated,
    hasProviderId: !!machine.spec.providerID,
    provisioned: !!initialization?.infrastructureProvisioned,
    hasNode: !!nodeRef,
    failure: reportsFailure(machine),
    deleting: isDeleting(machine),
  };
  const observed = reconcile.memory(lastObserved);
  let last = observed.get(machine.metadata.uid);
  if (!last || !equal(last.progress, progress))
    observed.set(
      machine.metadata.uid,
      (last = { progress, phase: reconcile.consult(phaseChart, progress, 'observe') }),
    );
  // Upstream sets Pending only where there is no phase.
  return last.phase === 'Pending' ? (stored ?? last.phase) : last.phase;
}
