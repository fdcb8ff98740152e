import { plural, type Rule } from '../../../engine/rule';

export const CONTENT_DELETED: Rule<{ namespace: string; object: string }> = {
  id: 'namespace/content-deleted',
  effect: 'acts',
  evidence: 'model',
  say: ({ namespace, object }): string => `Namespace ${namespace} was deleted, so it deletes ${object}.`,
};

export const CONTENT_REMAINS: Rule<{ namespace: string; remaining: number; first: string; because: string[] }> = {
  id: 'namespace/content-remains',
  effect: 'waits',
  evidence: 'model',
  say: ({ namespace, remaining, first }): string =>
    `Namespace ${namespace} stays Terminating for ${plural(remaining, 'object')}, such as ${first}.`,
  release: (): string => 'It goes when it is empty.',
};

export const RELEASED: Rule<{ namespace: string }> = {
  id: 'namespace/released',
  effect: 'reports',
  evidence: 'model',
  say: ({ namespace }): string => `Namespace ${namespace} is empty, so it removes its finalizer.`,
};
