import { plural, type Rule, type Source } from '../../../engine/rule';
import { kubernetesSource } from '../source';

function source(symbol: string): Source {
  return kubernetesSource('controller/garbagecollector/garbagecollector.go', symbol, 'v1.34.3');
}

export const COLLECTED: Rule<{ object: string; owner: string; ownerGone: boolean }> = {
  id: 'garbage-collector/collected',
  effect: 'acts',
  source: source('attemptToDeleteItem'),
  evidence: 'ran',
  say: ({ object, owner, ownerGone }) =>
    `The owner of ${object}, ${owner}, ${ownerGone ? 'is gone' : 'is being deleted in the foreground'}, so it deletes ${object}.`,
};

export const DANGLING_DROPPED: Rule<{ object: string }> = {
  id: 'garbage-collector/dangling-dropped',
  effect: 'reports',
  source: source('attemptToDeleteItem'),
  evidence: 'read',
  say: ({ object }) => `${object} still has a living owner, so it only drops the references to the others.`,
};

export const ORPHANED: Rule<{ object: string; owner: string }> = {
  id: 'garbage-collector/orphaned',
  effect: 'acts',
  source: source('orphanDependents'),
  evidence: 'ran',
  say: ({ object, owner }) => `${owner} was deleted with orphan cascade, so it removes that owner from ${object}.`,
};

export const AWAITS_DEPENDENTS: Rule<{ owner: string; blocking: number }> = {
  id: 'garbage-collector/awaits-dependents',
  effect: 'waits',
  source: source('processDeletingDependentsItem'),
  evidence: 'ran',
  say: ({ owner, blocking }) =>
    `${owner} is deleted in the foreground, and stays for ${plural(blocking, 'blocking dependent')}.`,
  release: () => 'It goes when they have gone.',
};

export const RELEASED: Rule<{ owner: string }> = {
  id: 'garbage-collector/released',
  effect: 'reports',
  source: source('removeFinalizer'),
  evidence: 'ran',
  say: ({ owner }) => `No dependent holds ${owner} any more, so it removes its finalizer.`,
};
