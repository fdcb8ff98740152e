import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { deleteNodesStates } from '../provider/delete-nodes';
import { resizing } from '../provider/resize';
import { updateTaint } from '../taints';
import { actions, guards } from './steps';
import type { Scan } from './work';

const whileCleaning = [
  { guard: 'taintsToChange', target: 'cleanTaint', reenter: true },
  { target: 'takeSnapshot' },
] as const;
const whileUndoing = [
  { guard: 'targetsToLower', target: 'undoScaleUp' },
  { guard: 'someUnregistered', target: '#repair' },
  { target: '#isClusterHealthy' },
] as const;

const updateClusterState = {
  description: 'Reads the cluster, and tells each group',
  initial: 'listGroups',
  states: {
    listGroups: {
      description: 'Discovers node groups',
      entry: 'listGroups',
      always: [{ guard: 'firstScan', target: 'cleanUpIfRequired' }, { target: 'takeSnapshot' }],
    },
    cleanUpIfRequired: {
      description: 'Looks for taints of an earlier run',
      entry: 'findLeftoverTaints',
      always: whileCleaning,
    },
    cleanTaint: {
      ...updateTaint,
      description: 'Removes one such taint',
      entry: 'changeTaint',
      on: { ok: whileCleaning, failed: whileCleaning },
    },
    takeSnapshot: {
      description: 'Copies Nodes and pods, and picks templates',
      entry: 'takeSnapshot',
      always: [{ guard: 'taintLacksValue', target: 'panic' }, { target: 'updateNodes' }],
    },
    panic: { description: 'Crashes on a taint that has no value', entry: 'panic', on: { ok: '#idle' } },
    updateNodes: {
      description: 'Counts Nodes and instances, and tells each group',
      entry: 'updateRegistry',
      always: whileUndoing,
    },
    undoScaleUp: {
      description: 'Takes back a timed-out scale-up',
      ...resizing('getScaleToLower', 'undoScaleUp'),
      on: { ok: 'undone', failed: 'undone' },
    },
    undone: { description: 'Moves on to the next group', entry: 'finishUndo', always: whileUndoing },
  },
} as const;

const removeNext = { guard: 'machinesToRemove', target: 'takeGroup' } as const;
const afterUnregistered = [removeNext, { target: '#isClusterHealthy' }] as const;
const afterCreateErrors = [
  removeNext,
  { guard: 'removalEndsScan', target: '#writeStatusConfigMap' },
  { target: '#fixNodeGroupSize' },
] as const;
const unlessOptionsMissing = { guard: 'optionsMissing', target: 'skipGroups' } as const;
const skipGroups = { description: "Cannot read the groups' options, so removes none", entry: 'skipRemovals' } as const;

const removalStates = {
  takeGroup: { description: "Takes one group's instances", entry: 'beginRemoval', always: 'checkMinimum' },
  ...deleteNodesStates,
} as const;
const removed = { description: 'Has removed them', entry: 'finishRemoval' } as const;
const removalFailed = { description: 'Could not remove them', entry: 'failRemoval' } as const;

const repair = {
  id: 'repair',
  description: 'Clears away what never became a Node',
  initial: 'removeOldUnregisteredNodes',
  states: {
    removeOldUnregisteredNodes: {
      description: 'Removes instances long without a Node',
      initial: 'findUnregistered',
      states: {
        findUnregistered: {
          description: 'Finds instances long without a Node',
          entry: 'findUnregistered',
          always: [unlessOptionsMissing, ...afterUnregistered],
        },
        skipGroups: { ...skipGroups, always: '#isClusterHealthy' },
        ...removalStates,
        removed: { ...removed, always: afterUnregistered },
        removalFailed: { ...removalFailed, always: '#isClusterHealthy' },
      },
    },
    isClusterHealthy: {
      id: 'isClusterHealthy',
      description: 'Counts unready Nodes',
      always: [
        { guard: 'clusterUnhealthy', target: 'standStill' },
        { guard: 'someCreateErrors', target: 'deleteCreatedNodesWithErrors' },
        { guard: 'someLongShort', target: 'fixNodeGroupSize' },
        { target: '#scaleUp' },
      ],
    },
    standStill: {
      description: 'Does nothing in an unhealthy cluster',
      entry: 'standStill',
      always: '#writeStatusConfigMap',
    },
    deleteCreatedNodesWithErrors: {
      description: 'Removes instances that failed to start',
      initial: 'findCreateErrors',
      states: {
        findCreateErrors: {
          description: 'Finds instances that failed to start',
          entry: 'findCreateErrors',
          always: [
            { guard: 'vanishedMachineEndsScan', target: '#skipIteration' },
            unlessOptionsMissing,
            { target: 'takeGroup' },
          ],
        },
        skipGroups: { ...skipGroups, always: '#fixNodeGroupSize' },
        ...removalStates,
        removed: { ...removed, always: afterCreateErrors },
        removalFailed: { ...removalFailed, always: afterCreateErrors },
      },
    },
    skipIteration: {
      id: 'skipIteration',
      description: 'Ends the scan at a Machine that has gone',
      entry: 'skipIteration',
      always: '#writeStatusConfigMap',
    },
    fixNodeGroupSize: {
      id: 'fixNodeGroupSize',
      description: 'Gives up on Nodes that never came',
      initial: 'findShortfalls',
      states: {
        findShortfalls: {
          description: 'Finds groups long short of Nodes',
          entry: 'findShortfalls',
          always: [{ guard: 'targetsToLower', target: 'decreaseTargetSize' }, { target: '#scaleUp' }],
        },
        decreaseTargetSize: {
          description: 'Lowers a target to its Nodes',
          ...resizing('getScaleToLower', 'fixSize'),
          on: { ok: 'sizeFixed', failed: 'fixFailed' },
        },
        sizeFixed: {
          description: 'Ends the scan after the last',
          entry: 'finishFix',
          always: [{ guard: 'targetsToLower', target: 'decreaseTargetSize' }, { target: '#writeStatusConfigMap' }],
        },
        fixFailed: { description: 'Ends the scan with an error', entry: 'failFix', always: '#writeStatusConfigMap' },
      },
    },
  },
} as const;

