import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'garbage-collector',
  title: 'Garbage collector',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for an object to be deleted, or to lose an owner', on: { reconcile: 'readGraph' } },
    readGraph: {
      about: 'Looks up dependents in its cache',
      entry: 'readGraph',
      always: [
        { guard: 'orphaning', target: 'orphanDependents' },
        { guard: 'deletingInForeground', target: 'checkDependents' },
        { guard: 'alreadyDeleting', target: 'idle' },
        { target: 'confirmOwners' },
      ],
    },
    confirmOwners: {
      about: 'Asks the server whether the owners are really gone',
      entry: 'confirmOwners',
      on: {
        ok: [
          { guard: 'allOwnersSolid', target: 'idle' },
          { guard: 'someOwnerSolid', target: 'dropDangling' },
          { target: 'collect' },
        ],
      },
    },
    dropDangling: { about: 'Drops references to owners that are gone', entry: 'dropDangling', on: { ok: 'idle' } },
    collect: { about: 'Deletes the object', entry: 'collect', on: { ok: 'idle' } },
    orphanDependents: {
      about: 'Sets the dependents free',
      always: [{ guard: 'hasDependents', target: 'orphanOne' }, { target: 'release' }],
    },
    orphanOne: { about: 'Removes the owner from one dependent', entry: 'orphanOne', on: { ok: 'orphanDependents' } },
    checkDependents: {
      about: 'Looks for dependents that block deletion',
      always: [{ guard: 'blocked', target: 'awaitDependents' }, { target: 'release' }],
    },
    awaitDependents: { about: 'Keeps the owner until they are gone', entry: 'awaitDependents', always: 'idle' },
    release: { about: 'Removes its finalizer', entry: 'release', on: { ok: 'idle' } },
  },
});
