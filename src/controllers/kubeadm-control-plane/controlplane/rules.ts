import { listed, plural, type Ranked, type Rule, type Source } from '../../../engine/rule';
import { repo } from '../../cluster-api/common/changed';

function upstream(file: string, symbol: string, version: string = 'v1.12.11'): Pick<Rule, 'source' | 'evidence'> {
  const source: Source = { repo, version, file: `controlplane/kubeadm/internal/controllers/${file}`, symbol };
  return { source, evidence: 'read' };
}

type Plane = { plane: string };
type OneMachine = { machine: string };
type Because = { because: string[] };
type Counts = Plane & { machines: number; wanted: number; outdated: number };

const RECONCILE = upstream('controller.go', 'reconcile');
const HOOK = upstream('controller.go', 'reconcilePreTerminateHook');
const DELETION = upstream('controller.go', 'reconcileDelete');
const REMEDIATION = upstream('remediation.go', 'reconcileUnhealthyMachines');

function standing({ plane, machines, wanted, outdated }: Counts): string {
  const stale = outdated > 0 ? `, ${outdated} of them out of date,` : '';
  return `${plane} has ${plural(machines, 'Machine')}${stale} and wants ${wanted}`;
}

// Before it can act.

export const AWAITS_OWNER: Rule<Plane> = {
  id: 'capi-kubeadm-controlplane/awaits-owner',
  effect: 'waits',
  ...upstream('controller.go', 'Reconcile'),
  say: ({ plane }) => `No Cluster owns ${plane}, so it does nothing.`,
  release: ({ plane }) => `Create a Cluster in the same namespace whose controlPlaneRef names ${plane}.`,
};

export const MIXED_OWNERS: Rule<Plane & { machines: string[] }> = {
  id: 'capi-kubeadm-controlplane/mixed-owners',
  effect: 'waits',
  ...upstream('controller.go', 'initControlPlaneScope'),
  say: ({ plane, machines }) =>
    `Something other than ${plane} controls ${listed(machines, 'control-plane Machines')}, so it does nothing.`,
  release: () => 'Every control-plane Machine of the Cluster has to be its own.',
};

export const TEMPLATE_MISSING: Rule<Plane & { template: string }> = {
  id: 'capi-kubeadm-controlplane/template-missing',
  effect: 'waits',
  ...upstream('helpers.go', 'reconcileExternalReference'),
  say: ({ plane, template }) => `${plane} refers to ${template}, which does not exist, so it does nothing.`,
  release: ({ template }) => `Create ${template}.`,
};

export const AWAITS_INFRASTRUCTURE: Rule<Plane & Because & { cluster: string }> = {
  id: 'capi-kubeadm-controlplane/awaits-infrastructure',
  effect: 'waits',
  ...RECONCILE,
  say: ({ plane, cluster }) => `Cluster ${cluster} lacks its infrastructure or its endpoint, so ${plane} does nothing.`,
  release: () => 'The Cluster needs provisioned infrastructure, and a spec.controlPlaneEndpoint.',
};

export const KUBECONFIG_WRITTEN: Rule<{ secret: string }> = {
  id: 'capi-kubeadm-controlplane/kubeconfig-written',
  effect: 'reports',
  ...upstream('helpers.go', 'reconcileKubeconfig'),
  say: ({ secret }) => `It writes the cluster's kubeconfig to Secret ${secret}.`,
};

export const MACHINE_UPDATED: Rule<OneMachine> = {
  id: 'capi-kubeadm-controlplane/machine-updated',
  effect: 'reports',
  ...upstream('controller.go', 'syncMachines'),
  say: ({ machine }) => `It copies labels, annotations and timeouts to ${machine}, which needs no rollout.`,
};

export const HEALTH_REPORTED: Rule<OneMachine & { failing: number; upToDate: boolean }> = {
  id: 'capi-kubeadm-controlplane/health-reported',
  effect: 'reports',
  ...upstream('controller.go', 'reconcileControlPlaneAndMachinesConditions'),
  say: ({ machine, failing, upToDate }) =>
    `It finds ${machine} ${upToDate ? 'up to date' : 'out of date'}, and ${failing > 0 ? `${failing} of its health conditions not True` : 'healthy'}.`,
};

export const COUNTED: Rule<Plane & { machines: number; ready: number }> = {
  id: 'capi-kubeadm-controlplane/counted',
  effect: 'reports',
  ...upstream('status.go', 'updateStatus'),
  say: ({ plane, machines, ready }) => `It reports that ${plane} has ${plural(machines, 'Machine')}, ${ready} ready.`,
};

// etcd.

export const QUORUM_LOST: Rule<Plane & Because & { down: string[] }> = {
  id: 'capi-kubeadm-controlplane/quorum-lost',
  effect: 'waits',
  ...upstream('controller.go', 'reconcileControlPlaneAndMachinesConditions'),
  say: ({ plane, down }) =>
    `The etcd of ${plane} has no quorum without ${listed(down, 'members')}, so no member can be added or removed.`,
  release: () => 'Enough members have to come back. Otherwise, only a restore from a backup helps.',
};

