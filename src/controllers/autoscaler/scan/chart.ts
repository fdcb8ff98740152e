import { defineChart, type Chart } from '../../../runtime/chart';
import { deleteNodesStates } from '../provider/delete-nodes';
import { actions, guards } from './steps';
import type { Scan } from './work';

const cleanOrGoOn = [{ guard: 'taintsToChange', target: 'cleanTaint' }, { target: 'takeSnapshot' }] as const;
const undoOrGoOn = [{ guard: 'targetsToLower', target: 'undoScaleUp' }, { target: 'findUnregistered' }] as const;
const removeNext = { guard: 'machinesToRemove', target: 'remove' } as const;
const removeOrGoOn = [
  removeNext,
  { guard: 'healthUnchecked', target: 'checkHealth' },
  { guard: 'removalEndsScan', target: 'writeStatus' },
  { target: 'findShortfalls' },
] as const;
const raiseNext = { guard: 'increasesLeft', target: 'raiseSize' } as const;
const afterScaleUp = [{ guard: 'scaleUpEndsScan', target: 'writeStatus' }, { target: 'considerScaleDown' }] as const;
const afterScaleDown = [{ guard: 'minimumsEnforced', target: 'findBelowMinimum' }, { target: 'writeStatus' }] as const;
const taintOrGoOn = [{ guard: 'taintsToChange', target: 'softTaint' }, ...afterScaleDown] as const;

