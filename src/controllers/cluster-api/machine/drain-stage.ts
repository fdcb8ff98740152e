import equal from 'fast-deep-equal';
import { setup } from 'xstate';
import { chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';

/** All that a drain's stage depends on. */
export interface DrainProgress {
  excluded: boolean;
  timedOut: boolean;
  cordoned: boolean;
  /** Absent until this reconcile has listed them. */
  pods?: { toEvict: boolean; refused: boolean; stopping: boolean; toComplete: boolean; later: boolean };
}

/**
 * Cluster API v1.11.3, machine_controller.go: isNodeDrainAllowed and drainNode. Upstream keeps nothing between two
 * attempts, so each `observe` starts from the cordon and goes as far as the drain has come.
 */
export const drainChart: Chart<DrainProgress> = setup({
  types: chartTypes<DrainProgress, 'observe'>(),
  guards: guardsOf({
    excluded: ({ excluded }: DrainProgress) => excluded,
    timedOut: ({ timedOut }: DrainProgress) => timedOut,
    cordoned: ({ cordoned }: DrainProgress) => cordoned,
    podsListed: ({ pods }: DrainProgress) => pods !== undefined,
    evictionRefused: ({ pods }: DrainProgress) => !!pods && !pods.toEvict && pods.refused,
    orderEvicted: ({ pods }: DrainProgress) => !!pods && !pods.toEvict,
    onlyUnevictedLeft: ({ pods }: DrainProgress) => !!pods && !pods.stopping && pods.toComplete,
    noPodLeft: ({ pods }: DrainProgress) => !!pods && !pods.stopping && !pods.later,
  }),
}).createMachine({
  id: 'capi-machine-drain',
  description: "A Machine's drain",
  context: ({ input }) => input,
  initial: 'idle',
  on: {
    observe: [
      { guard: 'excluded', target: '.Skipped' },
      { guard: 'timedOut', target: '.TimedOut' },
      { target: '.Cordoning' },
    ],
  },
  states: {
    idle: { description: 'Waits for a deleting Machine' },
    Skipped: { description: 'Is exempt, by an annotation' },
    TimedOut: { description: 'Leaves the remaining pods to their fate' },
    Cordoning: { description: 'Keeps new pods off the Node', always: { guard: 'cordoned', target: 'Cordoned' } },
    Cordoned: { description: 'Sorts the pods by label and rule', always: { guard: 'podsListed', target: 'Evicting' } },
    Evicting: {
      description: 'Evicts the pods of the lowest order',
      always: [
        { guard: 'evictionRefused', target: 'Blocked' },
        { guard: 'orderEvicted', target: 'AwaitingPods' },
      ],
    },
    Blocked: { description: 'Is refused an eviction, as by a budget' },
    AwaitingPods: {
      description: 'Waits for the evicted pods to stop',
      always: [
        { guard: 'onlyUnevictedLeft', target: 'AwaitingCompletion' },
        { guard: 'noPodLeft', target: 'Done' },
      ],
    },
    AwaitingCompletion: { description: 'Waits for pods that it may not evict' },
    Done: { description: 'Has no pod left to wait for' },
  },
});

function lastObserved(): Map<string, { progress: DrainProgress; stage: string }> {
  return new Map();
}

/** The chart is asked again only when something has changed. Each attempt asks before it lists the pods, and after. */
export function drainStage(uid: string, progress: DrainProgress, reconcile: Reconcile): string {
  const observed = reconcile.memory(lastObserved);
  const slot = progress.pods ? uid : `${uid} unlisted`;
  let last = observed.get(slot);
  if (!last || !equal(last.progress, progress)) {
    observed.delete(uid);
    observed.set(slot, (last = { progress, stage: reconcile.consult(drainChart, progress, 'observe') }));
  }
  return last.stage;
}