export const STRAY_MEMBER_REMOVED: Rule<{ node: string }> = {
  id: 'capi-kubeadm-controlplane/stray-member-removed',
  effect: 'acts',
  ...upstream('controller.go', 'reconcileEtcdMembers'),
  say: ({ node }) => `The etcd member ${node} has no Machine any more, so it removes it.`,
};

export const AWAITS_DEPARTURE: Rule<Plane & OneMachine & Because> = {
  id: 'capi-kubeadm-controlplane/awaits-departure',
  effect: 'waits',
  ...HOOK,
  say: ({ plane, machine }) => `${plane} changes one Machine at a time, and ${machine} is still being deleted.`,
  release: ({ machine }) => `${machine} has to be drained, leave etcd and be gone.`,
};

export const AWAITS_OTHER_HOOKS: Rule<OneMachine & { hooks: string[] }> = {
  id: 'capi-kubeadm-controlplane/awaits-other-hooks',
  effect: 'waits',
  ...HOOK,
  say: ({ machine }) => `${machine} keeps its etcd member until its other pre-terminate hooks are done.`,
  release: ({ hooks }) => `Remove ${listed(hooks, 'hooks')}.`,
};

export const OTHERS_TOO_WEAK: Rule<OneMachine> = {
  id: 'capi-kubeadm-controlplane/others-too-weak',
  effect: 'waits',
  ...upstream('controller.go', 'reconcilePreTerminateHook', 'v1.13.4'),
  say: ({ machine }) => `It keeps its hook on ${machine}, since the other Machines could not carry the cluster alone.`,
  release: () => 'Most of the other etcd members have to be healthy voters, and one Machine must have healthy pods.',
};

export const LEADER_MOVED: Rule<OneMachine & { heir: string }> = {
  id: 'capi-kubeadm-controlplane/leader-moved',
  effect: 'acts',
  ...upstream('scale.go', 'scaleDownControlPlane'),
  say: ({ machine, heir }) => `${machine} leads etcd and is to go, so it moves the leadership to ${heir}.`,
};

export const HEIR_CANNOT_LEAD: Rule<OneMachine & Because & { heir: string }> = {
  id: 'capi-kubeadm-controlplane/heir-cannot-lead',
  effect: 'waits',
  ...HOOK,
  say: ({ machine, heir }) =>
    `${machine} leads etcd, and stays because ${heir}, which is to lead next, is not a healthy voter.`,
  release: ({ heir }) => `${heir} has to become one, or to be deleted.`,
};

export const REMOVAL_REFUSED: Rule<OneMachine & Because & { down: string[] }> = {
  id: 'capi-kubeadm-controlplane/removal-refused',
  effect: 'waits',
  ...HOOK,
  say: ({ machine, down }) =>
    `etcd refuses to remove the member of ${machine}: with ${listed(down, 'members')} down, the rest would have no quorum.`,
  release: () => 'A member that is down has to come back.',
};

export const MEMBER_REMOVED: Rule<OneMachine & { drained: boolean }> = {
  id: 'capi-kubeadm-controlplane/member-removed',
  effect: 'acts',
  ...HOOK,
  say: ({ machine, drained }) =>
    drained
      ? `${machine} is past its drain, so it removes its etcd member.`
      : `It removes the etcd member of ${machine} before it deletes the Machine, and so before the drain.`,
};

export const HOOK_LIFTED: Rule<OneMachine> = {
  id: 'capi-kubeadm-controlplane/hook-lifted',
  effect: 'acts',
  ...HOOK,
  say: ({ machine }) => `It has nothing more to do in etcd for ${machine}, so it lifts its pre-terminate hook.`,
};

// Remediation.

const REFUSALS = {
  retryPeriod: ['it replaced a Machine less than the retry period ago', 'That period has to pass.'],
  maxRetry: [
    'it is itself a recent replacement, and the retries are used up',
    'Raise maxRetry, delete the Machine by hand, or wait out the minimum healthy period.',
  ],
  last: ['it is the only Machine, and holds the only copy of the cluster', 'It has to recover by itself.'],
  provisioning: ['another Machine has no Node yet', 'That Machine has to get its Node, or to fail its health check.'],
  deleting: ['another Machine is being deleted', 'That Machine has to be gone.'],
  quorum: ['too few of the other Machines are healthy', 'Enough of the others have to recover.'],
} as const;

export type Refusal = keyof typeof REFUSALS;

export const REMEDIATION_HELD: Rule<OneMachine & { ground: Refusal }> = {
  id: 'capi-kubeadm-controlplane/remediation-held',
  effect: 'waits',
  ...REMEDIATION,
  say: ({ machine, ground }) => `${machine} failed its health check, but is not replaced: ${REFUSALS[ground][0]}.`,
  release: ({ ground }) => REFUSALS[ground][1],
};

