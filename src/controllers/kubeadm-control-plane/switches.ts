import type { Switch } from '../../versions/switch';
import { changed, repo } from '../cluster-api/common/changed';

export const memberLeavesAfterDrain: Switch<boolean> = changed<boolean>(
  'memberLeavesAfterDrain',
  '1.8',
  '518fce7f3f',
  [false, "A KubeadmControlPlane removes a Machine's etcd member, and then deletes the Machine."],
  [true, 'It removes the member in a pre-terminate hook, once the Node is drained.'],
);

export const rolloutTakesBrokenMachineFirst: Switch<boolean> = changed<boolean>(
  'rolloutTakesBrokenMachineFirst',
  '1.6',
  'c88e464bcc',
  [false, "A KubeadmControlPlane's rollout picks among its outdated Machines by failure domain and age alone."],
  [true, 'It first picks one whose control-plane pods or etcd member are unhealthy.'],
);

export const staleRemediationIsDropped: Switch<boolean> = changed<boolean>(
  'staleRemediationIsDropped',
  '1.8',
  '280b7b53d2',
  [false, 'A remediation-in-progress annotation that a crash left behind stops all remediation of a control plane.'],
  [true, 'It is dropped if some Machine is newer than it.'],
);

export const remediationAwaitsProvisioning: Switch<boolean> = changed<boolean>(
  'remediationAwaitsProvisioning',
  '1.7',
  '34c09b4ace',
  [false, 'A KubeadmControlPlane remediates its oldest unhealthy Machine, even while another has no Node yet.'],
  [true, 'It waits for a healthy Machine that has no Node, and takes an unhealthy one that has none first.'],
);

export const remediationRanksByHealth: Switch<boolean> = changed<boolean>(
  'remediationRanksByHealth',
  '1.9',
  '2d86cc0cff',
  [false, 'Of several unhealthy control-plane Machines with Nodes, the oldest is remediated first.'],
  [true, 'One whose etcd member or control-plane pods are unhealthy goes before an older one.'],
);

export const requestedControlPlaneRemediationIsFirst: Switch<boolean> = changed<boolean>(
  'requestedControlPlaneRemediationIsFirst',
  '1.10',
  'a090145ebd',
  [false, 'A control-plane Machine with the remediate-machine annotation waits its turn.'],
  [true, 'It is remediated before any other.'],
);

export const remediatesSeveralFailures: Switch<boolean> = changed<boolean>(
  'remediatesSeveralFailures',
  '1.13',
  '3a1488124c',
  [false, 'A remediated control-plane Machine is replaced only while all the others are healthy.'],
  [
    true,
    'It is replaced if etcd keeps its quorum. No member leaves unless it does, and another Machine has healthy pods.',
  ],
);

export const etcdHealthComesFromOneMember: Switch<boolean> = changed<boolean>(
  'etcdHealthComesFromOneMember',
  '1.10',
  '78c4806595',
  [false, 'A KubeadmControlPlane calls each etcd member, so one that is down has EtcdMemberHealthy Unknown.'],
  [true, 'It asks one member for the list and the alarms, so one that is down still reads True.'],
);

export const leadershipSeeksHealthyMember: Switch<boolean> = changed<boolean>(
  'leadershipSeeksHealthyMember',
  '1.14',
  'eda246c97b',
  [false, "etcd's leadership is offered only to the newest Machine, and the leader stays while that one is down."],
  [true, 'It is offered to each of the other Machines in turn.'],
);

export const spreadCountsOutdatedMachines: Switch<boolean> = changed<boolean>(
  'spreadCountsOutdatedMachines',
  '1.9',
  '963fbffa37',
  [false, 'A new control-plane Machine goes to any failure domain with the fewest up-to-date Machines.'],
  [true, 'Of those, it goes to one with the fewest Machines in all.'],
);

export const controlPlaneVersionCountsAll: Switch<boolean> = changed<boolean>(
  'controlPlaneVersionCountsAll',
  { capi: '1.8', openshift: '4.19' },
  '3db18fb824',
  [false, "A KubeadmControlPlane's status.version is the lowest of the Machines whose API server is healthy."],
  [true, 'It is the lowest of all its Machines, deleting ones too.'],
);

export const dnsChangeRollsOut: Switch<boolean> = changed<boolean>(
  'dnsChangeRollsOut',
  { capi: '1.5', openshift: '4.16' },
  'd48b35b55d',
  [true, "A change to a KubeadmControlPlane's clusterConfiguration.dns replaces its Machines."],
  [false, 'It replaces none.'],
);

export const healthCheckTimeoutRollsOut: Switch<boolean> = changed<boolean>(
  'healthCheckTimeoutRollsOut',
  { capi: '1.11', openshift: '4.22' },
  'afff7e23c6',
  [true, "A change to kubeadm's timeout for the control plane's components replaces the control-plane Machines."],
  [false, 'It replaces none.'],
);

export const droppedJoinConfigurationRollsOut: Switch<boolean> = changed<boolean>(
  'droppedJoinConfigurationRollsOut',
  '1.11',
  '3adb25101d',
  [false, "Machines that joined count as up to date when a control plane's whole joinConfiguration is removed."],
  [true, 'They are replaced.'],
);

export const droppedJoinEndpointRollsOut: Switch<boolean> = changed<boolean>(
  'droppedJoinEndpointRollsOut',
  '1.12',
  '231500ef4d',
  [false, "Machines that joined count as up to date when a control plane's joinConfiguration.controlPlane is removed."],
  [true, 'They are replaced.'],
);

export const deletingControlPlaneMachinesGetTimeouts: Switch<boolean> = changed<boolean>(
  'deletingControlPlaneMachinesGetTimeouts',
  '1.9',
  'f0d197a10b',
  [false, 'A changed drain timeout does not reach a control-plane Machine that is already deleting.'],
  [true, 'It does.'],
);

export const controlPlaneDeletionNeedsTemplate: Switch<boolean> = {
  name: 'controlPlaneDeletionNeedsTemplate',
  component: 'cluster-api',
  values: [
    { value: false, means: 'A KubeadmControlPlane can be deleted when its infrastructure template is gone.' },
    { value: true, means: 'A KubeadmControlPlane whose infrastructure template is gone never deletes its Machines.' },
  ],
  changes: [
    { to: true, repo, commit: '37dc14bcc7', capi: '1.12' },
    { to: false, repo, commit: '0f19a1e4da', capi: '1.12' },
  ],
};

export const deletionLiftsEveryHook: Switch<boolean> = changed<boolean>(
  'deletionLiftsEveryHook',
  '1.8',
  '4c83455844',
  [false, 'A deleted KubeadmControlPlane leaves its pre-terminate hook on a Machine that was already deleting.'],
  [true, 'It lifts the hook from every Machine.'],
);
