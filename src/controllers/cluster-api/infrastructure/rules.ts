import type { Rule } from '../../../engine/rule';

// One stand-in serves for the AWS, Azure and GCP providers.

interface Named {
  machine: string;
}

export const LAUNCHED: Rule<Named & { type: string }> = {
  id: 'capi-infrastructure/launched',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine, type }) => `It asks the cloud for an instance of type ${type} for ${machine}.`,
};

export const LAUNCH_REFUSED: Rule<Named & { refusal: string; pitfall: true }> = {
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
