import type { Rule } from '../engine/rule';

interface NodeFacts {
  machine: string;
  nodeName: string;
}

export const NODE_REGISTERED: Rule<NodeFacts> = {
  id: 'cloud/node-registered',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine }) => `The instance of ${machine} has booted, and its Node is Ready.`,
};

export const NODE_LOST: Rule<NodeFacts & { seconds: number }> = {
  id: 'cloud/node-lost',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine, seconds }) =>
    `The instance of ${machine} has been silent for ${seconds} seconds, so its Node turns Unknown.`,
};
