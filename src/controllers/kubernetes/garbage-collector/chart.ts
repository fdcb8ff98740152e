import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { backOff } from '../../../runtime/retry';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'garbage-collector',
  description: 'Garbage collector',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for an object to be deleted, or to lose an owner',
      on: { reconcile: 'readGraph' },
    },
    readGraph: {
      description: 'Looks up dependents in its cache',
      entry: 'readGraph',
      always: [
        { guard: 'orphaning', target: 'orphanDependents' },
        { guard: 'deletingInForeground', target: 'processDeletingDependentsItem' },
        { guard: 'alreadyDeleting', target: 'idle' },
        { target: 'attemptToDeleteItem' },
      ],
    },
    attemptToDeleteItem: {
      description: 'Deletes an object whose owners are gone',
      initial: 'classifyReferences',
      on: { ok: 'idle' },
      states: {
        classifyReferences: {
          description: 'Asks the server whether the owners are really gone',
          entry: 'confirmOwners',
          on: {
            ok: [
              { guard: 'allOwnersSolid', target: '#idle' },
              { guard: 'someOwnerSolid', target: 'dropDangling' },
              { target: 'deleteObject' },
            ],
          },
        },
        dropDangling: { description: 'Drops references to owners that are gone', entry: 'dropDangling' },
        deleteObject: { description: 'Deletes the object', entry: 'collect' },
      },
    },
    orphanDependents: {
      description: 'Sets the dependents free',
      initial: 'nextDependent',
      states: {
        nextDependent: {
          description: 'Looks for another dependent',
          always: [{ guard: 'hasDependents', target: 'orphanOne' }, { target: '#removeFinalizer' }],
        },
        orphanOne: {
          description: 'Removes the owner from one dependent',
          entry: 'orphanOne',
          on: { ok: 'nextDependent' },
        },
      },
    },
    processDeletingDependentsItem: {
      description: 'Looks for dependents that block deletion',
      always: [{ guard: 'blocked', target: 'awaitDependents' }, { target: 'removeFinalizer' }],
    },
    awaitDependents: { description: 'Keeps the owner until they are gone', entry: 'awaitDependents', always: 'idle' },
    removeFinalizer: {
      id: 'removeFinalizer',
      description: 'Removes its finalizer',
      initial: 'getObject',
      states: {
        getObject: { description: 'Reads the object from the server', entry: 'getObject', on: { ok: 'patchObject' } },
        patchObject: {
          description: 'Writes the finalizers, unless the object has changed since',
          entry: 'release',
          on: { failed: { guard: 'conflicted', target: 'backOff' } },
        },
        backOff: { ...backOff, on: { ok: 'getObject' } },
      },
      on: { ok: 'idle' },
    },
  },
});
