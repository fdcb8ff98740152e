import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Companion } from '../../../runtime/reconcile';
import type { GroupLife } from '../scan/work';
import { actions, guards } from './steps';

/** A node group's scale-up request and its backoff. The scan asks this chart's state whether the group may grow. */
export const groupChart: Chart<GroupLife> = setup({
  types: chartTypes<GroupLife, 'scan' | 'scaledUp' | 'refused'>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'autoscaler-group',
  description: 'Node group',
  context: ({ input }) => input,
  initial: 'steady',
  states: {
    steady: { description: 'Expects no new Node', on: { scaledUp: 'registerScaleUp', refused: 'backoffNodeGroup' } },
    registerScaleUp: { description: 'Starts the provision deadline', entry: 'request', always: 'provisioning' },
    provisioning: {
      description: 'Waits for new Nodes',
      entry: 'awaitNodes',
      on: { scan: 'updateScaleRequests', scaledUp: 'registerScaleUp', refused: 'backoffNodeGroup' },
    },
    updateScaleRequests: {
      id: 'updateScaleRequests',
      description: 'Sees how the scale-up is going',
      initial: 'review',
      states: {
        review: {
          description: 'Compares its Nodes with its target',
          always: [
            { guard: 'allRegistered', target: 'succeeded' },
            { guard: 'deadlinePassed', target: 'timedOut' },
            { guard: 'newCreateErrors', target: 'handleInstanceCreationErrors' },
            { target: '#backoffStatus' },
          ],
        },
        succeeded: { description: 'Closes the request', entry: 'succeed', always: '#backoffStatus' },
        timedOut: { description: 'Gives up on the request', entry: 'timeOut', always: '#backoffNodeGroup' },
        handleInstanceCreationErrors: {
          description: 'Takes failed Machines off the request',
          entry: 'subtractFailures',
          always: '#backoffNodeGroup',
        },
      },
    },
    backoffNodeGroup: {
      id: 'backoffNodeGroup',
      description: 'Starts or lengthens the backoff',
      entry: 'backOff',
      always: 'backoffStatus',
    },
    backoffStatus: {
      id: 'backoffStatus',
      description: 'Looks at the backoff',
      always: [
        { guard: 'backoffHolds', target: 'backedOff' },
        { guard: 'requestOpen', target: 'provisioning' },
        { target: 'steady' },
      ],
    },
    backedOff: {
      description: 'May not grow until the backoff ends',
      initial: 'holdBack',
      states: {
        holdBack: {
          description: 'Bars further scale-ups',
          entry: 'holdBack',
          always: [{ guard: 'requestOpen', target: 'provisioning' }, { target: 'waiting' }],
        },
        provisioning: {
          description: 'Waits for the other Nodes',
          entry: 'awaitNodes',
          on: { scan: '#updateScaleRequests' },
        },
        waiting: { description: 'Expects no new Node', on: { scan: '#backoffStatus' } },
      },
    },
  },
});

export function isBackedOff(life: Companion<GroupLife>): boolean {
  return life.isIn('backedOff');
}
