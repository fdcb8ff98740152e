import type { Key } from '../../../api/key';
import { plural, type Rule } from '../../../engine/rule';
import { CONFIG_OPERATOR, ruleReader } from '../source';

const rule = ruleReader('inplace-drainer', `${CONFIG_OPERATOR}/drainer`);
const REQUEST: [string, string] = ['drainer.go', 'handleNodeDrainRequest'];
const DRAIN: [string, string] = ['drainer.go', 'applyDrain'];

export const CORDONED: Rule<{ node: string }> = rule(
  'cordoned',
  'acts',
  DRAIN,
  ({ node }) => `Node ${node} is about to reboot, so it cordons it.`,
);

export const UNCORDONED: Rule<{ node: string }> = rule(
  'uncordoned',
  'acts',
  REQUEST,
  ({ node }) => `Node ${node} is back, so it lets pods on it again.`,
);

export const EVICTED: Rule<{ node: string; pod: string; because: Key[] }> = rule(
  'evicted',
  'acts',
  DRAIN,
  ({ node, pod }) => `It asks to evict pod ${pod}, to empty Node ${node}.`,
);

export const REFUSED: Rule<{ node: string; pods: number; refusal: string }> = rule(
  'refused',
  'waits',
  DRAIN,
  ({ node, pods, refusal }) => `It cannot evict ${plural(pods, 'pod')} from Node ${node}: ${refusal}`,
  () => 'It tries without limit, until the disruption budget allows it; nodeDrainTimeout does not apply here.',
);

export const AWAITS_PODS: Rule<{ node: string; pods: number }> = rule(
  'awaits-pods',
  'waits',
  DRAIN,
  ({ node, pods }) => `It waits for ${plural(pods, 'pod')} to stop on Node ${node}.`,
  () => 'The drain is over when they are gone.',
);

export const SERVED: Rule<{ node: string; request: string }> = rule(
  'served',
  'reports',
  REQUEST,
  ({ node, request }) => `It tells the daemon on Node ${node} that ${request} is done.`,
);

export const BACKS_OFF: Rule<{ node: string }> = rule(
  'backs-off',
  'waits',
  ['drainer.go', 'handleNodeDrainRequest'],
  ({ node }) => `An attempt to drain Node ${node} has run out after 90 seconds, with pods still on it.`,
  () => 'It tries again for ever, after a delay that doubles up to 5 minutes.',
);
