import type { Switch } from '../../versions/switch';
import { changed, repo } from './common/changed';

export const statusReplicasSource: Switch<'applyReply' | 'snapshot'> = changed(
  'statusReplicasSource',
  '1.11',
  '1f629e15d6',
  [
    'applyReply',
    "A MachineDeployment's replicas and updatedReplicas both come from the server's reply about the new set.",
  ],
  [
    'snapshot',
    "A MachineDeployment's replicas come from the cache, and its updatedReplicas from the server's reply, so they can disagree.",
  ],
);

export const rolloutPlanner: Switch<'stepwise' | 'planned'> = changed(
  'rolloutPlanner',
  '1.12',
  'a922ab8ba9',
  ['stepwise', 'A rollout scales one set after another, and fails if an old set reports more available than it wants.'],
  ['planned', 'A rollout plans every set first, allowing for scale-downs that are still under way.'],
);

export const rolloutAvailability: Switch<'nodeReady' | 'machineAvailable'> = changed(
  'rolloutAvailability',
  '1.11',
  '3fd012158c',
  ['nodeReady', 'A rollout counts a Machine as available while its Node is Ready, even if it is draining.'],
  ['machineAvailable', "A rollout goes by the Machine's Available condition, which deletion ends at once."],
);

export const keepsRevisionHistory: Switch<boolean> = changed<boolean>(
  'keepsRevisionHistory',
  '1.11',
  '52c532914e',
  [true, 'A finished rollout keeps revisionHistoryLimit empty old sets.'],
  [false, 'A finished rollout deletes every empty old set.'],
);

export const deploymentPhaseSource: Switch<'readyReplicas' | 'replicas'> = changed(
  'deploymentPhaseSource',
  '1.11',
  '1f629e15d6',
  ['readyReplicas', 'A MachineDeployment is Running once the wanted number of Machines is ready.'],
  ['replicas', 'A MachineDeployment is Running once the wanted number of Machines exists.'],
);

export const failureIsTerminal: Switch<boolean> = changed<boolean>(
  'failureIsTerminal',
  '1.11',
  '34237d9d1c',
  [true, 'A failure reason or message makes a Cluster API Machine Failed, and unhealthy.'],
  [false, 'A failure reason or message is reported, but decides nothing.'],
);

export const writesV1beta2Status: Switch<boolean> = changed<boolean>(
  'writesV1beta2Status',
  '1.9',
  '5d54746e01',
  [false, 'Cluster API objects have only the v1beta1 conditions and counters.'],
  [true, 'They also have the v1beta2 conditions and counters.'],
);

export const upToDateWriter: Switch<'machineset' | 'machine'> = changed(
  'upToDateWriter',
  '1.12',
  '043957bf98',
  ['machineset', "The MachineSet controller sets each Machine's UpToDate condition."],
  ['machine', 'The Machine controller sets the UpToDate condition.'],
);

export const deletingMachinesGetTimeouts: Switch<boolean> = changed<boolean>(
  'deletingMachinesGetTimeouts',
  '1.8',
  'da2b7c80ca',
  [false, 'A changed drain timeout does not reach a Machine that is already deleting.'],
  [true, 'A Machine that is already deleting still receives changed timeouts.'],
);

export const deletingMachinesCount: Switch<boolean> = changed<boolean>(
  'deletingMachinesCount',
  '0.4',
  'bec5e1260c',
  [false, 'A Machine stops counting once it is deleting, so its replacement starts at once.'],
  [true, 'A deleting Machine counts, and holds its place, until it is gone.'],
);

export const deletingRanksFirst: Switch<boolean> = {
  name: 'deletingRanksFirst',
  component: 'cluster-api',
  values: [
    {
      value: false,
      means:
        'Under Oldest and Newest, a deleting Machine ties with marked and unhealthy ones, so a second can be picked.',
    },
    { value: true, means: 'A deleting Machine outranks all others, so a scale-down by one deletes one.' },
  ],
  changes: [{ to: true, capi: '1.5', openshift: '4.16', commit: '7fc594df5c', repo }],
};