const raiseNext = { guard: 'increasesLeft', target: 'increaseSize' } as const;
const afterScaleUp = [{ guard: 'scaleUpEndsScan', target: '#writeStatusConfigMap' }, { target: '#scaleDown' }] as const;

const increaseSize = {
  description: "Raises one group's replicas",
  ...resizing('getScaleToRaise', 'raiseSize'),
  on: { ok: 'registerScaleUp', failed: 'registerFailedScaleUp' },
} as const;
const registerScaleUp = { description: "Starts that group's deadline", entry: 'recordRequest' } as const;
const registerFailedScaleUp = { description: 'Backs that group off', entry: 'failScaleUp' } as const;

const scaleUp = {
  id: 'scaleUp',
  description: 'Adds Nodes for pods that fit neither a Node nor one on its way',
  entry: 'addPlaceholders',
  initial: 'filterPods',
  states: {
    filterPods: {
      description: 'Finds the pods that need a new Node',
      entry: 'filterPods',
      always: [
        { guard: 'noPodsToHelp', target: '#scaleDown' },
        { guard: 'clusterFull', target: 'clusterFull' },
        { guard: 'podsVeryNew', target: 'awaitMorePods' },
        { guard: 'totalsUnknown', target: 'resourcesLeft' },
        { target: 'computeExpansionOptions' },
      ],
    },
    clusterFull: {
      description: 'Reports that the cluster may not grow',
      entry: 'reportClusterFull',
      always: '#scaleDown',
    },
    awaitMorePods: { description: 'Gives more pods a scan to arrive', entry: 'awaitMorePods', always: '#scaleDown' },
    resourcesLeft: {
      description: 'Cannot add up a group that has no template',
      entry: 'failTotals',
      always: afterScaleUp,
    },
    computeExpansionOptions: {
      description: 'Packs the pods onto new Nodes of each group',
      entry: 'estimate',
      always: [{ guard: 'someGroupHelps', target: 'bestOption' }, { target: '#scaleDown' }],
    },
    bestOption: {
      description: 'Asks the expanders, caps and balances',
      entry: 'chooseGroup',
      always: [raiseNext, { target: '#scaleDown' }],
    },
    increaseSize,
    registerScaleUp: { ...registerScaleUp, always: [raiseNext, ...afterScaleUp] },
    registerFailedScaleUp: { ...registerFailedScaleUp, always: afterScaleUp },
  },
} as const;

const afterScaleDown = [
  { guard: 'minimumsEnforced', target: '#scaleUpToNodeGroupMinSize' },
  { target: '#writeStatusConfigMap' },
] as const;
const whileTainting = [{ guard: 'taintsToChange', target: 'softTaint', reenter: true }, ...afterScaleDown] as const;

