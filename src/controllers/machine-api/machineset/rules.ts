import { plural, type Ranked, type Rule } from '../../../engine/rule';
import { operatorSource } from '../upstream';

const FILE = 'machineset/controller.go';

export const SET_DELETING: Rule<{ set: string }> = {
  id: 'mapi-machineset/deleting',
  effect: 'reports',
  source: operatorSource(FILE, 'Reconcile'),
  evidence: 'read',
  say: ({ set }) => `${set} is being deleted, so it leaves its Machines to the garbage collector.`,
};

export const SET_INVALID: Rule<{ set: string; problem: string }> = {
  id: 'mapi-machineset/invalid',
  effect: 'waits',
  source: operatorSource(FILE, 'validateMachineset'),
  evidence: 'read',
  say: ({ set, problem }) => `It does nothing for ${set}, which is not valid: ${problem}`,
  release: () => "The set needs a selector that matches its template's labels, and a known delete policy.",
};

export const ADOPTED: Rule<{ set: string; machine: string }> = {
  id: 'mapi-machineset/adopted',
  effect: 'acts',
  source: operatorSource(FILE, 'adoptOrphan'),
  evidence: 'read',
  say: ({ set, machine }) => `${machine} has no controller and matches the selector, so ${set} adopts it.`,
};

export const CREATED: Rule<{ set: string; have: number; want: number }> = {
  id: 'mapi-machineset/created',
  effect: 'acts',
  source: operatorSource(FILE, 'syncReplicas'),
  evidence: 'ran',
  say: ({ set, have, want }) =>
    `${set} wants ${plural(want, 'Machine')} and has ${have}, so it creates ${want - have}.`,
};

interface DeletionFacts {
  set: string;
  have: number;
  want: number;
  policy: string;
  machine: string;
  reason: string;
  /** It scored the same as a Machine that stays. */
  tied: boolean;
  ranking: Ranked[];
}

function why({ policy, reason, tied }: DeletionFacts): string {
  if (tied) return `it ties for first under the ${policy} policy, and its name decides`;
  return reason === 'ranked by age'
    ? `the ${policy} policy ranks it first by age`
    : `it ${reason.startsWith('has') ? '' : 'is '}${reason}, which ranks first under the ${policy} policy`;
}

export const DELETED: Rule<DeletionFacts> = {
  id: 'mapi-machineset/deleted',
  effect: 'acts',
  source: operatorSource('machineset/delete_policy.go', 'getMachinesToDeletePrioritized'),
  evidence: 'ran',
  say: (facts) =>
    facts.want === 0
      ? `${facts.set} wants no Machines and has ${facts.have}, so it deletes ${facts.machine}.`
      : `${facts.set} wants ${plural(facts.want, 'Machine')} and has ${facts.have}, so it deletes ${facts.machine}: ${why(facts)}.`,
};

export const FAILED_COUNTED: Rule<{ set: string; want: number; failed: number; error?: string }> = {
  id: 'mapi-machineset/failed-counted',
  effect: 'waits',
  source: operatorSource(FILE, 'shouldExcludeMachine'),
  evidence: 'read',
  say: ({ set, want, failed, error }) =>
    `${set} has the ${plural(want, 'Machine')} that it wants, ${failed} of them Failed. A Failed Machine still counts, so none is replaced.${error ? ` The first error: ${error}` : ''}`,
  release: () => 'Delete the Failed Machine, scale the set down, or add a MachineHealthCheck.',
};

export const COUNTED: Rule<{ set: string; want: number; replicas: number; ready: number }> = {
  id: 'mapi-machineset/counted',
  effect: 'reports',
  source: operatorSource('machineset/status.go', 'calculateStatus'),
  evidence: 'read',
  say: ({ set, want, replicas, ready }) =>
    `${set} wants ${plural(want, 'Machine')}; it counts ${replicas}, with ${ready} ready.`,
};

export const AWAITS_MIN_READY: Rule<{ set: string; seconds: number; waiting: number }> = {
  id: 'mapi-machineset/awaits-min-ready',
  effect: 'waits',
  source: operatorSource(FILE, 'reconcile'),
  evidence: 'read',
  say: ({ set, seconds, waiting }) =>
    `${set} has ${plural(waiting, 'Machine')} ready for less than its minReadySeconds of ${seconds}, and so not available.`,
  release: ({ seconds }) => `A Machine is available once its Node has been Ready for over ${seconds} seconds.`,
};
