import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

function source(symbol: string): Rule['source'] {
  return kubernetesSource('controller/statefulset/stateful_set_control.go', symbol, '0004b149a5');
}

export const POD_CREATED: Rule<{ set: string; pod: string }> = {
  id: 'statefulset/pod-created',
  effect: 'acts',
  source: source('processReplica'),
  evidence: 'read',
  say: ({ set, pod }) => `StatefulSet ${set} has no pod ${pod}, so it creates one.`,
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
  evidence: 'read',
  say: ({ set, pod }) => `Pod ${pod} is past the size of StatefulSet ${set}, so it deletes it.`,
};

export const POD_OUTDATED: Rule<{ set: string; pod: string }> = {
  id: 'statefulset/pod-outdated',
  effect: 'acts',
  source: source('updateStatefulSet'),
  evidence: 'read',
  say: ({ set, pod }) => `Pod ${pod} has an outdated template, so StatefulSet ${set} replaces it.`,
};

export const COUNTED: Rule<{ set: string; desired: number; ready: number }> = {
  id: 'statefulset/counted',
  effect: 'reports',
  source: source('updateStatus'),
  evidence: 'read',
  say: ({ set, desired, ready }) => `StatefulSet ${set} has ${ready} of ${plural(desired, 'pod')} ready.`,
};
