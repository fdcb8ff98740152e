import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'autoscaler-operator',
  title: 'Cluster autoscaler operator',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a ClusterAutoscaler or a MachineAutoscaler',
      on: { reconcile: [{ guard: 'isClusterAutoscaler', target: 'checkSettings' }, { target: 'checkLifecycle' }] },
    },
    checkSettings: {
      about: "Compares the settings with the autoscaler's flags",
      always: [{ guard: 'invalid', target: 'invalid' }, { guard: 'flagsDiffer', target: 'deploy' }, { target: 'idle' }],
    },
    invalid: { about: 'Reports invalid settings', entry: 'reportInvalid', always: 'idle' },
    deploy: { about: "Writes the autoscaler's Deployment", entry: 'deploy', on: { ok: 'idle' } },
    checkLifecycle: {
      about: 'Looks for bounds to take back',
      always: [
        { guard: 'inOtherNamespace', target: 'ignore' },
        { guard: 'deleting', target: 'removeBounds' },
        { guard: 'retargeted', target: 'removeBounds' },
        { target: 'checkTarget' },
      ],
    },
    ignore: { about: 'Ignores other namespaces', entry: 'reportNamespace', always: 'idle' },
    removeBounds: {
      about: 'Removes the bounds from the last target',
      entry: 'removeBounds',
      on: { ok: [{ guard: 'deleting', target: 'release' }, { target: 'checkTarget' }] },
    },
    release: { about: 'Removes its finalizer', entry: 'removeFinalizer', on: { ok: 'idle' } },
    checkTarget: {
      about: 'Looks up the MachineSet',
      always: [
        { guard: 'invalid', target: 'invalid' },
        { guard: 'targetMissing', target: 'missing' },
        { guard: 'targetTaken', target: 'taken' },
        { target: 'recordTarget' },
      ],
    },
    missing: { about: 'Reports that there is no such set', entry: 'reportMissing', always: 'idle' },
    taken: { about: 'Reports that the set has another owner', entry: 'reportTaken', always: 'idle' },
    recordTarget: { about: 'Records its target', entry: 'recordTarget', on: { ok: 'addFinalizer' } },
    addFinalizer: {
      about: 'Adds its finalizer',
      entry: 'addFinalizer',
      on: {
        ok: [
          { guard: 'targetMissing', target: 'missing' },
          { guard: 'boundsDifferOnMirror', target: 'mirror' },
          { guard: 'boundsDiffer', target: 'writeBounds' },
          { guard: 'noAutoscaler', target: 'noAutoscaler' },
          { target: 'idle' },
        ],
      },
    },
    mirror: { about: 'Reports that the set is only a mirror', entry: 'reportMirror', always: 'idle' },
    writeBounds: { about: 'Annotates the set with its bounds', entry: 'writeBounds', on: { ok: 'idle' } },
    noAutoscaler: { about: 'Notes that no autoscaler runs', entry: 'reportNoAutoscaler', always: 'idle' },
  },
});
