import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { capacityActions, capacityGuards } from './capacity-steps';
import { deletionActions, deletionGuards } from './deletion-steps';
import { poolActions, poolGuards } from './pool-steps';
import { repairActions, repairGuards } from './repair-steps';
import { rolloutActions, rolloutGuards } from './rollout-steps';
import { supplyActions, supplyGuards } from './supply-steps';
import type { Work } from './work';

const signalConditions = {
  description: 'Sees whether the pool can go ahead',
  initial: 'validate',
  states: {
    validate: {
      description: 'Works out the target, and checks the spec',
      entry: 'findTarget',
      always: [
        { guard: 'autoscalingInvalid', target: 'holdInvalid.validateAutoscaling' },
        { guard: 'managementInvalid', target: 'holdInvalid.validateManagement' },
        { guard: 'releaseInvalid', target: 'holdInvalid.getReleaseImage' },
        { guard: 'archUnsupported', target: 'holdInvalid.validArchPlatform' },
        { guard: 'controlPlanePending', target: 'awaitCluster' },
        { guard: 'configInvalid', target: 'holdInvalid.validMachineConfig' },
        { guard: 'proxyBundleMissing', target: 'awaitProxyBundle' },
        { guard: 'platformMissing', target: 'holdInvalid.validPlatformConfig' },
        { guard: 'trustBundleMissing', target: 'holdInvalid.getAdditionalTrustBundle' },
        { guard: 'mirrorRefused', target: 'holdInvalid.validateMirroredConfigs' },
        { guard: 'tuningInvalid', target: 'holdInvalid.getTuningConfig' },
        { guard: 'profilesCollide', target: 'setPerformanceProfileConditions' },
        { target: 'setConditions' },
      ],
    },
    setConditions: {
      description: 'Sets its conditions',
      entry: 'signal',
      always: [
        { guard: 'paused', target: 'pause' },
        { guard: 'configNewlyFetched', target: '#reconcileDependencies.markFetched' },
        { target: '#reconcileDependencies' },
      ],
    },
    holdInvalid: {
      description: 'Stops at a spec that it cannot carry out',
      initial: 'validateManagement',
      states: {
        validateAutoscaling: {
          description: 'Refuses the size settings',
          entry: 'refuseAutoscaling',
          always: '#patchNodePool',
        },
        validateManagement: {
          description: 'Refuses the upgrade settings',
          entry: 'refuseManagement',
          always: '#patchNodePool',
        },
        getReleaseImage: { description: 'Refuses the release', entry: 'refuseRelease', always: '#patchNodePool' },
        validArchPlatform: { description: 'Refuses the architecture', entry: 'refuseArch', always: '#patchNodePool' },
        validMachineConfig: { description: 'Refuses the config', entry: 'refuseConfig', always: '#patchNodePool' },
        validPlatformConfig: { description: 'Refuses the platform', entry: 'refusePlatform', always: '#patchNodePool' },
        getAdditionalTrustBundle: {
          description: 'Waits for the trust bundle',
          entry: 'awaitTrustBundle',
          always: '#patchNodePool',
        },
        validateMirroredConfigs: {
          description: 'Cannot copy the configs',
          entry: 'refuseMirror',
          always: '#patchNodePool',
        },
        getTuningConfig: { description: 'Refuses the tuning', entry: 'refuseTuning', always: '#patchNodePool' },
      },
    },
    awaitProxyBundle: {
      description: "Waits for the proxy's certificates",
      entry: 'awaitProxyBundle',
      always: '#patchNodePool',
    },
    setPerformanceProfileConditions: {
      description: "Trips on another pool's profile",
      entry: 'refuseProfiles',
      always: '#patchNodePool',
    },
    awaitCluster: { description: 'Waits for the HostedCluster', entry: 'awaitCluster', always: '#patchNodePool' },
    pause: { description: 'Pauses the child, and stops', entry: 'pauseChild', on: { ok: '#patchNodePool' } },
  },
} as const;

