import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

function source(symbol: string): Rule['source'] {
  return kubernetesSource('controller/statefulset/stateful_set_control.go', symbol, '0004b149a5');
}

export const POD_CREATED: Rule<{ set: string; pod: string; old: boolean }> = {
  id: 'statefulset/pod-created',
  effect: 'acts',
  source: source('processReplica'),
  evidence: 'ran',
  say: ({ set, pod, old }) =>
    `StatefulSet ${set} has no pod ${pod}, so it creates one${old ? ', from the old template, since the rollout has not reached it' : ''}.`,
};

export const POD_ENDED: Rule<{ set: string; pod: string }> = {
  id: 'statefulset/pod-ended',
  effect: 'acts',
  source: source('processReplica'),
  evidence: 'read',
  say: ({ set, pod }) => `Pod ${pod} has ended, so StatefulSet ${set} deletes it to make it anew.`,
};

export const POD_CONDEMNED: Rule<{ set: string; pod: string }> = {
  id: 'statefulset/pod-condemned',
  effect: 'acts',
  source: source('processCondemned'),
  evidence: 'ran',
  say: ({ set, pod }) => `Pod ${pod} is past the size of StatefulSet ${set}, so it deletes it.`,
};

export const POD_OUTDATED: Rule<{ set: string; pod: string }> = {
  id: 'statefulset/pod-outdated',
  effect: 'acts',
  source: source('updateStatefulSet'),
  evidence: 'ran',
  say: ({ set, pod }) => `Pod ${pod} has an outdated template, so StatefulSet ${set} replaces it.`,
};

export const COUNTED: Rule<{ set: string; desired: number; ready: number }> = {
  id: 'statefulset/counted',
  effect: 'reports',
  source: source('updateStatus'),
  evidence: 'ran',
  say: ({ set, desired, ready }) => `StatefulSet ${set} has ${ready} of ${plural(desired, 'pod')} ready.`,
};

export const REVISION_STORED: Rule<{ set: string; revision: string }> = {
  id: 'statefulset/revision-stored',
  effect: 'reports',
  source: source('getStatefulSetRevisions'),
  evidence: 'read',
  say: ({ set, revision }) => `StatefulSet ${set} has a new template, so it stores it as revision ${revision}.`,
};

export const AWAITS_POD: Rule<{ set: string; pod: string; terminating: boolean; because: string[] }> = {
  id: 'statefulset/awaits-pod',
  effect: 'waits',
  source: source('processReplica'),
  evidence: 'ran',
  say: ({ set, pod, terminating }) =>
    terminating
      ? `Pod ${pod} is terminating, and StatefulSet ${set} never has two pods of one name.`
      : `Pod ${pod} is not available, and StatefulSet ${set} goes through its pods in order.`,
  release: ({ terminating }) =>
    terminating
      ? 'It goes on when the pod is gone. On a lost Node that takes deleting the Node, tainting it out-of-service, or a forced deletion.'
      : 'It goes on when the pod is available.',
};
