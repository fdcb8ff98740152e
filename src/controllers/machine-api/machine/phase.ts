import equal from 'fast-deep-equal';
import { setup } from 'xstate';
import { isDeleting } from '../../../api/object';
import { required } from '../../../engine/required';
import { PLATFORMS } from '../../../platforms';
import { chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import type { MapiPhase } from '../api/types';
import { hadInstance, type Work } from './work';

/** All that a Machine's phase depends on. */
interface Progress {
  deleting: boolean;
  refused: boolean;
  vanished: boolean;
  started: boolean;
  hasNode: boolean;
}

const PHASES: readonly MapiPhase[] = ['Provisioning', 'Provisioned', 'Running', 'Failed', 'Deleting'];

/**
 * machine-api-operator 951196122, pkg/controller/machine/controller.go, Reconcile. Upstream works the phase out from
 * what the cloud has just said, so each `observe` starts from Provisioning and goes as far as the Machine has come.
 */
export const phaseChart: Chart<Progress> = setup({
  types: chartTypes<Progress, 'observe'>(),
  guards: guardsOf({
    deleting: ({ deleting }: Progress) => deleting,
    launchRefused: ({ refused }: Progress) => refused,
    instanceVanished: ({ vanished }: Progress) => vanished,
    instanceStarted: ({ started }: Progress) => started,
    nodeLinked: ({ hasNode }: Progress) => hasNode,
  }),
}).createMachine({
  id: 'mapi-machine-phase',
  description: "A Machine API Machine's phase",
  context: ({ input }) => input,
  initial: 'idle',
  on: {
    observe: [
      { guard: 'deleting', target: '.Deleting' },
      { guard: 'instanceVanished', target: '.Failed' },
      { target: '.Provisioning' },
    ],
  },
  states: {
    idle: { description: 'Waits for a Machine to look at' },
    Provisioning: {
      description: 'Waits for an instance to run',
      always: [
        { guard: 'launchRefused', target: 'Failed' },
        { guard: 'instanceStarted', target: 'Provisioned' },
      ],
    },
    Provisioned: { description: 'Waits for a Node', always: { guard: 'nodeLinked', target: 'Running' } },
    Running: { description: 'Has a Node, be it Ready or not' },
    Failed: { description: 'Has no instance, and is never tried again' },
    Deleting: { description: 'Is being taken apart' },
  },
});

export function isStarting({ instance, request }: Work): boolean {
  return instance?.state === 'pending' && PLATFORMS[request.platform].machineApi.awaitsRunning;
}

function lastObserved(): Map<string, { progress: Progress; phase: MapiPhase }> {
  return new Map();
}

export function phaseOf(work: Work, reconcile: Reconcile): MapiPhase {
  const { object, instance, refusal } = work;
  const progress: Progress = {
    deleting: isDeleting(object),
    refused: refusal !== undefined,
    vanished: !instance && hadInstance(object),
    started: instance !== undefined && !isStarting(work),
    hasNode: object.status?.nodeRef !== undefined,
  };
  const observed = reconcile.memory(lastObserved);
  const last = observed.get(object.metadata.uid);
  if (last && equal(last.progress, progress)) return last.phase;
  const state = reconcile.consult(phaseChart, progress, 'observe');
  const phase = required(PHASES.find((known) => known === state));
  observed.set(object.metadata.uid, { progress, phase });
  return phase;
}