const reconcileDependencies = {
  id: 'reconcileDependencies',
  description: 'Supplies what its Machines need',
  entry: 'listNeeds',
  initial: 'nextNeed',
  on: { ok: '.nextNeed' },
  states: {
    markFetched: { description: 'Notes that an instance has the config', entry: 'markFetched' },
    nextNeed: {
      description: 'Finds the next thing that is missing',
      always: [
        { guard: 'mirrorStale', target: 'reconcileMirroredConfigs' },
        { guard: 'secretMissing', target: 'reconcileSecret' },
        { guard: 'platformHasNoMachines', target: 'skipMachines' },
        { guard: 'templateUnused', target: 'cleanupMachineTemplates' },
        { guard: 'templateMissing', target: 'createTemplate' },
        { guard: 'templateEdited', target: 'updateTemplate' },
        { guard: 'machineLacksLabels', target: 'propagateLabelsAndTaints' },
        { target: '#reconcileMachineDeployment' },
      ],
    },
    reconcileMirroredConfigs: { description: 'Keeps a copy of a config for node tuning', entry: 'keepMirror' },
    reconcileSecret: { description: 'Writes a Secret to boot from', entry: 'createSecret' },
    skipMachines: {
      description: 'Makes no Machines on this platform',
      entry: 'skipMachines',
      always: '#patchNodePool',
    },
    cleanupMachineTemplates: { description: 'Deletes a template that no set uses', entry: 'deleteTemplate' },
    createTemplate: { description: 'Creates the machine template', entry: 'createTemplate' },
    updateTemplate: { description: 'Writes over a template that keeps its name', entry: 'updateTemplate' },
    propagateLabelsAndTaints: { description: 'Puts labels and taints on a Machine', entry: 'labelMachine' },
  },
} as const;

/** With reconcileMachineSet, its counterpart for a pool that upgrades in place. */
const reconcileMachineDeployment = {
  id: 'reconcileMachineDeployment',
  description: 'Keeps its child: a deployment, or a bare set',
  initial: 'planChild',
  on: { ok: 'reconcileMachineHealthCheck' },
  states: {
    planChild: {
      description: 'Works out what the child should be',
      entry: 'planChild',
      always: [
        { guard: 'childMissing', target: 'createChild' },
        { guard: 'newRevision', target: 'propagateVersionAndTemplate' },
        { guard: 'upgradesInPlace', target: 'inPlaceRolloutIsComplete' },
        { target: 'machineDeploymentComplete' },
      ],
    },
    createChild: { description: 'Creates the deployment, or the bare set', entry: 'createChild' },
    propagateVersionAndTemplate: { description: 'Points the child at the new revision', entry: 'startRollout' },
    machineDeploymentComplete: {
      description: "Tests the deployment's counts for completeness",
      entry: 'readDeployment',
      always: [{ guard: 'deploymentComplete', target: 'recordCompletion' }, { target: 'copyStatus' }],
    },
    inPlaceRolloutIsComplete: {
      description: "Compares the set's current and target config",
      always: [{ guard: 'currentIsTarget', target: 'recordCompletion' }, { target: 'awaitUpgrader' }],
    },
    awaitUpgrader: { description: 'Leaves the Nodes to the upgrader', entry: 'awaitUpgrader', always: 'copyStatus' },
    recordCompletion: {
      description: 'Latches the rollout as finished',
      entry: 'recordCompletion',
      always: 'copyStatus',
    },
    copyStatus: {
      description: "Copies the child's available count and Ready",
      entry: 'copyStatus',
      always: [
        { guard: 'replicasDiffer', target: 'setReplicas' },
        { guard: 'settingsDiffer', target: 'updateChild' },
        { target: '#reconcileMachineHealthCheck' },
      ],
    },
    setReplicas: { description: 'Scales the child', entry: 'scaleChild' },
    updateChild: { description: 'Updates its bounds and settings', entry: 'updateChild' },
  },
} as const;

const reconcileMachineHealthCheck = {
  id: 'reconcileMachineHealthCheck',
  description: 'Keeps a health check, if the pool repairs itself',
  initial: 'checkRepair',
  on: {
    ok: [
      { guard: 'spotCheckDiffers', target: '.reconcileSpotMachineHealthCheck' },
      { target: 'reconcileScaleFromZeroAnnotations' },
    ],
  },
  states: {
    checkRepair: {
      description: 'Decides on auto-repair',
      always: [
        { guard: 'autoRepairOff', target: 'deleteMachineHealthCheck' },
        { guard: 'ignitionPending', target: 'awaitIgnition' },
        { target: 'keepHealthCheck' },
      ],
    },
    deleteMachineHealthCheck: { description: 'Deletes any health check', entry: 'dropHealthCheck' },
    awaitIgnition: {
      description: 'Waits for a first instance',
      entry: 'awaitIgnition',
      always: '#reconcileScaleFromZeroAnnotations',
    },
    keepHealthCheck: { description: 'Keeps a health check', entry: 'keepHealthCheck' },
    reconcileSpotMachineHealthCheck: {
      description: 'Keeps or deletes the check for spot instances',
      entry: 'keepSpotCheck',
      on: { ok: '#reconcileScaleFromZeroAnnotations' },
    },
  },
} as const;

