import { setup } from 'xstate';
import { keyOf } from '../../../api/key';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { deletePod } from '../workload/calls';
import { COLLECTED, QUARANTINED } from './rules';

export interface Work {
  /** Bound to a Node that does not exist. */
  pods: Pod[];
  missingSinceMs: number;
}

const QUARANTINE_SECONDS = 40;

function endOfQuarantineMs({ missingSinceMs }: Work): number {
  return missingSinceMs + QUARANTINE_SECONDS * SECOND;
}

function wait(work: Work, reconcile: Reconcile): void {
  const untilMs = endOfQuarantineMs(work);
  const about = work.pods.map((pod) => keyOf(Pods, pod, reconcile.server));
  reconcile.note(
    QUARANTINED,
    { node: reconcile.name, pods: about.length, seconds: QUARANTINE_SECONDS },
    { about, untilMs },
  );
  reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
}

function collect({ pods }: Work, reconcile: Reconcile): void {
  const pod = required(pods.shift());
  reconcile.note(
    COLLECTED,
    { node: reconcile.name, pod: nameOf(pod) },
    { about: [keyOf(Pods, pod, reconcile.server)] },
  );
  deletePod(reconcile, pod, 0);
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    quarantineOver: (work: Work, { clock }: Reconcile) => clock.nowMs >= endOfQuarantineMs(work),
    podsLeft: ({ pods }: Work) => pods.length > 0,
  }),
  actions: actionsOf({ wait, collect }),
}).createMachine({
  id: 'pod-gc',
  description: 'Pod garbage collector',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for pods whose Node is gone',
      on: { reconcile: [{ guard: 'quarantineOver', target: 'gcOrphaned' }, { target: 'wait' }] },
    },
    wait: { description: 'Gives the Node time to come back', entry: 'wait', always: 'idle' },
    gcOrphaned: {
      description: 'Removes a pod, with no grace',
      entry: 'collect',
      on: { ok: [{ guard: 'podsLeft', target: 'gcOrphaned', reenter: true }, { target: 'idle' }] },
    },
  },
});
