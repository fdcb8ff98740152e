import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

export const BOUND: Rule<{ pod: string; node: string; because: string[] }> = {
  id: 'scheduler/bound',
  effect: 'acts',
  evidence: 'model',
  say: ({ pod, node }) => `The first Node that pod ${pod} fits is ${node}, so it goes there.`,
};

const source = kubernetesSource('scheduler/schedule_one.go', 'handleSchedulingFailure');

export const MARKED: Rule<{ pod: string; message: string }> = {
  id: 'scheduler/marked-unschedulable',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ pod, message }) => `Pod ${pod} fits no Node, so it is marked Unschedulable: ${message}`,
};

export const NO_ROOM: Rule<{ pod: string; others: number; message: string }> = {
  id: 'scheduler/no-room',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ pod, others, message }) =>
    `Pod ${pod}${others > 0 ? ` and ${plural(others, 'other')} like it fit` : ' fits'} no Node: ${message}`,
  release: () => 'It is tried again when a Node joins or changes, or a pod leaves.',
};
