import { plural, type Ranked, type Rule } from '../../../engine/rule';
import { upstream } from '../common/source';

const FILE = 'machineset/machineset_controller.go';

interface Counts {
  set: string;
  machines: number;
  wanted: number;
}

function counts({ set, machines, wanted }: Counts): string {
  return `${set} has ${plural(machines, 'machine')} and wants ${wanted}`;
}

export const INFRA_CLONED: Rule<{ machine: string; template: string }> = {
  id: 'capi-machineset/infra-cloned',
  effect: 'reports',
  source: upstream(FILE, 'syncReplicas'),
  evidence: 'read',
  say: ({ machine, template }) => `It copies the template ${template} into a cloud request for ${machine}.`,
};

export const BOOTSTRAP_CLONED: Rule<{ machine: string; template: string }> = {
  id: 'capi-machineset/bootstrap-cloned',
  effect: 'reports',
  source: upstream(FILE, 'syncReplicas'),
  evidence: 'read',
  say: ({ machine, template }) => `It copies the template ${template} into the bootstrap config of ${machine}.`,
};

export const MACHINE_CREATED: Rule<Counts & { machine: string }> = {
  id: 'capi-machineset/machine-created',
  effect: 'acts',
  source: upstream(FILE, 'syncReplicas'),
  evidence: 'ran',
  say: (facts) => `${counts(facts)}, so it creates ${facts.machine}.`,
};

export const CREATION_DISABLED: Rule<Counts> = {
  id: 'capi-machineset/creation-disabled',
  effect: 'waits',
  source: upstream(FILE, 'syncReplicas'),
  evidence: 'read',
  say: (facts) => `${counts(facts)}, but creates none: it is an old set of an OnDelete rollout.`,
  release: () => 'The new set creates the replacement.',
};

export interface SurplusFacts extends Counts {
  machine: string;
  order: string;
  ground: 'deleting' | 'marked' | 'unhealthy' | 'order';
  ranking: Ranked[];
  /** Machines that stay although they carry a delete annotation that this controller does not read. */
  ignoredMarks: { machine: string; annotation: string }[];
}

function because({ ground, order }: SurplusFacts): string {
  if (ground === 'marked') return 'which is marked for deletion';
  if (ground === 'unhealthy') return 'which is unhealthy or has no Node';
  return order === 'Random'
    ? 'the first by name (delete policy Random)'
    : `the ${order.toLowerCase()} (delete policy ${order})`;
}

export const SURPLUS_DELETED: Rule<SurplusFacts> = {
  id: 'capi-machineset/surplus-deleted',
  effect: 'acts',
  source: upstream('machineset/machineset_deletion_order.go', 'getMachinesToDeletePrioritized'),
  evidence: 'ran',
  say(facts): string {
    const [ignored] = facts.ignoredMarks;
    const spared = ignored
      ? `; ${ignored.machine} carries ${ignored.annotation}, a Machine API key that Cluster API never reads`
      : '';
    return `${counts(facts)}, so it deletes ${facts.machine}, ${because(facts)}${spared}.`;
  },
};

export const AWAITS_DELETIONS: Rule<Counts & { deleting: number }> = {
  id: 'capi-machineset/awaits-deletions',
  effect: 'waits',
  source: upstream(FILE, 'syncReplicas'),
  evidence: 'read',
  say: (facts) => `${counts(facts)}; that counts ${facts.deleting} still deleting, so it waits.`,
  release: () => 'A deleting machine counts until it is gone.',
};

export const STEADY: Rule<Counts> = {
  id: 'capi-machineset/steady',
  effect: 'reports',
  source: upstream(FILE, 'syncReplicas'),
  evidence: 'read',
  say: (facts) => `${counts(facts)}, so there is nothing to create or delete.`,
  release: () => 'A change of spec.replicas, or a machine that goes.',
};

export const REMEDIATED: Rule<{ machine: string }> = {
  id: 'capi-machineset/remediated',
  effect: 'acts',
  source: upstream(FILE, 'reconcileUnhealthyMachines'),
  evidence: 'read',
  say: ({ machine }) => `A health check has asked for ${machine} to be replaced, so it deletes it.`,
};

export const REMEDIATION_HELD: Rule<{ set: string; machine: string; oldSet: boolean }> = {
  id: 'capi-machineset/remediation-held',
  effect: 'waits',
  source: upstream(FILE, 'reconcileUnhealthyMachines'),
  evidence: 'read',
  say: ({ set, machine, oldSet }) =>
    `${set} leaves the unhealthy ${machine} for now: ${oldSet ? 'an old set of a deployment does not remediate' : 'maxInFlight allows no more at once'}.`,
  release: ({ oldSet }) => (oldSet ? 'The rollout removes it.' : 'A remediated machine has to be gone first.'),
};

