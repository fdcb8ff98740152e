import type { Change, Position, Switch } from '../../versions/switch';

/** `old` is the behaviour before Cluster API `capi`, whose `commit` brought `current`. */
function changed<P extends Position>(
  name: string,
  capi: string,
  commit: string,
  old: [P, string],
  current: [P, string],
): Switch<P> {
  const change: Change<P> = { to: current[0], capi, commit, repo: 'kubernetes-sigs/cluster-api' };
  const positions: Switch<P>['positions'] = [
    { value: old[0], means: old[1] },
    { value: current[0], means: current[1] },
  ];
  return { name, component: 'cluster-api', positions, changes: [change] };
}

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
    "Its replicas come from the cache, and its updatedReplicas from the server's reply, so they can disagree.",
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
  positions: [
    {
      value: false,
      means:
        'Under Oldest and Newest, a deleting Machine ties with marked and unhealthy ones, so a second can be picked.',
    },
    { value: true, means: 'A deleting Machine outranks all others, so a scale-down by one deletes one.' },
  ],
  changes: [{ to: true, capi: '1.5', openshift: '4.16', commit: '7fc594df5c', repo: 'kubernetes-sigs/cluster-api' }],
};

export const deletionPassesPause: Switch<boolean> = {
  name: 'deletionPassesPause',
  component: 'cluster-api',
  positions: [
    { value: false, means: 'A deleting Machine is reconciled whenever it or its Node changes.' },
    {
      value: true,
      means: 'It is reconciled at most once a second, or every 20 seconds while it waits for pods or volumes.',
    },
  ],
  changes: [
    { to: true, capi: '1.9', commit: '809e2901b7', repo: 'kubernetes-sigs/cluster-api' },
    // The pause moved behind the feature gate ReconcilerRateLimiting, which 1.12 has off.
    { to: false, capi: '1.12', commit: 'b81eae558f', repo: 'kubernetes-sigs/cluster-api' },
  ],
};

export const capiHonoursMapiDeleteAnnotation: Switch<boolean> = {
  name: 'capiHonoursMapiDeleteAnnotation',
  component: 'cluster-api',
  positions: [
    { value: false, means: 'A Cluster API MachineSet reads only cluster.x-k8s.io/delete-machine.' },
    { value: true, means: 'It also reads machine.openshift.io/delete-machine.' },
  ],
  changes: [],
};
