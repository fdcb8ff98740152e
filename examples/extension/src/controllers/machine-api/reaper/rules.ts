import type { Rule } from '../../../engine/rule';

export const TOO_YOUNG: Rule<{ machine: string }> = {
  id: 'mapi-reaper/too-young',
  effect: 'waits',
  evidence: 'model',
  say: ({ machine }) => `${machine} has failed, but is less than ten minutes old.`,
  release: () => 'It is deleted at that age.',
};

export const REAPED: Rule<{ machine: string }> = {
  id: 'mapi-reaper/reaped',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine }) => `${machine} has failed and is ten minutes old, so it deletes it.`,
};