export const AWAITS_REPLACEMENT: Rule<OneMachine & { earlier: string }> = {
  id: 'capi-kubeadm-controlplane/awaits-replacement',
  effect: 'waits',
  ...REMEDIATION,
  say: ({ machine, earlier }) =>
    `${machine} failed its health check, but the annotation remediation-in-progress says that ${earlier} has yet to be replaced.`,
  release: () => 'A Machine has to be created, or the annotation removed.',
};

export const REMEDIATION_WITHDRAWN: Rule<OneMachine> = {
  id: 'capi-kubeadm-controlplane/remediation-withdrawn',
  effect: 'reports',
  ...REMEDIATION,
  say: ({ machine }) => `${machine} passes its health check again, so it drops the request to replace it.`,
};

export const REMEDIATED: Rule<OneMachine> = {
  id: 'capi-kubeadm-controlplane/remediated',
  effect: 'acts',
  ...REMEDIATION,
  say: ({ machine }) => `${machine} failed its health check, so it deletes it. A replacement follows once it is gone.`,
};

// Scaling and rollouts.

export const STEADY: Rule<Counts & { steady: true }> = {
  id: 'capi-kubeadm-controlplane/steady',
  effect: 'waits',
  ...RECONCILE,
  say: (counts) => `${standing(counts)}, so there is none to add or remove.`,
  release: () => 'Change its replicas, version, kubeadm configuration or infrastructure template.',
};

export const AWAITS_ROLLOUT_TIME: Rule<Plane> = {
  id: 'capi-kubeadm-controlplane/awaits-rollout-time',
  effect: 'waits',
  ...RECONCILE,
  say: ({ plane }) => `${plane} is to roll out after a time that has not come.`,
  release: () => 'It starts at its first reconcile after that time, which can be ten minutes later.',
};

export const PREFLIGHT_FAILED: Rule<Counts & Because & { adding: boolean; starting: boolean; troubles: string[] }> = {
  id: 'capi-kubeadm-controlplane/preflight-failed',
  effect: 'waits',
  ...upstream('scale.go', 'preflightChecks'),
  say: (facts) =>
    `${standing(facts)}, but ${facts.adding ? 'adds' : 'deletes'} none while ${listed(facts.troubles, 'Machines are unhealthy')}.`,
  release: ({ starting }) =>
    starting
      ? 'That Machine has to get its Node and join etcd. If it never will, delete it.'
      : 'That Machine has to become healthy, or be deleted, by hand or through a MachineHealthCheck.',
};

export const PART_CREATED: Rule<OneMachine & { kind: string }> = {
  id: 'capi-kubeadm-controlplane/part-created',
  effect: 'reports',
  ...upstream('helpers.go', 'cloneConfigsAndGenerateMachine'),
  say: ({ machine, kind }) => `It creates the ${kind} for ${machine}.`,
};

export const MACHINE_CREATED: Rule<Counts & OneMachine & { domain?: string }> = {
  id: 'capi-kubeadm-controlplane/machine-created',
  effect: 'acts',
  ...upstream('scale.go', 'scaleUpControlPlane'),
  say: (facts) =>
    `${standing(facts)}, so it creates ${facts.machine}${facts.domain ? ` in ${facts.domain}` : ''}${facts.machines === 0 ? ', which starts the cluster' : ''}.`,
};

export const SURPLUS_DELETED: Rule<Counts & OneMachine & { ground: string; byChance: boolean; ranking: Ranked[] }> = {
  id: 'capi-kubeadm-controlplane/surplus-deleted',
  effect: 'acts',
  ...upstream('scale.go', 'selectMachineForInPlaceUpdateOrScaleDown'),
  say: (facts) =>
    `${standing(facts)}, so it deletes ${facts.machine}: of those that are ${facts.ground}, the oldest in ${facts.byChance ? 'one of the fullest failure domains, picked by chance' : 'the failure domain that is first to shrink'}.`,
};

// Deletion.

export const AWAITS_WORKERS: Rule<Plane & Because & { workers: number }> = {
  id: 'capi-kubeadm-controlplane/awaits-workers',
  effect: 'waits',
  ...DELETION,
  say: ({ plane, workers }) =>
    `${plane} is being deleted, but stays while its Cluster has ${plural(workers, 'worker')}.`,
  release: () => 'Delete the workers, or the Cluster.',
};

export const DELETED_WITH_PLANE: Rule<Plane & OneMachine> = {
  id: 'capi-kubeadm-controlplane/deleted-with-plane',
  effect: 'acts',
  ...DELETION,
  say: ({ plane, machine }) => `${plane} is being deleted, so it deletes ${machine}, with no regard for etcd.`,
};

export const AWAITS_MACHINES: Rule<Plane & { machines: number }> = {
  id: 'capi-kubeadm-controlplane/awaits-machines',
  effect: 'waits',
  ...DELETION,
  say: ({ plane, machines }) => `${plane} is being deleted, and stays while it has ${plural(machines, 'Machine')}.`,
  release: () => 'Its Machines have to be gone.',
};

export const RELEASED: Rule<Plane> = {
  id: 'capi-kubeadm-controlplane/released',
  effect: 'acts',
  ...DELETION,
  say: ({ plane }) => `${plane} has no Machine left, so it removes its finalizer.`,
};
