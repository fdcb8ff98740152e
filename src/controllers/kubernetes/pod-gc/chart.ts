import { setup } from 'xstate';
import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Node } from '../../../api/kinds/node';
import { isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { deletePod } from '../workload/calls';
import { AWAITS_SWEEP, COLLECTED, FORCED, QUARANTINED } from './rules';

export interface Work {
  /** Out of service, or undefined if it is gone. */
  node: Node | undefined;
  /** All the pods of a Node that is gone; the terminating ones of one that is out of service. */
  pods: Pod[];
  /** The first of its periodic sweeps to see them. */
  seenAtMs: number;
}

const QUARANTINE_SECONDS = 40;

function dueMs({ node, seenAtMs }: Work): number {
  return seenAtMs + (node ? 0 : QUARANTINE_SECONDS * SECOND);
}

function wait(work: Work, reconcile: Reconcile): void {
  const untilMs = dueMs(work);
  const about = work.pods.map((pod) => keyOf(Pods, pod, reconcile.server));
  const facts = { node: reconcile.name, pods: about.length };
  if (work.node) reconcile.note(AWAITS_SWEEP, facts, { about, untilMs });
  else reconcile.note(QUARANTINED, { ...facts, seconds: QUARANTINE_SECONDS }, { about, untilMs });
  reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
}

function noteRemoval({ node }: Work, pod: Pod, reconcile: Reconcile): void {
  const about = [keyOf(Pods, pod, reconcile.server)];
  reconcile.note(node ? FORCED : COLLECTED, { node: reconcile.name, pod: nameOf(pod) }, { about });
}

function markFailed(work: Work, reconcile: Reconcile): void {
  const pod = required(work.pods[0]);
  const reason = { reason: 'DeletionByPodGC', message: 'PodGC: node no longer exists' };
  const added = work.node ? [] : [{ type: 'DisruptionTarget', status: 'True', ...reason } as const];
  const conditions = withConditions(pod.status?.conditions, added, reconcile.now);
  noteRemoval(work, pod, reconcile);
  reconcile.write((client) =>
    ignoring('NotFound', () => client.patchStatus(Pods, pod, { phase: 'Failed', conditions })),
  );
}

function collect(work: Work, reconcile: Reconcile): void {
  const pod = required(work.pods.shift());
  noteRemoval(work, pod, reconcile);
  deletePod(reconcile, pod, 0);
}

const nextPod = [
  { guard: 'podWillLinger', target: 'markFailed' },
  { guard: 'podsLeft', target: 'deletePod', reenter: true },
  { target: '#idle' },
] as const;

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    sweepDue: (work: Work, { clock }: Reconcile) => clock.nowMs >= dueMs(work),
    podsLeft: ({ pods }: Work) => pods.length > 0,
    // Upstream marks every pod. One that no finalizer holds is gone a moment later, so a fleet is spared that write.
    podWillLinger: ({ pods: [pod] }: Work) => !!pod?.metadata.finalizers?.length && !isFinished(pod),
  }),
  actions: actionsOf({ wait, markFailed, collect }),
}).createMachine({
  id: 'pod-gc',
  description: 'Pod garbage collector',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for pods whose Node is gone or out of service',
      on: {
        reconcile: [{ guard: 'sweepDue', target: 'markFailedAndDeletePod' }, { target: 'wait' }],
      },
    },
    wait: { description: 'Waits for its sweep, and gives a Node time to come back', entry: 'wait', always: 'idle' },
    markFailedAndDeletePod: {
      description: 'Removes the pods, with no grace',
      initial: 'firstPod',
      states: {
        firstPod: {
          description: 'Takes the first pod',
          always: [{ guard: 'podWillLinger', target: 'markFailed' }, { target: 'deletePod' }],
        },
        markFailed: { description: 'Marks a pod Failed', entry: 'markFailed', on: { ok: 'deletePod' } },
        deletePod: { description: 'Removes a pod', entry: 'collect', on: { ok: nextPod } },
      },
    },
  },
});
