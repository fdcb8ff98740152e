import type { Rule } from '../../../engine/rule';
import { awsProviderSource, operatorSource } from '../upstream';

interface Named {
  machine: string;
}

const source = operatorSource('machine/controller.go', 'Reconcile');
const launchSource = awsProviderSource('machine/instances.go', 'launchInstance');

function rule<F extends object>(
  name: string,
  effect: Rule['effect'],
  say: (facts: Named & F) => string,
  more?: Partial<Rule<Named & F>>,
): Rule<Named & F> {
  return { id: `mapi-machine/${name}`, effect, source, evidence: 'read', say, ...more };
}

export const INVALID = rule<{ problem: string }>(
  'invalid',
  'waits',
  ({ machine, problem }) => `It does nothing for ${machine}, which is not valid: ${problem}`,
  { release: () => 'A Machine needs the cluster label and a providerSpec value.' },
);

export const FINALIZER_ADDED = rule(
  'finalizer-added',
  'reports',
  ({ machine }) => `It adds its finalizer, so that ${machine} cannot go before its instance does.`,
);

export const PROVISIONING = rule(
  'provisioning',
  'reports',
  ({ machine }) => `${machine} has no instance yet, so its phase becomes Provisioning.`,
);

export const LAUNCHED = rule<{ type: string }>(
  'launched',
  'acts',
  ({ machine, type }) => `${machine} has no instance, so it asks the cloud for one of type ${type}.`,
  { source: launchSource },
);

export const LAUNCH_RETRIED = rule<{ error: string }>(
  'launch-retried',
  'waits',
  ({ machine, error }) => `The cloud could not launch ${machine}, which stays Provisioning: ${error}`,
  { source: launchSource, release: () => 'It tries again at doubling intervals, of up to 1000 seconds.' },
);

export const NO_USER_DATA = rule(
  'no-user-data',
  'waits',
  ({ machine }) => `The userDataSecret of ${machine} has no name, so there is nothing to boot an instance from.`,
  {
    source: awsProviderSource('machine/reconciler.go', 'create'),
    release: () => 'It stays Provisioning, and is tried again, until its providerSpec names a Secret.',
  },
);

export const INSTANCE_LOST = rule<{ id: string }>(
  'instance-lost',
  'waits',
  ({ machine, id }) =>
    `The instance ${id} of ${machine} was terminated before it was first seen. This release takes that for a delay in the cloud, and keeps waiting.`,
  {
    source: awsProviderSource('machine/reconciler.go', 'create'),
    release: () => 'It stays Provisioning until it is deleted.',
  },
);

export const PANICS_ON_SPOT = rule(
  'panics-on-spot',
  'waits',
  ({ machine }) => `${machine} has marketType Spot and no spotMarketOptions, on which this release's provider panics.`,
  {
    source: awsProviderSource('machine/instances.go', 'getInstanceMarketOptionsRequest'),
    release: () => 'It stays Provisioning, and is tried again, until its providerSpec has spotMarketOptions.',
  },
);

export const INSTANCE_RECORDED = rule<{ state: string }>(
  'instance-recorded',
  'reports',
  ({ machine, state }) => `It records the provider ID, type and zone of ${machine}, whose instance is ${state}.`,
  { source: awsProviderSource('machine/reconciler.go', 'update') },
);

export const AWAITS_INSTANCE = rule(
  'awaits-instance',
  'waits',
  ({ machine }) => `The instance of ${machine} is still starting.`,
  {
    source: awsProviderSource('machine/reconciler.go', 'requeueIfInstancePending'),
    release: () => 'It asks the cloud again every 30 seconds.',
  },
);

export const AWAITS_NODE = rule(
  'awaits-node',
  'waits',
  ({ machine }) => `${machine} has an instance but no Node, so it is Provisioned.`,
  {
    release: () =>
      'It is Running once its Node has joined. Only a MachineHealthCheck or the autoscaler gives up on it.',
  },
);

export const RUNNING = rule<{ node: string }>(
  'running',
  'reports',
  ({ machine, node }) => `${machine} has an instance and the Node ${node}, so it is Running.`,
);

export const FAILED = rule<{ error: string; launched: boolean }>('failed', 'acts', ({ machine, error, launched }) =>
  launched
    ? `The instance of ${machine} has vanished from the cloud, so the Machine is Failed.`
    : `The cloud refused to launch ${machine}, so it is Failed: ${error}`,
);

export const STAYS_FAILED = rule<{ error?: string }>(
  'stays-failed',
  'waits',
  ({ machine, error }) =>
    `${machine} is Failed, and a Failed Machine is never tried again${error ? `: ${error}` : '.'}`,
  { release: () => 'Only deletion ends this phase.' },
);

export const DELETING = rule('deleting', 'reports', ({ machine }) => `${machine} was deleted, so it is Deleting.`);

export const AWAITS_DRAIN = rule(
  'awaits-drain',
  'waits',
  ({ machine }) => `It keeps the instance of ${machine} until the Node has been drained.`,
  { release: () => 'It goes on when the drain controller sets Drained to True. That has no time limit.' },
);

export const AWAITS_HOOK = rule<{ hooks: string }>(
  'awaits-hook',
  'waits',
  ({ machine, hooks }) => `A preTerminate hook keeps the instance of ${machine} running: ${hooks}.`,
  { release: () => 'It goes on when spec.lifecycleHooks.preTerminate is empty.' },
);

export const TERMINATED = rule(
  'terminated',
  'acts',
  ({ machine }) => `${machine} is drained, so it has asked the cloud to terminate the instance.`,
);

export const AWAITS_TERMINATION = rule(
  'awaits-termination',
  'waits',
  ({ machine }) => `The instance of ${machine} is still shutting down.`,
  { release: () => 'It asks the cloud again every 30 seconds.' },
);

export const NODE_DELETED = rule<{ node: string }>(
  'node-deleted',
  'acts',
  ({ machine, node }) => `The instance of ${machine} is gone, so it deletes the Node ${node}.`,
);

export const RELEASED = rule(
  'released',
  'acts',
  ({ machine }) => `${machine} has no instance and no Node left, so it removes its finalizer.`,
);
