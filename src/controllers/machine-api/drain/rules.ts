import { plural, type Rule } from '../../../engine/rule';
import { operatorSource } from '../upstream';

const FILE = 'machine/drain_controller.go';
const source = operatorSource(FILE, 'Reconcile');
const drainNode = operatorSource(FILE, 'drainNode');

export const SKIPPED: Rule<{ machine: string; hasNode: boolean }> = {
  id: 'mapi-drain/skipped',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ machine, hasNode }) =>
    `${machine} ${hasNode ? 'has the exclude-node-draining annotation' : 'has no Node'}, so it counts as drained at once.`,
};

export const AWAITS_HOOK: Rule<{ machine: string; hooks: string }> = {
  id: 'mapi-drain/awaits-hook',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ machine, hooks }) => `A preDrain hook holds back the drain of ${machine}: ${hooks}.`,
  release: () => 'It goes on when spec.lifecycleHooks.preDrain is empty.',
};

export const AWAITS_TURN: Rule<{ machine: string; other: string }> = {
  id: 'mapi-drain/awaits-turn',
  effect: 'waits',
  source: operatorSource(FILE, 'isDrainAllowed'),
  evidence: 'read',
  say: ({ machine, other }) => `The control-plane Node ${other} is cordoned, so it does not drain ${machine} too.`,
  release: ({ other }) => `It goes on once ${other} is uncordoned or gone.`,
};

export const CORDONED: Rule<{ machine: string }> = {
  id: 'mapi-drain/cordoned',
  effect: 'acts',
  source: drainNode,
  evidence: 'read',
  say: ({ machine }) => `${machine} is being deleted, so it cordons the Node: no new pod will land there.`,
};

export const EVICTED: Rule<{ machine: string; pod: string }> = {
  id: 'mapi-drain/evicted',
  effect: 'acts',
  source: drainNode,
  evidence: 'read',
  say: ({ machine, pod }) => `It asks to evict the pod ${pod} from ${machine}.`,
};

export const BLOCKED: Rule<{ machine: string; pods: number; pod: string; cause: string }> = {
  id: 'mapi-drain/blocked',
  effect: 'waits',
  source: drainNode,
  evidence: 'read',
  say: ({ machine, pods, pod, cause }) =>
    `The drain of ${machine} cannot evict ${pods > 1 ? `${pods} pods, such as ` : ''}${pod}. ${cause.replace(/\.?$/, '.')}`,
  release: () =>
    'It tries again for ever, at intervals that double up to 1000 seconds, until the disruption budget allows it.',
};

export const AWAITS_PODS: Rule<{ machine: string; pods: number }> = {
  id: 'mapi-drain/awaits-pods',
  effect: 'waits',
  source: drainNode,
  evidence: 'read',
  say: ({ machine, pods }) => `The drain of ${machine} waits for ${plural(pods, 'pod')} to stop.`,
  release: () => 'A pod goes when its grace period is over.',
};

export const DRAINED: Rule<{ machine: string }> = {
  id: 'mapi-drain/drained',
  effect: 'acts',
  source,
  evidence: 'read',
  say: ({ machine }) => `No pod that it must wait for is left on ${machine}, so it is drained.`,
};