/** The stages of RunOnce, in its order. Autoscaler 1.35, core/static_autoscaler.go. */
export const chart: Chart<Scan> = defineChart({
  id: 'autoscaler',
  title: 'Cluster autoscaler',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Sleeps until the next scan',
      on: {
        reconcile: [
          { guard: 'stopped', target: 'shutDown' },
          { guard: 'badFlags', target: 'crash' },
          { guard: 'justStarted', target: 'start' },
          { target: 'listGroups' },
        ],
      },
    },
    start: { about: 'Starts with an empty memory', entry: 'start', on: { ok: 'createStatus', failed: 'createStatus' } },
    createStatus: {
      about: 'Creates its status ConfigMap',
      entry: 'createStatus',
      on: { ok: 'planNextScan', failed: 'planNextScan' },
    },
    crash: { about: 'Exits on a bad flag', entry: 'crash', on: { ok: 'idle' } },
    shutDown: { about: 'Deletes its status ConfigMap', entry: 'deleteStatus', on: { ok: 'exit' } },
    exit: { about: 'Stops', entry: 'reportStopped', on: { ok: 'idle' } },

    listGroups: {
      about: 'Discovers node groups',
      entry: 'listGroups',
      always: [{ guard: 'firstScan', target: 'findLeftoverTaints' }, { target: 'takeSnapshot' }],
    },
    findLeftoverTaints: {
      about: 'Looks for taints of an earlier run',
      entry: 'findLeftoverTaints',
      always: cleanOrGoOn,
    },
    cleanTaint: { about: 'Removes one such taint', entry: 'changeTaint', on: { ok: cleanOrGoOn, failed: cleanOrGoOn } },
    takeSnapshot: {
      about: 'Copies Nodes and pods, and picks templates',
      entry: 'takeSnapshot',
      always: 'updateRegistry',
    },
    updateRegistry: {
      about: 'Counts Nodes and instances, and tells each group',
      entry: 'updateRegistry',
      always: undoOrGoOn,
    },
    undoScaleUp: {
      about: 'Takes back a timed-out scale-up',
      entry: 'undoScaleUp',
      on: { ok: 'undone', failed: 'undone' },
    },
    undone: { about: 'Moves on to the next group', entry: 'finishUndo', always: undoOrGoOn },

    findUnregistered: {
      about: 'Finds instances long without a Node',
      entry: 'findUnregistered',
      always: [removeNext, { target: 'checkHealth' }],
    },
    checkHealth: {
      about: 'Counts unready Nodes',
      always: [{ guard: 'clusterUnhealthy', target: 'standStill' }, { target: 'findCreateErrors' }],
    },
    standStill: { about: 'Does nothing in an unhealthy cluster', entry: 'standStill', always: 'writeStatus' },
    findCreateErrors: {
      about: 'Finds instances that failed to start',
      entry: 'findCreateErrors',
      always: [removeNext, { target: 'findShortfalls' }],
    },
    remove: { about: "Takes one group's instances", entry: 'beginRemoval', always: 'checkMinimum' },
    ...deleteNodesStates('removed', 'removalFailed'),
    removed: { about: 'Has removed them', entry: 'finishRemoval', always: removeOrGoOn },
    removalFailed: { about: 'Could not remove them', entry: 'failRemoval', always: removeOrGoOn },

    findShortfalls: {
      about: 'Finds groups long short of Nodes',
      entry: 'findShortfalls',
      always: [{ guard: 'targetsToLower', target: 'fixSize' }, { target: 'addPlaceholders' }],
    },
    fixSize: { about: 'Lowers a target to its Nodes', entry: 'fixSize', on: { ok: 'sizeFixed', failed: 'fixFailed' } },
    sizeFixed: {
      about: 'Ends the scan after the last',
      entry: 'finishFix',
      always: [{ guard: 'targetsToLower', target: 'fixSize' }, { target: 'writeStatus' }],
    },
    fixFailed: { about: 'Ends the scan with an error', entry: 'failFix', always: 'writeStatus' },

    addPlaceholders: { about: 'Imagines the Nodes on their way', entry: 'addPlaceholders', always: 'filterPods' },
    filterPods: {
      about: 'Finds the pods that need a new Node',
      entry: 'filterPods',
      always: [
        { guard: 'noPodsToHelp', target: 'considerScaleDown' },
        { guard: 'clusterFull', target: 'clusterFull' },
        { guard: 'podsVeryNew', target: 'awaitMorePods' },
        { target: 'estimate' },
      ],
    },
    clusterFull: {
      about: 'Reports that the cluster may not grow',
      entry: 'reportClusterFull',
      always: 'considerScaleDown',
    },
    awaitMorePods: { about: 'Gives more pods a scan to arrive', entry: 'awaitMorePods', always: 'considerScaleDown' },
    estimate: {
      about: 'Packs the pods onto new Nodes of each group',
      entry: 'estimate',
      always: [{ guard: 'someGroupHelps', target: 'chooseGroup' }, { target: 'considerScaleDown' }],
    },
    chooseGroup: {
      about: 'Asks the expanders, caps and balances',
      entry: 'chooseGroup',
      always: [raiseNext, { target: 'considerScaleDown' }],
    },
    raiseSize: {
      about: "Raises one group's replicas",
      entry: 'raiseSize',
      on: { ok: 'raised', failed: 'raiseFailed' },
    },
    raised: { about: "Starts that group's deadline", entry: 'recordRequest', always: [raiseNext, ...afterScaleUp] },
    raiseFailed: { about: 'Backs that group off', entry: 'failScaleUp', always: afterScaleUp },

    considerScaleDown: {
      about: 'Turns to scale-down',
      always: [{ guard: 'scaleDownOff', target: 'keepAll' }, { target: 'findUnneeded' }],
    },
    keepAll: { about: 'Keeps every Node', entry: 'reportScaleDownOff', always: afterScaleDown },
    findUnneeded: {
      about: 'Tries emptying each little-used Node',
      entry: 'findUnneeded',
      always: [
        { guard: 'nothingUnneeded', target: 'findSoftTaints' },
        { guard: 'inCooldown', target: 'coolDown' },
        { target: 'startDeletions' },
      ],
    },
    coolDown: { about: 'Waits out the cooldown', entry: 'coolDown', always: 'findSoftTaints' },
    startDeletions: {
      about: 'Starts removing Nodes unneeded for long enough',
      entry: 'startDeletions',
      always: 'findSoftTaints',
    },
    findSoftTaints: {
      about: 'Compares soft taints with the unneeded set',
      entry: 'findSoftTaints',
      always: taintOrGoOn,
    },
    softTaint: {
      about: 'Adds or removes one soft taint',
      entry: 'changeTaint',
      on: { ok: taintOrGoOn, failed: taintOrGoOn },
    },
    findBelowMinimum: {
      about: 'Finds groups below their minimum',
      entry: 'findBelowMinimum',
      always: [raiseNext, { target: 'writeStatus' }],
    },

    writeStatus: {
      about: 'Writes its status, if that changed',
      entry: 'writeStatus',
      on: { ok: 'planNextScan', failed: 'planNextScan' },
    },
    planNextScan: { about: 'Works out when to scan again', entry: 'planNextScan', always: 'idle' },
  },
});
