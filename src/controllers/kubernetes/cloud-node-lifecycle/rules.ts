import type { Rule, Source } from '../../../engine/rule';

const source: Source = {
  repo: 'kubernetes/cloud-provider',
  version: 'v0.34.1',
  file: 'controllers/nodelifecycle/node_lifecycle_controller.go',
  symbol: 'MonitorNodes',
};

export const NODE_DELETED: Rule<{ node: string }> = {
  id: 'cloud-node-lifecycle/node-deleted',
  effect: 'acts',
  source,
  evidence: 'read',
  say: ({ node }) => `Node ${node} is not Ready and the cloud no longer has its instance, so it deletes the Node.`,
};

export const NODE_KEPT: Rule<{ node: string }> = {
  id: 'cloud-node-lifecycle/node-kept',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ node }) => `Node ${node} is not Ready, but its instance has not been terminated, so it stays.`,
};

export const SHUTDOWN_TAINTED: Rule<{ node: string }> = {
  id: 'cloud-node-lifecycle/shutdown-tainted',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ node }) => `Node ${node} is not Ready and its instance is stopped, so it stays, with the shutdown taint.`,
};

export const SHUTDOWN_ENDED: Rule<{ node: string }> = {
  id: 'cloud-node-lifecycle/shutdown-ended',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ node }) => `Node ${node} is Ready again, so it loses the shutdown taint.`,
};