export const deletionPassesPause: Switch<boolean> = {
  name: 'deletionPassesPause',
  component: 'cluster-api',
  values: [
    { value: false, means: 'A deleting Machine is reconciled whenever it or its Node changes.' },
    {
      value: true,
      means: 'It is reconciled at most once a second, or every 20 seconds while it waits for pods or volumes.',
    },
  ],
  changes: [
    { to: true, capi: '1.9', commit: '809e2901b7', repo },
    // The pause moved behind the feature gate ReconcilerRateLimiting, which 1.12 has off.
    { to: false, capi: '1.12', commit: 'b81eae558f', repo },
    { to: true, capi: '1.13', commit: 'e378fde6b3', repo },
  ],
};

export const capiHonoursMapiDeleteAnnotation: Switch<boolean> = {
  name: 'capiHonoursMapiDeleteAnnotation',
  component: 'cluster-api',
  values: [
    { value: false, means: 'A Cluster API MachineSet reads only cluster.x-k8s.io/delete-machine.' },
    { value: true, means: 'It also reads machine.openshift.io/delete-machine.' },
  ],
  changes: [],
};

export const outdatedNodesAreTainted: Switch<boolean> = changed<boolean>(
  'outdatedNodesAreTainted',
  '1.7',
  '15615f64b8',
  [false, 'Pods land on the Nodes of an old MachineSet as on any other.'],
  [true, 'Those Nodes get a PreferNoSchedule taint, node.cluster.x-k8s.io/outdated-revision.'],
);

export const ownersHaveFinalizers: Switch<boolean> = changed<boolean>(
  'ownersHaveFinalizers',
  '1.9',
  'd495b4efe5',
  [
    false,
    'A deleted MachineDeployment or MachineSet vanishes at once, and the garbage collector deletes what it owned.',
  ],
  [true, 'It stays, under a finalizer, until what it owns is gone.'],
);

export const missingTemplateStopsAll: Switch<boolean> = changed<boolean>(
  'missingTemplateStopsAll',
  '1.9',
  '24b2644579',
  [true, 'A MachineDeployment or MachineSet whose template is missing neither scales down nor remediates.'],
  [false, 'It only creates nothing.'],
);

export const remediationIsMarkedFirst: Switch<boolean> = changed<boolean>(
  'remediationIsMarkedFirst',
  '1.9',
  'fe0aa63fc9',
  [false, 'A MachineSet deletes a Machine that was handed over, even if it has recovered, and then marks it.'],
  [true, 'It says on each Machine what it will do, and spares one that has recovered.'],
);

export const drainWatchesPodsStop: Switch<boolean> = changed<boolean>(
  'drainWatchesPodsStop',
  '1.9',
  '3232abcf39',
  [true, 'For its first 20 seconds, a drain looks every second whether the evicted pods have stopped.'],
  [false, 'A drain looks every 20 seconds.'],
);

export const unreachableNodeHoldsVolumes: Switch<boolean> = {
  name: 'unreachableNodeHoldsVolumes',
  component: 'cluster-api',
  values: [
    { value: true, means: 'A deleting Machine waits for the volumes of an unreachable Node to detach.' },
    { value: false, means: 'It does not wait for those.' },
  ],
  changes: [{ to: false, repo, commit: 'b30fcd1b18', capi: '1.7', openshift: '4.18' }],
};

export const strictWebhooks: Switch<boolean> = changed<boolean>(
  'strictWebhooks',
  '1.11',
  '12e6357822',
  [
    false,
    "The webhooks accept a maxSurge and maxUnavailable of 0, and a template with another cluster's name or no bootstrap.",
  ],
  [true, 'They refuse all three.'],
);

export const healthCheckNeedsConditions: Switch<boolean> = changed<boolean>(
  'healthCheckNeedsConditions',
  '1.8',
  'b7b53ca55c',
  [true, 'A MachineHealthCheck must list an unhealthy condition.'],
  [false, 'It may list none.'],
);

export const awaitsOwnWrites: Switch<boolean> = changed<boolean>(
  'awaitsOwnWrites',
  '1.14',
  '4326f2e041',
  [false, 'A MachineDeployment or MachineSet may be reconciled from a cache that lacks its last change.'],
  [true, 'It is not reconciled until the cache shows that change.'],
);

export const oldSetsRemediate: Switch<boolean> = {
  name: 'oldSetsRemediate',
  component: 'cluster-api',
  values: [
    { value: true, means: 'Every MachineSet replaces its unhealthy Machines.' },
    { value: false, means: 'An old set of a MachineDeployment leaves them to the rollout.' },
  ],
  changes: [{ to: false, repo, commit: 'fba0337063', capi: '1.7', openshift: '4.18' }],
};

