import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'inplace-upgrader',
  title: 'In-place upgrader',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for a set whose current config is not its target', on: { reconcile: 'survey' } },
    survey: { about: "Reads each Node's config and daemon", entry: 'survey', always: 'judge' },
    judge: {
      about: 'Sees how far the upgrade has come',
      always: [
        { guard: 'someDegraded', target: 'reportDegraded' },
        { guard: 'hasSpentDaemon', target: 'removeDaemon' },
        { guard: 'allUpgraded', target: 'finish' },
        { target: 'reportProgress' },
      ],
    },
    reportDegraded: {
      about: 'Reports a degraded Node, and starts no other',
      entry: 'reportDegraded',
      on: { ok: 'idle' },
    },
    removeDaemon: { about: 'Deletes a daemon pod that is done', entry: 'removeDaemon', on: { ok: 'judge' } },
    finish: { about: "Sets the set's current config to the target", entry: 'finish', on: { ok: 'idle' } },
    reportProgress: {
      about: 'Writes the count of upgraded Nodes',
      entry: 'reportProgress',
      on: { ok: 'createNamespace' },
    },
    createNamespace: { about: 'Keeps a namespace for the daemons', entry: 'createNamespace', on: { ok: 'advance' } },
    advance: {
      about: 'Fills the free slots',
      always: [
        { guard: 'nodeMayStart', target: 'startNode' },
        { guard: 'daemonNeeded', target: 'startDaemon' },
        { target: 'awaitNodes' },
      ],
    },
    startNode: { about: 'Tells one Node its desired config', entry: 'startNode', on: { ok: 'advance' } },
    startDaemon: { about: 'Runs the daemon on a busy Node', entry: 'startDaemon', on: { ok: 'advance' } },
    awaitNodes: { about: 'Waits for the busy Nodes', entry: 'awaitNodes', always: 'idle' },
  },
});
