import type { Rule } from '../../../engine/rule';

// One stand-in serves for the AWS, Azure and GCP providers.

interface Named {
  machine: string;
}

export const AWAITS_CLUSTER: Rule<Named & { cluster: string; because: string[] }> = {
  id: 'capi-infrastructure/awaits-cluster',
  effect: 'waits',
  source: {
    repo: 'kubernetes-sigs/cluster-api-provider-aws',
    version: 'v2.11.1',
    file: 'controllers/awsmachine_controller.go',
    symbol: 'reconcileNormal',
  },
  evidence: 'read',
  say: ({ machine, cluster }) => `${machine} gets no instance until the infrastructure of Cluster ${cluster} is ready.`,
  release: () => "The Cluster's infrastructureRef has to lead to an object that is ready.",
};

export const MACHINE_GONE: Rule<{ infra: string }> = {
  id: 'capi-infrastructure/machine-gone',
  effect: 'waits',
  source: {
    repo: 'kubernetes-sigs/cluster-api-provider-aws',
    version: 'v2.11.1',
    file: 'controllers/awsmachine_controller.go',
    symbol: 'Reconcile',
  },
  evidence: 'read',
  say: ({ infra }) =>
    `The provider does nothing for ${infra} without its Machine, so it keeps its finalizer and its instance.`,
  release: () => 'Terminate the instance in the cloud, and remove the finalizer by hand.',
};

export const FAILED_FOR_GOOD: Rule<Named & { failureMessage: string }> = {
  id: 'capi-infrastructure/failed-for-good',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine, failureMessage }) =>
    `It reports a failure of ${machine} (${failureMessage.replace(/\.$/, '')}), and tries no more.`,
};

export const STAYS_FAILED: Rule<Named & { error: string }> = {
  id: 'capi-infrastructure/stays-failed',
  effect: 'waits',
  evidence: 'model',
  say: ({ machine, error }) =>
    `The instance of ${machine} has failed, and is never tried again: ${error.replace(/\.$/, '')}.`,
  release: () => 'Delete the Machine, or let a health check do so.',
};

export const LAUNCHED: Rule<Named & { type: string }> = {
  id: 'capi-infrastructure/launched',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine, type }) => `It asks the cloud for an instance of type ${type} for ${machine}.`,
};

export const LAUNCH_REFUSED: Rule<Named & { refusal: string }> = {
  id: 'capi-infrastructure/launch-refused',
  effect: 'waits',
  evidence: 'model',
  say: ({ machine, refusal }) => `The cloud refuses an instance for ${machine} (${refusal.replace(/\.$/, '')}).`,
  release: () => 'It keeps trying, with growing gaps, until the cloud accepts.',
};

export const STATE_REPORTED: Rule<Named & { state: string }> = {
  id: 'capi-infrastructure/state-reported',
  effect: 'reports',
  evidence: 'model',
  say: ({ machine, state }) => `It reports that the instance of ${machine} is ${state}.`,
};

export const INSTANCE_LOST: Rule<Named> = {
  id: 'capi-infrastructure/instance-lost',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine }) => `The instance of ${machine} no longer exists, so it reports a failure, and launches no other.`,
};

export const TERMINATING: Rule<Named> = {
  id: 'capi-infrastructure/terminating',
  effect: 'waits',
  evidence: 'model',
  say: ({ machine }) => `The cloud is terminating the instance of ${machine}.`,
  release: () => 'The instance has to be gone.',
};

export const TERMINATED: Rule<Named> = {
  id: 'capi-infrastructure/terminated',
  effect: 'reports',
  evidence: 'model',
  say: ({ machine }) => `The instance of ${machine} is gone, so it removes its finalizer.`,
};
