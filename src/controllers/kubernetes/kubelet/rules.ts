import { formatDuration } from '../../../engine/duration';
import { listed, type Rule } from '../../../engine/rule';

export const RUNS: Rule<{ pod: string; node: string; ready: boolean }> = {
  id: 'kubelet/runs',
  effect: 'reports',
  evidence: 'model',
  say: ({ pod, node, ready }) => `Pod ${pod} runs on ${node}, and is ${ready ? 'ready' : 'not ready yet'}.`,
};

export const AWAITS_PROBE: Rule<{ pod: string; delayMs: number }> = {
  id: 'kubelet/awaits-probe',
  effect: 'waits',
  evidence: 'model',
  say: ({ pod, delayMs }) =>
    `Pod ${pod} is not ready until its probe's delay of ${formatDuration(delayMs)} has passed.`,
};

export const BROKEN: Rule<{ pod: string; reason?: string }> = {
  id: 'kubelet/broken',
  effect: 'waits',
  evidence: 'model',
  say: ({ pod, reason }) => `Pod ${pod} was ${reason ? `in ${reason}` : 'not ready'} when it was loaded, and stays so.`,
  release: () => 'A pod that takes its place starts normally.',
};

export const FINISHED: Rule<{ pod: string; afterMs: number; succeeds: boolean }> = {
  id: 'kubelet/finished',
  effect: 'acts',
  evidence: 'model',
  say: ({ pod, afterMs, succeeds }) =>
    `Pod ${pod} has ${succeeds ? 'finished' : 'failed'} after ${formatDuration(afterMs)}, and frees its room.`,
};

export const TERMINATING: Rule<{ pod: string; graceSeconds: number }> = {
  id: 'kubelet/terminating',
  effect: 'waits',
  evidence: 'model',
  say: ({ pod, graceSeconds }) => `Pod ${pod} is using its ${graceSeconds} seconds of grace to stop.`,
  release: () => 'It goes when they have passed.',
};

export const STOPPED: Rule<{ pod: string; node: string }> = {
  id: 'kubelet/stopped',
  effect: 'acts',
  evidence: 'model',
  say: ({ pod, node }) => `Pod ${pod} has stopped on ${node}, so it is removed.`,
};

export const NODE_DOWN: Rule<{ pod: string; node: string; unreachable: boolean }> = {
  id: 'kubelet/node-down',
  effect: 'waits',
  evidence: 'model',
  say: ({ pod, node, unreachable }) =>
    unreachable
      ? `Node ${node} is unreachable, so nothing can start pod ${pod} or confirm that it has stopped.`
      : `Node ${node} is not Ready, so pod ${pod} cannot become ready.`,
  release: () => 'It goes on when the Node is Ready again, or is deleted.',
};

export const AWAITS_DISKS: Rule<{ pod: string; node: string; volumes: string[]; because: string[] }> = {
  id: 'kubelet/awaits-disks',
  effect: 'waits',
  evidence: 'model',
  say: ({ pod, node, volumes }) => `Pod ${pod} cannot start until ${node} has attached ${listed(volumes, 'volumes')}.`,
};

export const FAILS_WITH_NODE: Rule<{ pod: string; node: string }> = {
  id: 'kubelet/fails-with-node',
  effect: 'reports',
  evidence: 'model',
  say: ({ pod, node }) => `Node ${node} is not Ready, and pod ${pod} is taken to fail its probes with it.`,
};
