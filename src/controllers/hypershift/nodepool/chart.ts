import { defineChart, type Chart } from '../../../runtime/chart';
import { capacityActions, capacityGuards } from './capacity-steps';
import { deletionActions, deletionGuards } from './deletion-steps';
import { poolActions, poolGuards } from './pool-steps';
import { repairActions, repairGuards } from './repair-steps';
import { rolloutActions, rolloutGuards } from './rollout-steps';
import { supplyActions, supplyGuards } from './supply-steps';
import type { Work } from './work';

export const chart: Chart<Work> = defineChart({
  id: 'nodepool',
  title: 'NodePool controller',
  initial: 'idle',
  onFailure: 'reportError',
  guards: { ...poolGuards, ...supplyGuards, ...rolloutGuards, ...repairGuards, ...capacityGuards, ...deletionGuards },
  actions: {
    ...poolActions,
    ...supplyActions,
    ...rolloutActions,
    ...repairActions,
    ...capacityActions,
    ...deletionActions,
  },
  states: {
    idle: {
      about: 'Waits for a pool or one of its children to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'listLeftovers' },
          { guard: 'clusterMissing', target: 'awaitCluster' },
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { target: 'signal' },
        ],
      },
    },
    awaitCluster: { about: 'Waits for the HostedCluster', entry: 'awaitCluster', always: 'finish' },
    addFinalizer: { about: 'Adds its finalizer', entry: 'addFinalizer', on: { ok: 'signal', failed: 'idle' } },
    signal: {
      about: 'Works out the target, and sets conditions',
      entry: 'signal',
      always: [
        { guard: 'specInvalid', target: 'holdInvalid' },
        { guard: 'controlPlanePending', target: 'awaitCluster' },
        { guard: 'paused', target: 'pauseChild' },
        { target: 'listNeeds' },
      ],
    },
    holdInvalid: { about: 'Stops at a spec that it cannot carry out', entry: 'holdInvalid', always: 'finish' },
    pauseChild: { about: 'Pauses the child, and stops', entry: 'pauseChild', on: { ok: 'finish' } },

    listNeeds: {
      about: 'Lists what its Machines need',
      entry: 'listNeeds',
      always: [{ guard: 'configNewlyFetched', target: 'markFetched' }, { target: 'supply' }],
    },
    markFetched: { about: 'Notes that an instance has the config', entry: 'markFetched', on: { ok: 'supply' } },
    supply: {
      about: 'Supplies those, one at a time',
      always: [
        { guard: 'secretMissing', target: 'createSecret' },
        { guard: 'platformHasNoMachines', target: 'skipMachines' },
        { guard: 'templateUnused', target: 'deleteTemplate' },
        { guard: 'templateMissing', target: 'createTemplate' },
        { guard: 'machineLacksLabels', target: 'labelMachine' },
        { target: 'planChild' },
      ],
    },
    createSecret: { about: 'Writes a Secret to boot from', entry: 'createSecret', on: { ok: 'supply' } },
    skipMachines: { about: 'Makes no Machines on this platform', entry: 'skipMachines', always: 'finish' },
    deleteTemplate: { about: 'Deletes a template that no set uses', entry: 'deleteTemplate', on: { ok: 'supply' } },
    createTemplate: { about: 'Creates the machine template', entry: 'createTemplate', on: { ok: 'supply' } },
    labelMachine: { about: 'Puts labels and taints on a Machine', entry: 'labelMachine', on: { ok: 'supply' } },

    planChild: {
      about: 'Works out what the child should be',
      entry: 'planChild',
      always: [
        { guard: 'childMissing', target: 'createChild' },
        { guard: 'newRevision', target: 'startRollout' },
        { guard: 'upgradesInPlace', target: 'readSet' },
        { target: 'readDeployment' },
      ],
    },
    createChild: { about: 'Creates the deployment, or the bare set', entry: 'createChild', on: { ok: 'checkRepair' } },
    startRollout: { about: 'Points the child at the new revision', entry: 'startRollout', on: { ok: 'checkRepair' } },
    readDeployment: {
      about: "Tests the deployment's counts for completeness",
      entry: 'readDeployment',
      always: [{ guard: 'deploymentComplete', target: 'recordCompletion' }, { target: 'copyStatus' }],
    },
    readSet: {
      about: "Compares the set's current and target config",
      always: [{ guard: 'currentIsTarget', target: 'recordCompletion' }, { target: 'awaitUpgrader' }],
    },
    awaitUpgrader: { about: 'Leaves the Nodes to the upgrader', entry: 'awaitUpgrader', always: 'copyStatus' },
    recordCompletion: { about: 'Latches the rollout as finished', entry: 'recordCompletion', always: 'copyStatus' },
    copyStatus: {
      about: "Copies the child's available count and Ready",
      entry: 'copyStatus',
      always: [
        { guard: 'replicasDiffer', target: 'scaleChild' },
        { guard: 'settingsDiffer', target: 'updateChild' },
        { target: 'checkRepair' },
      ],
    },
    scaleChild: { about: 'Scales the child', entry: 'scaleChild', on: { ok: 'checkRepair' } },
    updateChild: { about: 'Updates its bounds and settings', entry: 'updateChild', on: { ok: 'checkRepair' } },

    checkRepair: {
      about: 'Decides on auto-repair',
      always: [
        { guard: 'autoRepairOff', target: 'dropHealthCheck' },
        { guard: 'ignitionPending', target: 'awaitIgnition' },
        { target: 'keepHealthCheck' },
      ],
    },
    dropHealthCheck: { about: 'Deletes any health check', entry: 'dropHealthCheck', on: { ok: 'checkCapacity' } },
    awaitIgnition: { about: 'Waits for a first instance', entry: 'awaitIgnition', always: 'checkCapacity' },
    keepHealthCheck: { about: 'Keeps a health check', entry: 'keepHealthCheck', on: { ok: 'checkCapacity' } },

    checkCapacity: {
      about: "Decides whether to tell the autoscaler a Node's size",
      always: [
        { guard: 'notAutoscaling', target: 'explainCapacity' },
        { guard: 'noProvider', target: 'explainCapacity' },
        { guard: 'leftToOtherController', target: 'explainCapacity' },
        { guard: 'templateHasCapacity', target: 'dropCapacity' },
        { target: 'askProvider' },
      ],
    },
    dropCapacity: { about: 'Leaves the size to the template', entry: 'dropCapacity', on: { ok: 'explainCapacity' } },
    askProvider: { about: 'Asks the provider about the instance type', entry: 'askProvider', always: 'readAnswer' },
    readAnswer: {
      about: "Reads the provider's answer",
      always: [
        { guard: 'providerBusy', target: 'awaitAnswer' },
        { guard: 'sizeKnown', target: 'writeCapacity' },
        { target: 'logUnknownType' },
      ],
    },
    awaitAnswer: { about: 'Waits while it calls the cloud', entry: 'awaitAnswer', on: { ok: 'readAnswer' } },
    writeCapacity: {
      about: 'Annotates the child with the size',
      entry: 'writeCapacity',
      on: { ok: 'explainCapacity' },
    },
    logUnknownType: { about: 'Logs the unknown type', entry: 'logUnknownType', always: 'explainCapacity' },
    explainCapacity: { about: 'Notes if an empty pool could not grow', entry: 'explainCapacity', always: 'finish' },

    reportError: { about: 'Emits the error as an Event', entry: 'reportError', always: 'finish' },
    finish: {
      about: 'Compares the pool with what it read',
      always: [
        { guard: 'metadataChanged', target: 'saveMetadata' },
        { guard: 'statusChanged', target: 'saveStatus' },
        { target: 'idle' },
      ],
    },
    saveMetadata: {
      about: "Writes the pool's annotations and owner",
      entry: 'saveMetadata',
      on: { ok: [{ guard: 'statusChanged', target: 'saveStatus' }, { target: 'idle' }], failed: 'idle' },
    },
    saveStatus: { about: "Writes the pool's status", entry: 'saveStatus', on: { ok: 'idle', failed: 'idle' } },

    listLeftovers: { about: 'Lists what it made for a deleted pool', entry: 'listLeftovers', always: 'tearDown' },
    tearDown: {
      about: 'Removes those, one at a time',
      always: [
        { guard: 'hasLeftovers', target: 'deleteLeftover' },
        { guard: 'machinesRemain', target: 'awaitMachines' },
        { target: 'release' },
      ],
    },
    deleteLeftover: { about: 'Deletes one of them', entry: 'deleteLeftover', on: { ok: 'tearDown', failed: 'idle' } },
    awaitMachines: { about: 'Waits for the Machines to go', entry: 'awaitMachines', always: 'idle' },
    release: { about: 'Removes its finalizer', entry: 'release', on: { ok: 'idle', failed: 'idle' } },
  },
});