export const drainRules: Switch<'none' | 'skipAndOrder' | 'waitCompleted'> = {
  name: 'drainRules',
  component: 'cluster-api',
  values: [
    { value: 'none', means: 'A drain evicts every pod but those of DaemonSets and static pods, all at once.' },
    {
      value: 'skipAndOrder',
      means:
        'The label cluster.x-k8s.io/drain or a MachineDrainRule can skip a pod, and a rule can give it an order, but neither can have the drain wait for it.',
    },
    { value: 'waitCompleted', means: 'Either can also have the drain wait for a pod, and never evict it.' },
  ],
  changes: [
    { to: 'skipAndOrder', repo, commit: 'f9cd33fa58', capi: '1.9' },
    { to: 'waitCompleted', repo, commit: '9c05c5d266', capi: '1.9' },
  ],
};

export const reconcilesAreRateLimited: Switch<boolean> = changed<boolean>(
  'reconcilesAreRateLimited',
  '1.13',
  'e378fde6b3',
  [false, 'A Cluster API object is reconciled as often as it is woken.'],
  [true, 'It is reconciled at most once a second (ReconcilerRateLimiting).'],
);

export const healthChecksAreSlowed: Switch<boolean> = changed<boolean>(
  'healthChecksAreSlowed',
  '1.12',
  '5cea86ec6b',
  [false, 'A MachineHealthCheck has the same limit on how often it is reconciled as any other kind.'],
  [true, 'Where that limit is on, a MachineHealthCheck is reconciled at most once in 15 seconds.'],
);

export const awsFillsTemplates: Switch<boolean> = {
  name: 'awsFillsTemplates',
  component: 'cluster-api',
  values: [
    { value: false, means: "Nothing writes an AWSMachineTemplate's status." },
    { value: true, means: "The AWS provider writes the instance type's CPU, memory and architecture there." },
  ],
  changes: [{ to: true, repo: 'openshift/cluster-api-provider-aws', commit: '9ea47d051', openshift: '4.21' }],
};

export const azureFillsTemplates: Switch<boolean> = {
  name: 'azureFillsTemplates',
  component: 'cluster-api',
  values: [
    { value: false, means: "Nothing writes an AzureMachineTemplate's status." },
    { value: true, means: "The Azure provider writes the VM size's CPU, memory and architecture there." },
  ],
  changes: [{ to: true, repo: 'openshift/cluster-api-provider-azure', commit: '771f6b3e1', openshift: '4.21' }],
};

export const hostedTemplatesHaveStatus: Switch<boolean> = {
  name: 'hostedTemplatesHaveStatus',
  component: 'hypershift',
  values: [
    {
      value: false,
      means: "HyperShift's machine template CRDs lack the status subresource, so no provider can fill it.",
    },
    { value: true, means: "They have it, so the provider can tell the autoscaler a NodePool's size." },
  ],
  changes: [{ to: true, repo: 'openshift/hypershift', commit: '33db397000', openshift: '4.23' }],
};

export const ignoresVolumesOfSkippedPods: Switch<boolean> = changed<boolean>(
  'ignoresVolumesOfSkippedPods',
  '1.9',
  '508beae03e',
  [false, 'A deleting Machine waits for every volume to detach, even that of a DaemonSet pod, which never does.'],
  [true, 'It does not wait for the volumes of the pods that its drain leaves on the Node.'],
);

export const upToDateAcceptsSameSecond: Switch<boolean> = changed<boolean>(
  'upToDateAcceptsSameSecond',
  { capi: '1.12', openshift: '4.22' },
  'a829a5592d',
  [false, 'The Machines of a set that was made in the very second of rolloutAfter are never up to date.'],
  [true, 'They are up to date.'],
);

export const finalizerComesFirst: Switch<boolean> = changed<boolean>(
  'finalizerComesFirst',
  '1.9',
  '718382655b',
  [false, 'An object that is paused, or whose Cluster is missing, gets no finalizer, so a deletion cleans nothing up.'],
  [true, 'It gets its finalizer before either is looked at.'],
);

export const finalizerAwaitsCluster: Switch<boolean> = changed<boolean>(
  'finalizerAwaitsCluster',
  { capi: '1.13', openshift: '4.23' },
  '1e5e3ee5e7',
  [false, 'A Machine, set or deployment gets its finalizer though its Cluster is missing, and then cannot be deleted.'],
  [true, 'It gets the finalizer only once its Cluster exists.'],
);