export const REMEDIATION_ANNOUNCED: Rule<{ machine: string }> = {
  id: 'capi-machineset/remediation-announced',
  effect: 'reports',
  source: upstream(FILE, 'patchMachineConditions'),
  evidence: 'read',
  say: ({ machine }) => `It notes on ${machine} that it is being replaced.`,
};

export const REMEDIATION_WITHDRAWN: Rule<{ machine: string }> = {
  id: 'capi-machineset/remediation-withdrawn',
  effect: 'acts',
  source: upstream(FILE, 'reconcileUnhealthyMachines'),
  evidence: 'read',
  say: ({ machine }) => `${machine} has recovered before its turn came, so it stays.`,
};

export const INFRA_MISSING: Rule<{ set: string; machine: string; infra: string }> = {
  id: 'capi-machineset/infra-missing',
  effect: 'waits',
  source: upstream(FILE, 'syncMachines'),
  evidence: 'read',
  say: ({ set, machine, infra }) =>
    `${set} neither scales nor counts its Machines, since ${infra} of Machine ${machine} is gone.`,
  release: ({ machine }) => `Delete Machine ${machine}.`,
};

export const MACHINE_UPDATED: Rule<{ machine: string }> = {
  id: 'capi-machineset/machine-updated',
  effect: 'reports',
  source: upstream(FILE, 'syncMachines'),
  evidence: 'read',
  say: ({ machine }) => `It copies labels, annotations and timeouts to ${machine}; these need no new machine.`,
};

export const UP_TO_DATE_SET: Rule<{ machine: string; upToDate: boolean }> = {
  id: 'capi-machineset/up-to-date-set',
  effect: 'reports',
  source: upstream(FILE, 'newMachineUpToDateCondition'),
  evidence: 'read',
  say: ({ machine, upToDate }) => `It marks ${machine} as ${upToDate ? 'up to date' : 'outdated'}.`,
};

export const DELETED_WITH_SET: Rule<{ set: string; machine: string }> = {
  id: 'capi-machineset/deleted-with-set',
  effect: 'acts',
  source: upstream(FILE, 'reconcileDelete'),
  evidence: 'read',
  say: ({ set, machine }) => `${set} is being deleted, so it deletes ${machine}.`,
};

export const AWAITS_EMPTY: Rule<{ set: string; machines: number }> = {
  id: 'capi-machineset/awaits-empty',
  effect: 'waits',
  source: upstream(FILE, 'reconcileDelete'),
  evidence: 'read',
  say: ({ set, machines }) => `${set} is being deleted, and stays while it has ${plural(machines, 'machine')}.`,
  release: () => 'It goes with its last machine.',
};

export const SET_RELEASED: Rule<{ set: string }> = {
  id: 'capi-machineset/released',
  effect: 'acts',
  source: upstream(FILE, 'reconcileDelete'),
  evidence: 'read',
  say: ({ set }) => `${set} has no machine left, so it removes its finalizer.`,
};

export const COUNTED: Rule<{ set: string; replicas: number; ready: number; available: number }> = {
  id: 'capi-machineset/counted',
  effect: 'reports',
  source: upstream('machineset/machineset_controller_status.go', 'setReplicas'),
  evidence: 'ran',
  say: ({ set, replicas, ready, available }) =>
    `It reports that ${set} has ${plural(replicas, 'machine')}: ${ready} ready, ${available} available.`,
};

export const PREFLIGHT_FAILED: Rule<{
  set: string;
  remediating: boolean;
  check: string;
  ground: string;
  because: string[];
}> = {
  id: 'capi-machineset/preflight-failed',
  effect: 'waits',
  source: upstream('machineset/machineset_preflight.go', 'runPreflightChecks', 'v1.12.11'),
  evidence: 'read',
  say: ({ set, remediating, ground }) => `${set} ${remediating ? 'replaces' : 'creates'} no Machine, since ${ground}.`,
  release: ({ check }) =>
    check === 'ControlPlaneIsStable'
      ? 'Every control-plane Machine has to be at the new version.'
      : `Bring the two versions together, or name ${check} in the annotation machineset.cluster.x-k8s.io/skip-preflight-checks.`,
};
