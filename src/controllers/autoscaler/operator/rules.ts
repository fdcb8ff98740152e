import type { Rule, Source } from '../../../engine/rule';

function source(controller: string, symbol: string): Source {
  return {
    repo: 'openshift/cluster-autoscaler-operator',
    version: 'main',
    file: `pkg/controller/${controller}/${controller}_controller.go`,
    symbol,
  };
}

export const REFUSED: Rule<{ object: string; problem: string }> = {
  id: 'autoscaler-operator/refused',
  effect: 'waits',
  source: source('machineautoscaler', 'Reconcile'),
  evidence: 'read',
  say: ({ object, problem }) => `${object} has no effect: ${problem}.`,
};

export const DEPLOYED: Rule<{ restart: boolean }> = {
  id: 'autoscaler-operator/deployed',
  effect: 'reports',
  source: source('clusterautoscaler', 'Reconcile'),
  evidence: 'read',
  say: ({ restart }) =>
    restart
      ? "The autoscaler's flags differ from the ClusterAutoscaler, so it replaces them, which restarts the autoscaler and erases its timers."
      : 'A ClusterAutoscaler exists, so it starts the autoscaler with those settings.',
};

export const BOUNDS_WRITTEN: Rule<{ set: string; min: number; max: number }> = {
  id: 'autoscaler-operator/bounds-written',
  effect: 'reports',
  source: source('machineautoscaler', 'UpdateTarget'),
  evidence: 'read',
  say: ({ set, min, max }) =>
    `It annotates ${set} with a minimum of ${min} and a maximum of ${max}, and leaves its replicas alone.`,
};

export const NO_AUTOSCALER: Rule<{ set: string }> = {
  id: 'autoscaler-operator/no-autoscaler',
  effect: 'waits',
  source: source('clusterautoscaler', 'Reconcile'),
  evidence: 'read',
  say: ({ set }) => `${set} has bounds, but with no ClusterAutoscaler named default no autoscaler runs to act on them.`,
  release: () => 'Create a ClusterAutoscaler named default.',
};

export const BOUNDS_REMOVED: Rule<{ set: string; autoscaler: string }> = {
  id: 'autoscaler-operator/bounds-removed',
  effect: 'reports',
  source: source('machineautoscaler', 'FinalizeTarget'),
  evidence: 'read',
  say: ({ set, autoscaler }) =>
    `MachineAutoscaler ${autoscaler} no longer targets ${set}, so it removes that set's bounds.`,
};

export const TARGET_RECORDED: Rule<{ autoscaler: string; set: string }> = {
  id: 'autoscaler-operator/target-recorded',
  effect: 'reports',
  source: source('machineautoscaler', 'SetLastTarget'),
  evidence: 'read',
  say: ({ autoscaler, set }) =>
    `It records that MachineAutoscaler ${autoscaler} targets ${set}, so that it can undo its annotations later.`,
};

export const FINALIZER_CHANGED: Rule<{ autoscaler: string; held: boolean }> = {
  id: 'autoscaler-operator/finalizer-changed',
  effect: 'reports',
  source: source('machineautoscaler', 'EnsureFinalizer'),
  evidence: 'read',
  say: ({ autoscaler, held }) =>
    held
      ? `It adds its finalizer to MachineAutoscaler ${autoscaler}.`
      : `Nothing is left to undo for MachineAutoscaler ${autoscaler}, so it removes its finalizer.`,
};
