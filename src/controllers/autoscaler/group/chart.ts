import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type GroupLife } from './steps';

/** A node group's scale-up request and its backoff. The scan asks this chart's state whether the group may grow. */
export const groupChart: Chart<GroupLife> = defineChart({
  id: 'autoscaler-group',
  title: 'Node group',
  initial: 'steady',
  guards,
  actions,
  states: {
    steady: { about: 'Expects no new Node', on: { scaledUp: 'request', refused: 'backOff' } },
    request: { about: 'Starts the provision deadline', entry: 'request', always: 'provisioning' },
    provisioning: {
      about: 'Waits for new Nodes',
      entry: 'awaitNodes',
      on: { scan: 'review', scaledUp: 'request', refused: 'backOff' },
    },
    review: {
      about: 'Compares its Nodes with its target',
      always: [
        { guard: 'allRegistered', target: 'succeeded' },
        { guard: 'deadlinePassed', target: 'timedOut' },
        { guard: 'newCreateErrors', target: 'launchFailed' },
        { target: 'checkBackoff' },
      ],
    },
    succeeded: { about: 'Closes the request', entry: 'succeed', always: 'checkBackoff' },
    timedOut: { about: 'Gives up on the request', entry: 'timeOut', always: 'backOff' },
    launchFailed: { about: 'Takes failed Machines off the request', entry: 'subtractFailures', always: 'backOff' },
    backOff: { about: 'Starts or lengthens the backoff', entry: 'backOff', always: 'checkBackoff' },
    checkBackoff: {
      about: 'Looks at the backoff',
      always: [
        { guard: 'backoffHolds', target: 'holdBack' },
        { guard: 'requestOpen', target: 'provisioning' },
        { target: 'steady' },
      ],
    },
    holdBack: {
      about: 'Bars further scale-ups',
      entry: 'holdBack',
      always: [{ guard: 'requestOpen', target: 'provisioningInBackoff' }, { target: 'backedOff' }],
    },
    provisioningInBackoff: {
      about: 'Waits for the other Nodes, and may not grow',
      entry: 'awaitNodes',
      on: { scan: 'review' },
    },
    backedOff: { about: 'May not grow until the backoff ends', on: { scan: 'checkBackoff' } },
  },
});

export function isBackedOff({ state }: { state: string }): boolean {
  return state === 'backedOff' || state === 'provisioningInBackoff';
}
