import { listed, type Rule } from '../../../engine/rule';

type OnNode = { node: string };

export const INITIALIZED: Rule<OnNode> = {
  id: 'kubeadm/initialized',
  effect: 'acts',
  evidence: 'model',
  say: ({ node }) => `${node} is the first Node of its control plane, so kubeadm starts etcd there, with one voter.`,
};

export const JOINED: Rule<OnNode & { role: string }> = {
  id: 'kubeadm/joined',
  effect: 'acts',
  evidence: 'model',
  say: ({ node, role }) => `${node} has come up, so kubeadm adds it to etcd as a ${role}.`,
};

export const JOIN_REFUSED: Rule<OnNode & { down: string[] }> = {
  id: 'kubeadm/join-refused',
  effect: 'waits',
  evidence: 'model',
  say: ({ node, down }) => `etcd does not take ${node} as a member while it cannot reach ${listed(down, 'members')}.`,
  release: () => 'Each member that is down has to come back, or to be removed with its Machine.',
};

export const CATCHES_UP: Rule<OnNode> = {
  id: 'kubeadm/catches-up',
  effect: 'waits',
  evidence: 'model',
  say: ({ node }) => `${node} is a learner, which copies etcd's data and has no vote.`,
  release: () => 'It is promoted once it has caught up, if it is up and etcd has quorum.',
};

export const PROMOTED: Rule<OnNode> = {
  id: 'kubeadm/promoted',
  effect: 'acts',
  evidence: 'model',
  say: ({ node }) => `${node} has caught up, so kubeadm makes it a voter.`,
};

export const ELECTED: Rule<OnNode> = {
  id: 'kubeadm/elected',
  effect: 'reports',
  evidence: 'model',
  say: ({ node }) => `etcd has lost its leader, and elects ${node}.`,
};
