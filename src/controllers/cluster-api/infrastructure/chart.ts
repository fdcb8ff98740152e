import { defineChart, type Chart, type Guard } from '../../../runtime/chart';
import { closingActions, closingGuards, closingStates, toClosing } from '../common/closing';
import { openingActions, openingGuards, openingStates } from '../common/opening';
import { actions, guards as ownGuards, type Work } from './steps';

const guards = { ...openingGuards, ...ownGuards, ...closingGuards };

export const chart: Chart<Work> = defineChart({
  id: 'capi-infrastructure',
  title: 'Infrastructure provider',
  initial: 'idle',
  guards: guards as Record<keyof typeof guards, Guard<Work>>,
  actions: { ...actions, ...openingActions, ...closingActions },
  states: {
    idle: {
      about: 'Waits for an infrastructure machine with an owner and bootstrap data',
      on: {
        reconcile: [
          { guard: 'paused', target: 'reportPaused' },
          { guard: 'deleting', target: 'findInstanceToEnd' },
          { guard: 'awaitsMachine', target: 'idle' },
          { guard: 'hasFailed', target: 'idle' },
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { target: 'findInstance' },
        ],
      },
    },
    ...openingStates,
    findInstance: {
      about: 'Asks the cloud for its instance',
      entry: 'findInstance',
      on: {
        ok: [
          { guard: 'hasInstance', target: 'reportInstance' },
          { guard: 'hadInstance', target: 'reportLost' },
          { target: 'launch' },
        ],
      },
    },
    launch: { about: 'Launches an instance', entry: 'launch', on: { ok: 'reportInstance', failed: 'reportRefusal' } },
    reportRefusal: {
      about: 'Reports the refusal, and will try again',
      entry: 'reportRefusal',
      always: 'writeConditions',
    },
    reportInstance: {
      about: "Records the instance's ID and state",
      entry: 'reportInstance',
      always: toClosing,
    },
    reportLost: { about: 'Reports that the instance has vanished', entry: 'reportLost', always: 'writeConditions' },
    findInstanceToEnd: {
      about: 'Asks whether the instance still exists',
      entry: 'findInstance',
      on: { ok: [{ guard: 'hasInstance', target: 'terminate' }, { target: 'release' }] },
    },
    terminate: { about: 'Terminates the instance', entry: 'terminate', on: { ok: 'reportInstance' } },
    release: { about: 'Gives up its finalizer', entry: 'release', always: 'writeConditions' },
    ...closingStates,
  },
});