const scaleDown = {
  id: 'scaleDown',
  description: 'Removes Nodes that are not needed',
  initial: 'considerScaleDown',
  states: {
    considerScaleDown: {
      description: 'Turns to scale-down',
      always: [{ guard: 'scaleDownOff', target: 'keepAll' }, { target: 'categorizeNodes' }],
    },
    keepAll: { description: 'Keeps every Node', entry: 'reportScaleDownOff', always: afterScaleDown },
    categorizeNodes: {
      description: 'Tries emptying each little-used Node',
      entry: 'findUnneeded',
      always: [
        { guard: 'nothingUnneeded', target: 'updateSoftDeletionTaints' },
        { guard: 'inCooldown', target: 'coolDown' },
        { guard: 'someDue', target: 'nodesToDelete' },
        { target: 'nodesToDelete.keepRest' },
      ],
    },
    coolDown: { description: 'Waits out the cooldown', entry: 'coolDown', always: 'updateSoftDeletionTaints' },
    nodesToDelete: {
      description: 'Takes the Nodes that have been unneeded for long enough',
      entry: 'listDue',
      initial: 'examineNode',
      states: {
        examineNode: {
          description: 'Sees whether the next of them may go',
          always: [
            { guard: 'minSizeReached', actions: 'keepForMinimum', target: 'nextNode' },
            { guard: 'podsYetToComplete', actions: 'keepForCompletion', target: 'nextNode' },
            { guard: 'limitReached', actions: 'keepForLimit', target: 'nextNode' },
            { actions: 'startDeletion', target: 'nextNode' },
          ],
        },
        nextNode: {
          description: 'Moves on to the next Node',
          always: [{ guard: 'nodesLeft', target: 'examineNode' }, { target: 'keepRest' }],
        },
        keepRest: {
          description: 'Says why each other Node stays',
          entry: 'reportKept',
          always: '#updateSoftDeletionTaints',
        },
      },
    },
    updateSoftDeletionTaints: {
      id: 'updateSoftDeletionTaints',
      description: 'Compares soft taints with the unneeded set',
      entry: 'findSoftTaints',
      always: [{ guard: 'softTaintsWait', target: 'leaveSoftTaints' }, ...whileTainting],
    },
    leaveSoftTaints: {
      description: 'Leaves the soft taints as they are',
      entry: 'leaveSoftTaints',
      always: afterScaleDown,
    },
    softTaint: {
      ...updateTaint,
      description: 'Adds or removes one soft taint',
      entry: 'changeTaint',
      on: { ok: whileTainting, failed: whileTainting },
    },
  },
} as const;

const whileRaising = [raiseNext, { target: '#writeStatusConfigMap' }] as const;

/** The stages of RunOnce, in its order. Autoscaler 1.35, core/static_autoscaler.go. */
export const chart: Chart<Scan> = setup({
  types: chartTypes<Scan>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'autoscaler',
  description: 'Cluster autoscaler',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Sleeps until the next scan',
      on: {
        reconcile: [
          { guard: 'stopped', target: 'exitCleanUp' },
          { guard: 'badFlags', target: 'start.crash' },
          { guard: 'justStarted', target: 'start' },
          { target: 'updateClusterState' },
        ],
      },
    },
    start: {
      description: 'Starts up',
      initial: 'run',
      states: {
        run: {
          description: 'Starts with an empty memory',
          entry: 'start',
          on: { ok: 'getStatus', failed: 'getStatus' },
        },
        getStatus: {
          description: 'Looks for its status ConfigMap',
          entry: 'getFirstStatus',
          on: { ok: [{ guard: 'statusMapFatal', target: 'panic' }, { target: 'createStatus' }] },
        },
        panic: { description: 'Crashes on a ConfigMap with no data', entry: 'panicAtStatus', on: { ok: '#idle' } },
        createStatus: {
          description: 'Creates its status ConfigMap',
          entry: 'writeStatus',
          on: { ok: '#planNextScan', failed: '#planNextScan' },
        },
        crash: { description: 'Exits on a bad flag', entry: 'crash', on: { ok: '#idle' } },
      },
    },
    exitCleanUp: {
      description: 'Shuts down',
      initial: 'deleteStatusConfigMap',
      states: {
        deleteStatusConfigMap: {
          description: 'Deletes its status ConfigMap',
          entry: 'deleteStatus',
          on: { ok: 'exit' },
        },
        exit: { description: 'Stops', entry: 'reportStopped', on: { ok: '#idle' } },
      },
    },
    updateClusterState,
    repair,
    scaleUp,
    scaleDown,
    scaleUpToNodeGroupMinSize: {
      id: 'scaleUpToNodeGroupMinSize',
      description: 'Raises groups to their minimum',
      initial: 'findBelowMinimum',
      states: {
        findBelowMinimum: {
          description: 'Finds groups below their minimum',
          entry: 'findBelowMinimum',
          always: whileRaising,
        },
        increaseSize,
        registerScaleUp: { ...registerScaleUp, always: whileRaising },
        registerFailedScaleUp: { ...registerFailedScaleUp, always: '#writeStatusConfigMap' },
      },
    },
    writeStatusConfigMap: {
      id: 'writeStatusConfigMap',
      description: 'Writes its status, if that changed',
      initial: 'getConfigMap',
      on: { ok: 'planNextScan', failed: 'planNextScan' },
      states: {
        getConfigMap: {
          description: 'Reads the ConfigMap from the server',
          entry: 'getStatus',
          on: { ok: 'updateConfigMap' },
        },
        updateConfigMap: { description: 'Updates or creates it', entry: 'writeStatus' },
      },
    },
    planNextScan: {
      id: 'planNextScan',
      description: 'Works out when to scan again',
      entry: 'planNextScan',
      always: 'idle',
    },
  },
});
