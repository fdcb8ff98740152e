import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'autoscaler-operator',
  description: 'Cluster autoscaler operator',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a ClusterAutoscaler or a MachineAutoscaler',
      on: {
        reconcile: [
          { guard: 'isClusterAutoscaler', target: 'reconcileClusterAutoscaler' },
          { target: 'checkLifecycle' },
        ],
      },
    },
    reconcileClusterAutoscaler: {
      description: 'Runs the autoscaler as its settings say',
      initial: 'checkSettings',
      states: {
        checkSettings: {
          description: "Compares the settings with the autoscaler's flags",
          always: [
            { guard: 'invalid', target: '#reportInvalid' },
            { guard: 'flagsDiffer', target: 'updateAutoscaler' },
            { target: '#idle' },
          ],
        },
        updateAutoscaler: { description: "Writes the autoscaler's Deployment", entry: 'deploy', on: { ok: '#idle' } },
      },
    },
    reportInvalid: {
      id: 'reportInvalid',
      description: 'Reports invalid settings',
      entry: 'reportInvalid',
      always: 'idle',
    },
    checkLifecycle: {
      description: 'Looks for bounds to take back',
      always: [
        { guard: 'inOtherNamespace', target: 'ignore' },
        { guard: 'deleting', target: 'finalizeTarget' },
        { guard: 'retargeted', target: 'finalizeTarget' },
        { target: 'getTarget' },
      ],
    },
    ignore: { description: 'Ignores other namespaces', entry: 'reportNamespace', always: 'idle' },
    finalizeTarget: {
      description: 'Removes the bounds from the last target',
      entry: 'removeBounds',
      on: { ok: [{ guard: 'deleting', target: 'removeFinalizer' }, { target: 'getTarget' }] },
    },
    removeFinalizer: { description: 'Removes its finalizer', entry: 'removeFinalizer', on: { ok: 'idle' } },
    getTarget: {
      description: 'Claims the set that it names',
      initial: 'checkTarget',
      states: {
        checkTarget: {
          description: 'Looks up the MachineSet',
          always: [
            { guard: 'invalid', target: '#reportInvalid' },
            { guard: 'targetMissing', target: 'reportMissing' },
            { guard: 'targetTaken', target: 'reportTaken' },
            { target: 'setLastTarget' },
          ],
        },
        reportMissing: { description: 'Reports that there is no such set', entry: 'reportMissing', always: '#idle' },
        reportTaken: { description: 'Reports that the set has another owner', entry: 'reportTaken', always: '#idle' },
        setLastTarget: { description: 'Records its target', entry: 'recordTarget', on: { ok: 'ensureFinalizer' } },
        ensureFinalizer: {
          description: 'Adds its finalizer',
          entry: 'addFinalizer',
          on: { ok: [{ guard: 'targetMissing', target: 'reportMissing' }, { target: '#updateTarget' }] },
        },
      },
    },
    updateTarget: {
      id: 'updateTarget',
      description: 'Gives the set its bounds',
      initial: 'compareBounds',
      states: {
        compareBounds: {
          description: "Compares its bounds with the set's",
          always: [
            { guard: 'boundsDifferOnMirror', target: 'reportMirror' },
            { guard: 'boundsDiffer', target: 'writeBounds' },
            { guard: 'noAutoscaler', target: 'reportNoAutoscaler' },
            { target: '#idle' },
          ],
        },
        reportMirror: { description: 'Reports that the set is only a mirror', entry: 'reportMirror', always: '#idle' },
        writeBounds: { description: 'Annotates the set with its bounds', entry: 'writeBounds', on: { ok: '#idle' } },
        reportNoAutoscaler: {
          description: 'Notes that no autoscaler runs',
          entry: 'reportNoAutoscaler',
          always: '#idle',
        },
      },
    },
  },
});
