import type { Switch } from '../../../versions/switch';

const upstream = 'kubernetes/autoscaler';
const fork = 'openshift/kubernetes-autoscaler';

export const providerReportsStatus: Switch<boolean> = {
  name: 'providerReportsStatus',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Instances have no status, so a Failed Machine looks like one that is slow to start.' },
    {
      value: true,
      means:
        "Instances have a status, so a Failed Machine is a create error, whose removal is asked for at once and refused below the group's minimum.",
    },
  ],
  changes: [{ to: true, repo: upstream, commit: '005a42b9a', openshift: '4.16', autoscaler: '1.33' }],
};

export const tracksPendingMachines: Switch<boolean> = {
  name: 'tracksPendingMachines',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A Machine with no provider ID is no instance at all, and counts as on its way for ever.' },
    { value: true, means: 'A Machine with no provider ID is listed under a made-up ID, so it can time out.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '5713408a4c', autoscaler: '1.27' }],
};

export const shrinkCountsOnlyNodes: Switch<boolean> = {
  name: 'shrinkCountsOnlyNodes',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Lowering a target is refused while as many Machines exist, even failed or pending ones.' },
    { value: true, means: 'Lowering a target is refused only if Machines with a Node would have to go.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '003e6cd67c', openshift: '4.16', autoscaler: '1.33' }],
};

export const rolloutBlocksScaleDown: Switch<boolean> = {
  name: 'rolloutBlocksScaleDown',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Nodes of a MachineDeployment may be scaled down during its rollout.' },
    { value: true, means: 'No Node of a MachineDeployment is scaled down during its rollout.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'a55d734c3f', openshift: '4.19', autoscaler: '1.35' }],
};

export const capacityKeys: Switch<'legacy' | 'both' | 'upstream'> = {
  name: 'capacityKeys',
  component: 'autoscaler',
  values: [
    { value: 'legacy', means: 'The size of an empty group is read from the machine.openshift.io annotations.' },
    {
      value: 'both',
      means:
        'The size of an empty group is read from the capacity.cluster-autoscaler.kubernetes.io annotations, then from the machine.openshift.io ones.',
    },
    {
      value: 'upstream',
      means:
        'The clusterapi provider reads only the capacity.cluster-autoscaler.kubernetes.io annotations; the openshift provider reads both.',
    },
  ],
  changes: [
    { to: 'both', repo: fork, commit: 'd1fdf4c97', openshift: '4.19' },
    { to: 'upstream', repo: fork, commit: '5a02d269c', openshift: '4.23' },
  ],
};

export const failedMachineField: Switch<'errorMessage' | 'failureMessage'> = {
  name: 'failedMachineField',
  component: 'autoscaler',
  values: [
    {
      value: 'errorMessage',
      means: 'A Machine has failed if it has status.errorMessage, which no Cluster API Machine has.',
    },
    {
      value: 'failureMessage',
      means: "The clusterapi provider reads Cluster API's failureMessage; the openshift provider reads errorMessage.",
    },
  ],
  changes: [{ to: 'failureMessage', repo: fork, commit: '5a02d269c', openshift: '4.23' }],
};

export const failedMachineNeedsPhase: Switch<boolean> = {
  name: 'failedMachineNeedsPhase',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A failureMessage alone makes a Cluster API Machine failed.' },
    { value: true, means: 'The Machine must also be in phase Failed.' },
  ],
  changes: [{ to: true, repo: fork, commit: '81abee080', autoscaler: '1.37', openshift: '4.23' }],
};

export const skipsPausedGroups: Switch<boolean> = {
  name: 'skipsPausedGroups',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A paused MachineSet or MachineDeployment is scaled like any other.' },
    { value: true, means: 'One annotated cluster.x-k8s.io/paused is no node group.' },
  ],
  changes: [{ to: true, repo: fork, commit: 'feb2c300b', openshift: '4.16' }],
};

export const fixedSizeIsGroup: Switch<boolean> = {
  name: 'fixedSizeIsGroup',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A set whose minimum equals its maximum is no node group.' },
    { value: true, means: 'A set whose minimum equals its maximum is a node group.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '30ebf5c7a', autoscaler: '1.30' }],
};

export const perGroupOptions: Switch<boolean> = {
  name: 'perGroupOptions',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The provider has no per-group options.' },
    { value: true, means: 'autoscaling-options annotations override timers and thresholds for one group.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '824c10885', autoscaler: '1.31' }],
};

export const providerKnowsDeletedNodes: Switch<boolean> = {
  name: 'providerKnowsDeletedNodes',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A Node counts as deleted once it has the ToBeDeleted taint.' },
    { value: true, means: 'A tainted Node counts as deleted only when its Machine is gone.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '8c7fe0fc1', autoscaler: '1.31' }],
};

export const templateGivesArchitecture: Switch<boolean> = {
  name: 'templateGivesArchitecture',
  component: 'autoscaler',
  values: [
    { value: false, means: "An infrastructure template's status.nodeInfo is ignored." },
    { value: true, means: "An infrastructure template's status.nodeInfo labels the Node imagined for an empty group." },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f7f44c3b5', autoscaler: '1.35' }],
};

export const providerFollowsAuthority: Switch<boolean> = {
  name: 'providerFollowsAuthority',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A Machine API set that has moved to Cluster API is still scaled, and the sync undoes that.',
    },
    { value: true, means: 'The openshift provider leaves such a set, and takes its Cluster API mirror instead.' },
  ],
  changes: [{ to: true, repo: fork, commit: '5a02d269c', openshift: '4.23' }],
};

export const machineApiTaints: Switch<'dropped' | 'needValue' | 'read'> = {
  name: 'machineApiTaints',
  component: 'autoscaler',
  values: [
    { value: 'dropped', means: "The taints in a Machine API set's template are left off the Node imagined for it." },
    {
      value: 'needValue',
      means:
        "A Machine API set's taints are put on the Node imagined for it, and one with no value makes the autoscaler panic.",
    },
    { value: 'read', means: 'They are put on it, with or without a value.' },
  ],
  changes: [
    { to: 'needValue', repo: fork, commit: '7c44f91a0', openshift: '4.14' },
    { to: 'read', repo: fork, commit: '0a9d00d32', openshift: '4.14' },
  ],
};

export const annotationsDescribeNode: Switch<boolean> = {
  name: 'annotationsDescribeNode',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'The labels and taints annotations under capacity.cluster-autoscaler.kubernetes.io are ignored.',
    },
    { value: true, means: 'They label and taint the Node imagined for an empty group.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'e63244a136', autoscaler: '1.27' }],
};

export const annotationGivesDisk: Switch<boolean> = {
  name: 'annotationGivesDisk',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The ephemeral-disk annotation is ignored.' },
    { value: true, means: 'It gives the ephemeral storage of the Node imagined for an empty group.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'e8c5ad5426', autoscaler: '1.27' }],
};

export const declaredLabelsWin: Switch<boolean> = {
  name: 'declaredLabelsWin',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'The Node imagined for an empty group has the default architecture and system, whatever its labels say.',
    },
    { value: true, means: "A group's own labels override those defaults." },
  ],
  changes: [{ to: true, repo: upstream, commit: '398ffaf82f', openshift: '4.14', autoscaler: '1.28' }],
};

export const defaultArchIsSettable: Switch<boolean> = {
  name: 'defaultArchIsSettable',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The default architecture of an imagined Node is amd64.' },
    { value: true, means: 'CAPI_SCALE_ZERO_DEFAULT_ARCH sets it.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '54d3a4c714', openshift: '4.14', autoscaler: '1.29' }],
};

export const followsApiGroupReferences: Switch<boolean> = {
  name: 'followsApiGroupReferences',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A v1beta2 reference has no apiVersion, so the infrastructure template and its capacity are not found.',
    },
    { value: true, means: 'The template is found by its apiGroup.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f4c2fdebeb', openshift: '4.20', autoscaler: '1.30' }],
};

export const writesZeroReplicas: Switch<boolean> = {
  name: 'writesZeroReplicas',
  component: 'autoscaler',
  values: [
    { value: true, means: 'A group can be scaled to 0.' },
    { value: false, means: 'The patch that scales a group leaves out a count of 0, and so changes nothing.' },
  ],
  changes: [
    { to: false, repo: upstream, commit: 'ecb572a945', autoscaler: '1.33' },
    { to: true, repo: upstream, commit: 'c3257e9d0b', autoscaler: '1.33' },
  ],
};

export const resizeCountsMachines: Switch<boolean> = {
  name: 'resizeCountsMachines',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A resize starts from the replicas.' },
    {
      value: true,
      means: 'The resize of a Machine API set starts from the number of its Machines, even those being deleted.',
    },
  ],
  changes: [
    { to: true, repo: fork, commit: '2b983dece', openshift: '4.16' },
    { to: false, repo: fork, commit: '589488a56', openshift: '4.16' },
  ],
};

export const resizeIsPatch: Switch<boolean> = {
  name: 'resizeIsPatch',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A resize is an update, which fails if the group was written since it was read.' },
    { value: true, means: 'It is a patch, with no version check.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'ecb572a945', autoscaler: '1.33' }],
};

export const groupSetsStartupTime: Switch<boolean> = {
  name: 'groupSetsStartupTime',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The annotation autoscaling-options-maxnodestartuptime is ignored.' },
    { value: true, means: "It sets how long a group's Nodes count as starting." },
  ],
  changes: [{ to: true, repo: upstream, commit: 'bdb5d95665', autoscaler: '1.35' }],
};