const reconcileScaleFromZeroAnnotations = {
  id: 'reconcileScaleFromZeroAnnotations',
  description: "Tells the autoscaler a Node's size",
  initial: 'checkCapacity',
  states: {
    checkCapacity: {
      description: 'Decides whether that is its job',
      always: [
        { guard: 'notAutoscaling', target: 'explainCapacity' },
        { guard: 'noProvider', target: 'explainCapacity' },
        { guard: 'leftToOtherController', target: 'explainCapacity' },
        { guard: 'templateHasCapacity', target: 'dropCapacity' },
        { target: 'getInstanceTypeInfo' },
      ],
    },
    dropCapacity: {
      description: 'Leaves the size to the template',
      entry: 'dropCapacity',
      on: { ok: 'explainCapacity' },
    },
    getInstanceTypeInfo: {
      description: 'Asks the provider about the instance type',
      entry: 'askProvider',
      always: 'readAnswer',
    },
    readAnswer: {
      description: "Reads the provider's answer",
      always: [
        { guard: 'providerBusy', target: 'awaitAnswer' },
        { guard: 'sizeKnown', target: 'setScaleFromZeroAnnotations' },
        { target: 'logUnknownType' },
      ],
    },
    awaitAnswer: { description: 'Waits while it calls the cloud', entry: 'awaitAnswer', on: { ok: 'readAnswer' } },
    setScaleFromZeroAnnotations: {
      description: 'Annotates the child with the size',
      entry: 'writeCapacity',
      on: { ok: 'explainCapacity' },
    },
    logUnknownType: { description: 'Logs the unknown type', entry: 'logUnknownType', always: 'explainCapacity' },
    explainCapacity: {
      description: 'Notes if an empty pool could not grow',
      entry: 'explainCapacity',
      always: '#patchNodePool',
    },
  },
} as const;

/** HyperShift, hypershift-operator/controllers/nodepool: nodepool_controller.go and capi.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...poolGuards,
    ...supplyGuards,
    ...rolloutGuards,
    ...repairGuards,
    ...capacityGuards,
    ...deletionGuards,
  }),
  actions: actionsOf({
    ...poolActions,
    ...supplyActions,
    ...rolloutActions,
    ...repairActions,
    ...capacityActions,
    ...deletionActions,
  }),
}).createMachine({
  id: 'nodepool',
  description: 'NodePool controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.reportError' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a pool or one of its children to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'delete' },
          { guard: 'clusterMissing', target: 'signalConditions.awaitCluster' },
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { target: 'signalConditions' },
        ],
      },
    },
    addFinalizer: {
      description: 'Adds its finalizer',
      entry: 'addFinalizer',
      on: { ok: 'signalConditions', failed: 'idle' },
    },
    signalConditions,
    reconcileDependencies,
    reconcileMachineDeployment,
    reconcileMachineHealthCheck,
    reconcileScaleFromZeroAnnotations,
    reportError: { description: 'Emits the error as an Event', entry: 'reportError', always: 'patchNodePool' },
    patchNodePool: {
      id: 'patchNodePool',
      description: 'Writes what it changed',
      initial: 'compare',
      on: { ok: 'idle', failed: 'idle' },
      states: {
        compare: {
          description: 'Compares the pool with what it read',
          always: [
            { guard: 'metadataChanged', target: 'patch' },
            { guard: 'statusChanged', target: 'patchStatus' },
            { target: '#idle' },
          ],
        },
        patch: {
          description: "Writes the pool's annotations and owner",
          entry: 'saveMetadata',
          on: { ok: [{ guard: 'statusChanged', target: 'patchStatus' }, { target: '#idle' }] },
        },
        patchStatus: { description: "Writes the pool's status", entry: 'saveStatus' },
      },
    },
    delete: {
      description: 'Removes what it made for a deleted pool',
      entry: 'listLeftovers',
      initial: 'nextLeftover',
      on: { failed: 'idle' },
      states: {
        nextLeftover: {
          description: 'Sees what is left',
          always: [
            { guard: 'hasLeftovers', target: 'deleteLeftover' },
            { guard: 'machinesRemain', target: 'ensureMachineDeletion' },
            { target: 'removeFinalizer' },
          ],
        },
        deleteLeftover: { description: 'Deletes one object', entry: 'deleteLeftover', on: { ok: 'nextLeftover' } },
        ensureMachineDeletion: { description: 'Waits for the Machines to go', entry: 'awaitMachines', always: '#idle' },
        removeFinalizer: { description: 'Removes its finalizer', entry: 'release', on: { ok: '#idle' } },
      },
    },
  },
});
