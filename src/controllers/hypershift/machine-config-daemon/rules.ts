import type { Rule } from '../../../engine/rule';

// The real daemon is in another repository, and was not read. These follow what the upgrader and the drainer expect of it.

function rule(
  id: string,
  effect: Rule['effect'],
  say: (node: string) => string,
  release?: string,
): Rule<{ node: string }> {
  return {
    id: `machine-config-daemon/${id}`,
    effect,
    evidence: 'model',
    say: ({ node }) => say(node),
    ...(release && { release: () => release }),
  };
}

export const DRAIN_ASKED = rule(
  'drain-asked',
  'reports',
  (node) => `Node ${node} must reboot for its new config, so it asks for a drain.`,
);

export const AWAITS_DRAINER = rule(
  'awaits-drainer',
  'waits',
  (node) => `It waits for the drainer to serve Node ${node}.`,
  'It goes on when the drainer says that it is done.',
);

export const REBOOTED = rule(
  'rebooted',
  'acts',
  (node) => `Node ${node} is empty, so it applies the new config and reboots the same instance.`,
);

export const AWAITS_NODE = rule(
  'awaits-node',
  'waits',
  (node) => `Node ${node} is not up, so its upgrade waits.`,
  'It goes on when the Node is Ready.',
);

export const UNCORDON_ASKED = rule(
  'uncordon-asked',
  'reports',
  (node) => `Node ${node} has rebooted, so it asks for an uncordon.`,
);

export const DONE = rule('done', 'reports', (node) => `It reports that Node ${node} runs the new config.`);
