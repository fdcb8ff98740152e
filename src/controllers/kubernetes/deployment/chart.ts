import { defineChart, type Chart } from '../../../runtime/chart';
import type { Rollout } from './rollout';
import { actions, guards } from './steps';

export const chart: Chart<Rollout> = defineChart({
  id: 'deployment',
  title: 'Deployment controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for a Deployment or its ReplicaSets to change', on: { reconcile: 'chooseStrategy' } },
    chooseStrategy: {
      about: 'Looks at how the Deployment rolls',
      always: [
        { guard: 'deleting', target: 'report' },
        { guard: 'cacheBehind', target: 'idle' },
        { guard: 'paused', target: 'scalePaused' },
        { guard: 'recreates', target: 'clearOld' },
        { target: 'roll' },
      ],
    },
    scalePaused: { about: 'Scales without rolling', entry: 'scalePaused', on: { ok: 'report' } },
    clearOld: {
      about: 'Lets the outdated pods go first',
      always: [
        { guard: 'oldSetsWantPods', target: 'emptyOld' },
        { guard: 'oldPodsRemain', target: 'report' },
        { target: 'roll' },
      ],
    },
    emptyOld: { about: 'Scales an outdated ReplicaSet to zero', entry: 'emptyOld', on: { ok: 'report' } },
    roll: {
      about: 'Finds the next step within surge and availability',
      always: [
        { guard: 'noCurrentSet', target: 'createSet' },
        { guard: 'currentSetOff', target: 'scaleCurrent' },
        { guard: 'oldSetMayShrink', target: 'shrinkOld' },
        { guard: 'oldSetsWantPods', target: 'holdRollout' },
        { guard: 'historyTooLong', target: 'prune' },
        { target: 'report' },
      ],
    },
    createSet: { about: 'Creates a ReplicaSet for the template', entry: 'createSet', on: { ok: 'idle' } },
    scaleCurrent: { about: 'Scales the current ReplicaSet', entry: 'scaleCurrent', on: { ok: 'report' } },
    shrinkOld: { about: 'Shrinks an outdated ReplicaSet', entry: 'shrinkOld', on: { ok: 'report' } },
    holdRollout: { about: 'Waits for new pods to be available', entry: 'holdRollout', always: 'report' },
    prune: { about: 'Deletes an empty ReplicaSet', entry: 'prune', on: { ok: 'report' } },
    report: { about: 'Writes its counts', entry: 'report', on: { ok: 'idle' } },
  },
});
