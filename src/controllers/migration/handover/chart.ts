import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

/** Sets and Machines migrate by the same chart. A Machine has two objects to pause on the Cluster API side. */
export function migrationChart(id: string, title: string, hasInfra: boolean): Chart<Work> {
  const again = <const T>(transition: T): T[] => (hasInfra ? [transition] : []);
  return defineChart({
    id,
    title,
    initial: 'idle',
    guards,
    actions,
    states: {
      idle: {
        about: 'Waits for spec.authoritativeAPI to differ from status',
        on: {
          reconcile: [
            { guard: 'statusMatchesSpec', target: 'overlookPause' },
            { guard: 'noAuthorityYet', target: 'copyAuthority' },
            { guard: 'notSynchronized', target: 'awaitSync' },
            { guard: 'generationBehindAtStart', target: 'awaitGeneration' },
            { guard: 'notYetMigrating', target: 'markMigrating' },
            { target: 'migrating' },
          ],
        },
      },
      overlookPause: { about: 'Takes the migration as done', entry: 'overlookPause', always: 'idle' },
      copyAuthority: { about: 'Copies the authority into status', entry: 'copyAuthority', on: { ok: 'idle' } },
      awaitSync: { about: 'Waits for Synchronized', entry: 'awaitSync', always: 'idle' },
      awaitGeneration: { about: 'Waits for the latest generation', entry: 'awaitGeneration', always: 'idle' },
      markMigrating: { about: 'Sets the status to Migrating', entry: 'markMigrating', on: { ok: 'idle' } },
      migrating: {
        about: 'Looks at the side that must stop',
        always: [
          { guard: 'pauseNotRequested', target: 'requestPause' },
          { guard: 'pauseNotConfirmed', target: 'awaitPause' },
          { guard: 'generationBehind', target: 'awaitGeneration' },
          { guard: 'unpausesFirst', target: 'unpauseFirst' },
          { target: 'handOver' },
        ],
      },
      requestPause: {
        about: 'Asks Cluster API to pause',
        entry: 'requestPause',
        on: { ok: [...again({ guard: 'pauseNotRequested', target: 'requestPause' }), { target: 'idle' }] },
      },
      awaitPause: { about: 'Waits for Paused on the old side', entry: 'awaitPause', always: 'idle' },
      unpauseFirst: {
        about: 'Unpauses Cluster API',
        entry: 'unpause',
        on: { ok: [...again({ guard: 'newSidePaused', target: 'unpauseFirst' }), { target: 'handOver' }] },
      },
      handOver: {
        about: 'Records the new authority',
        entry: 'handOver',
        on: { ok: [{ guard: 'newSidePaused', target: 'unpauseLast' }, { target: 'idle' }] },
      },
      unpauseLast: {
        about: 'Unpauses Cluster API, with no retry',
        entry: 'unpause',
        on: { ok: [...again({ guard: 'newSidePaused', target: 'unpauseLast' }), { target: 'idle' }] },
      },
    },
  });
}
