import type { Key } from '../../../api/key';
import { listed, type Rule, type Source } from '../../../engine/rule';
import { setSource } from '../upstream';

function inController(symbol: string): Source {
  return setSource('controlplanemachineset/controller.go', symbol);
}

function inUpdates(symbol: string): Source {
  return setSource('controlplanemachineset/updates.go', symbol);
}

export const FINALIZER_ADDED: Rule = {
  id: 'controlplane-machineset/finalizer-added',
  effect: 'reports',
  evidence: 'read',
  source: inController('ensureFinalizer'),
  say: () => 'It adds its finalizer, so that it can let go of the masters before the set is deleted.',
};

export const ADOPTED: Rule<{ machine: string }> = {
  id: 'controlplane-machineset/adopted',
  effect: 'acts',
  evidence: 'read',
  source: inController('ensureOwnerReferences'),
  say: ({ machine }) => `The set is Active, so it becomes the owner of ${machine}.`,
};

export const RELEASED: Rule<{ machine: string }> = {
  id: 'controlplane-machineset/released',
  effect: 'acts',
  evidence: 'read',
  source: inController('reconcileDelete'),
  say: ({ machine }) => `The set is being deleted, so it gives up ${machine}, which stays.`,
};

export const FINALIZER_REMOVED: Rule = {
  id: 'controlplane-machineset/finalizer-removed',
  effect: 'acts',
  evidence: 'read',
  source: inController('reconcileDelete'),
  say: () => 'The set owns no master any more, so it removes its finalizer.',
};

export const UNREADABLE: Rule<{ problem: string }> = {
  id: 'controlplane-machineset/unreadable',
  effect: 'waits',
  evidence: 'read',
  source: inController('reconcile'),
  say: ({ problem }) => `It cannot judge one of the masters, so it acts on none: ${problem}.`,
  release: () => 'It goes on once that Machine is gone.',
};

export const DEGRADED: Rule<{ reason: string; message: string; remedy: string }> = {
  id: 'controlplane-machineset/degraded',
  effect: 'waits',
  evidence: 'read',
  source: inController('validateClusterState'),
  say: ({ reason, message }) => `The set is Degraded (${reason}), so it creates and deletes nothing. ${message}.`,
  release: ({ remedy }) => remedy,
};

export const INACTIVE: Rule = {
  id: 'controlplane-machineset/inactive',
  effect: 'waits',
  evidence: 'read',
  source: inController('reconcileMachines'),
  say: () => 'The ControlPlaneMachineSet is Inactive, so it only counts the masters, and replaces none.',
  release: () => 'Set its spec.state to Active. That cannot be undone.',
};

export const CREATED: Rule<{ index: number; old?: string; diff: string[]; because: Key[] }> = {
  id: 'controlplane-machineset/created',
  effect: 'acts',
  evidence: 'read',
  source: inUpdates('createMachine'),
  say({ index, old, diff }): string {
    if (!old) return `Index ${index} has no master, so it creates one.`;
    const cause = diff.length > 0 ? `differs from the template in ${listed(diff, 'fields')}` : 'is being deleted';
    return `${old} ${cause}, so it creates a successor for index ${index}.`;
  },
};

export const DELETED: Rule<{ machine: string; index: number; ready: boolean }> = {
  id: 'controlplane-machineset/deleted',
  effect: 'acts',
  evidence: 'read',
  source: inUpdates('deleteReplacedMachines'),
  say: ({ machine, index, ready }) =>
    ready
      ? `Index ${index} has another master that is ready and up to date, so it deletes ${machine}.`
      : `${machine} is out of date and not ready, and index ${index} has another master, so it deletes it.`,
};

export const CREATED_TWICE: Rule<{ index: number; successor: string; because: Key[] }> = {
  id: 'controlplane-machineset/created-twice',
  effect: 'acts',
  evidence: 'read',
  source: inUpdates('createMachine'),
  say: ({ index, successor }) =>
    `Its cache shows no successor for index ${index}. The server has ${successor}, but it only logs that, and creates another.`,
};

export const ONLY_MASTER_DELETED: Rule<{ machine: string; index: number }> = {
  id: 'controlplane-machineset/only-master-deleted',
  effect: 'acts',
  evidence: 'read',
  source: inUpdates('deleteReplacedMachines'),
  say: ({ machine, index }) =>
    `${machine} is out of date and not ready, so it deletes it, though index ${index} has no other master.`,
};

export const AWAITS_READY: Rule<{ machine: string; index: number }> = {
  id: 'controlplane-machineset/awaits-ready',
  effect: 'waits',
  evidence: 'read',
  source: inUpdates('waitForReadyMachine'),
  say: ({ machine, index }) => `${machine}, of index ${index}, is up to date but not ready, so the set waits for it.`,
  release: () => 'It waits for ever: a master that is up to date is replaced only if someone deletes it.',
};

export const AWAITS_REMOVAL: Rule<{ machine: string; because: Key[] }> = {
  id: 'controlplane-machineset/awaits-removal',
  effect: 'waits',
  evidence: 'read',
  source: inUpdates('waitForRemoveMachine'),
  say: ({ machine }) => `${machine} has a successor that is ready, and the set waits for it to go.`,
  release: () => 'It goes once it has left etcd and is drained.',
};

export const AWAITS_CAPACITY: Rule<{ index: number; machines: number; replicas: number }> = {
  id: 'controlplane-machineset/awaits-capacity',
  effect: 'waits',
  evidence: 'read',
  source: inUpdates('createMachineWithSurge'),
  say: ({ index, machines, replicas }) =>
    `Index ${index} needs a new master, but there are ${machines} already, and ${replicas} replicas allow one extra at most.`,
  release: () => 'Its turn comes when an old master is gone.',
};

export const AWAITS_DELETION: Rule<{ machine: string }> = {
  id: 'controlplane-machineset/awaits-deletion',
  effect: 'waits',
  evidence: 'read',
  source: inUpdates('createOnDeleteReplacementMachines'),
  say: ({ machine }) => `${machine} is out of date, but under OnDelete the set deletes nothing.`,
  release: ({ machine }) => `Delete ${machine}, and it is replaced.`,
};

export const NODE_DOWN: Rule<{ machine: string; ready: boolean }> = {
  id: 'controlplane-machineset/node-down',
  effect: 'reports',
  evidence: 'read',
  source: {
    ...inController('isMachineReady'),
    file: 'pkg/machineproviders/providers/openshift/machine/v1beta1/provider.go',
  },
  say: ({ machine, ready }) =>
    `The Node of ${machine} is not Ready, ${ready ? 'but it still counts that master as ready' : 'so it counts that master as unavailable'}.`,
};

export const COUNTED: Rule<{ replicas: number; ready: number; updated: number }> = {
  id: 'controlplane-machineset/counted',
  effect: 'reports',
  evidence: 'read',
  source: setSource('controlplanemachineset/status.go', 'reconcileStatusWithMachineInfo'),
  say: ({ replicas, ready, updated }) => `Of ${replicas} masters, it counts ${ready} ready and ${updated} updated.`,
};

export const REPORTED: Rule = {
  id: 'controlplane-machineset/reported',
  effect: 'reports',
  evidence: 'read',
  source: setSource('controlplanemachineset/cluster_operator.go', 'updateClusterOperatorStatus'),
  say: () => "Its ClusterOperator repeats an Active set's conditions, and otherwise reports well.",
};
