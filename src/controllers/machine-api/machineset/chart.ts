import { defineChart, type Chart } from '../../../runtime/chart';
import { gateStates } from '../pause-gate';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'mapi-machineset',
  title: 'Machine API MachineSet controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for the set or one of its Machines to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'leaveToCollector' },
          { guard: 'migrationOn', target: 'pauseGate' },
          { target: 'listMembers' },
        ],
      },
    },
    leaveToCollector: { about: 'Leaves a deleted set alone', entry: 'leaveToCollector', always: 'idle' },
    ...gateStates('listMembers'),
    listMembers: {
      about: 'Lists its Machines, but not deleting ones',
      entry: 'listMembers',
      always: [{ guard: 'invalid', target: 'reject' }, { guard: 'hasOrphan', target: 'adopt' }, { target: 'compare' }],
    },
    reject: { about: 'Reports an invalid set', entry: 'reject', always: 'idle' },
    adopt: {
      about: 'Adopts one ownerless Machine',
      entry: 'adopt',
      on: { ok: [{ guard: 'hasOrphan', target: 'adopt' }, { target: 'compare' }] },
    },
    compare: {
      about: 'Compares the count with replicas',
      always: [{ guard: 'tooFew', target: 'create' }, { guard: 'tooMany', target: 'rank' }, { target: 'report' }],
    },
    create: {
      about: 'Creates one Machine',
      entry: 'create',
      on: { ok: [{ guard: 'moreToSend', target: 'create' }, { target: 'awaitCache' }], failed: 'reportError' },
    },
    rank: { about: 'Ranks Machines by the delete policy', entry: 'rank', always: 'delete' },
    delete: {
      about: 'Deletes one Machine',
      entry: 'delete',
      on: { ok: [{ guard: 'moreToSend', target: 'delete' }, { target: 'awaitCache' }], failed: 'reportError' },
    },
    awaitCache: {
      about: 'Waits to see its own writes',
      entry: 'awaitCache',
      on: { ok: 'report', failed: 'reportError' },
    },
    reportError: { about: 'Emits a warning', entry: 'reportError', always: 'report' },
    report: {
      about: 'Writes the counts that the reconcile began with',
      entry: 'report',
      on: { ok: [{ guard: 'readyButNotAvailable', target: 'awaitMinReady' }, { target: 'idle' }] },
    },
    awaitMinReady: { about: 'Waits out minReadySeconds', entry: 'awaitMinReady', always: 'idle' },
  },
});
