import { plural, type Ranked, type Rule } from '../../../engine/rule';
import { vendoredSource } from '../source';

interface Counts {
  set: string;
  have: number;
  want: number;
}

export const POD_CREATED: Rule<Counts> = {
  id: 'replicaset/pod-created',
  effect: 'acts',
  source: vendoredSource('controller/replicaset/replica_set.go', 'manageReplicas'),
  evidence: 'ran',
  say: ({ set, have, want }) =>
    `ReplicaSet ${set} wants ${plural(want, 'pod')} and has ${have}, so it creates ${want - have}.`,
};

export const POD_DELETED: Rule<Counts & { ranking: Ranked[] }> = {
  id: 'replicaset/pod-deleted',
  effect: 'acts',
  source: vendoredSource('controller/controller_utils.go', 'ActivePodsWithRanks.Less'),
  evidence: 'ran',
  say: ({ set, have, want }) =>
    `ReplicaSet ${set} wants ${plural(want, 'pod')} and has ${have}, so it deletes the ${have - want} that it would miss least.`,
};

export const COUNTED: Rule<{ set: string; have: number; ready: number }> = {
  id: 'replicaset/counted',
  effect: 'reports',
  source: vendoredSource('controller/replicaset/replica_set_utils.go', 'calculateStatus'),
  evidence: 'ran',
  say: ({ set, have, ready }) => `ReplicaSet ${set} has ${plural(have, 'pod')}, ${ready} of them ready.`,
};
