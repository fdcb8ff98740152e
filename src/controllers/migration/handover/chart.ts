import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

/** Sets and Machines migrate by the same chart. A Machine has two objects to pause on the Cluster API side. */
export function migrationChart(id: string, title: string, hasInfra: boolean): Chart<Work> {
  const againIf = <const G>(guard: G, target: string): { guard: G; target: string; reenter: true }[] =>
    hasInfra ? [{ guard, target, reenter: true }] : [];
  return setup({
    types: chartTypes<Work>(),
    guards: guardsOf(guards),
    actions: actionsOf(actions),
  }).createMachine({
    id,
    description: title,
    context: ({ input }) => input,
    initial: 'idle',
    on: { failed: '.idle' },
    states: {
      idle: {
        id: 'idle',
        description: 'Waits for spec.authoritativeAPI to differ from status',
        on: {
          reconcile: [
            { guard: 'statusMatchesSpec', target: 'overlookPause' },
            { guard: 'noAuthorityYet', target: 'applyStatusAuthoritativeAPI' },
            { guard: 'notSynchronized', target: 'awaitSync' },
            { guard: 'generationBehindAtStart', target: 'awaitGeneration' },
            { guard: 'notYetMigrating', target: 'markMigrating' },
            { target: 'migrating' },
          ],
        },
      },
      overlookPause: { description: 'Takes the migration as done', entry: 'overlookPause', always: 'idle' },
      applyStatusAuthoritativeAPI: {
        description: 'Copies the authority into status',
        entry: 'copyAuthority',
        on: { ok: 'idle' },
      },
      awaitSync: { description: 'Waits for Synchronized', entry: 'awaitSync', always: 'idle' },
      awaitGeneration: {
        id: 'awaitGeneration',
        description: 'Waits for the latest generation',
        entry: 'awaitGeneration',
        always: 'idle',
      },
      markMigrating: { description: 'Sets the status to Migrating', entry: 'markMigrating', on: { ok: 'idle' } },
      migrating: {
        description: 'Stops the old API, and then starts the new one',
        initial: 'isOldResourcePaused',
        states: {
          isOldResourcePaused: {
            description: 'Looks at the side that must stop',
            always: [
              { guard: 'pauseNotRequested', target: 'requestOldResourcePaused' },
              { guard: 'pauseNotConfirmed', target: 'awaitPause' },
              { guard: 'generationBehind', target: '#awaitGeneration' },
              { guard: 'unpausesFirst', target: 'unpauseFirst' },
              { target: 'setNewAuthoritativeAPI' },
            ],
          },
          requestOldResourcePaused: {
            description: 'Asks Cluster API to pause',
            entry: 'requestPause',
            on: { ok: [...againIf('pauseNotRequested', 'requestOldResourcePaused'), { target: '#idle' }] },
          },
          awaitPause: { description: 'Waits for Paused on the old side', entry: 'awaitPause', always: '#idle' },
          unpauseFirst: {
            description: 'Unpauses Cluster API',
            entry: 'unpause',
            on: { ok: [...againIf('newSidePaused', 'unpauseFirst'), { target: 'setNewAuthoritativeAPI' }] },
          },
          setNewAuthoritativeAPI: {
            description: 'Records the new authority',
            entry: 'handOver',
            on: { ok: [{ guard: 'newSidePaused', target: 'unpauseLast' }, { target: '#idle' }] },
          },
          unpauseLast: {
            description: 'Unpauses Cluster API, with no retry',
            entry: 'unpause',
            on: { ok: [...againIf('newSidePaused', 'unpauseLast'), { target: '#idle' }] },
          },
        },
      },
    },
  });
}
