import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../common/closing';
import { ensureFinalizer, ensurePausedCondition, openingActions, openingGuards } from '../common/opening';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...guards, ...openingGuards, ...closingGuards }),
  actions: actionsOf({ ...actions, ...openingActions, ...closingActions }),
}).createMachine({
  id: 'capi-infrastructure',
  description: 'Infrastructure provider',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for an infrastructure machine with an owner and bootstrap data',
      on: {
        reconcile: [
          { guard: 'paused', target: 'ensurePausedCondition' },
          { guard: 'outlivedMachine', actions: 'missMachine', target: 'idle', reenter: true },
          { guard: 'deleting', target: 'reconcileDelete' },
          { guard: 'awaitsMachine', target: 'idle', reenter: true },
          { guard: 'hasFailed', actions: 'stayFailed', target: 'idle', reenter: true },
          { guard: 'clusterUnprovisioned', actions: 'awaitCluster', target: 'idle', reenter: true },
          { guard: 'lacksFinalizer', target: 'ensureFinalizer' },
          { target: 'reconcileNormal' },
        ],
      },
    },
    ensurePausedCondition,
    ensureFinalizer,
    reconcileNormal: {
      description: 'Makes sure that there is an instance',
      initial: 'findInstance',
      states: {
        findInstance: {
          description: 'Asks the cloud for its instance',
          entry: 'findInstance',
          on: {
            ok: [
              { guard: 'stopUnnoticed', target: '#idle' },
              { guard: 'stopIsFailure', target: 'reportStopped' },
              { guard: 'hasInstance', target: '#reportInstance' },
              { guard: 'lossIsFailure', target: 'reportLost' },
              { target: 'createInstance' },
            ],
          },
        },
        createInstance: {
          description: 'Launches an instance',
          entry: 'launch',
          on: {
            ok: '#reportInstance',
            failed: [{ guard: 'refusalIsTerminal', target: 'reportInvalid' }, { target: 'reportRefusal' }],
          },
        },
        reportInvalid: { description: 'Fails for good, on Azure', entry: 'reportInvalid', always: '#patchObject' },
        reportStopped: { description: 'Fails for good, on GCP', entry: 'reportStopped', always: '#patchObject' },
        reportRefusal: {
          description: 'Reports the refusal, and will try again',
          entry: 'reportRefusal',
          always: '#patchObject',
        },
        reportLost: {
          description: 'Reports that the instance has vanished',
          entry: 'reportLost',
          always: '#patchObject',
        },
      },
    },
    reconcileDelete: {
      description: 'Ends the instance, and waits for it to go',
      initial: 'findInstance',
      states: {
        findInstance: {
          description: 'Asks whether the instance still exists',
          entry: 'findInstance',
          on: { ok: [{ guard: 'hasInstance', target: 'terminateInstance' }, { target: 'removeFinalizer' }] },
        },
        terminateInstance: {
          description: 'Terminates the instance',
          entry: 'terminate',
          on: { ok: '#reportInstance' },
        },
        removeFinalizer: { description: 'Gives up its finalizer', entry: 'release', always: '#patchObject' },
      },
    },
    reportInstance: {
      id: 'reportInstance',
      description: "Records the instance's ID and state",
      entry: 'reportInstance',
      always: toPatchObject,
    },
    patchObject,
  },
});
