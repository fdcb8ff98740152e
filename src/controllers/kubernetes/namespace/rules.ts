import { plural, type Rule } from '../../../engine/rule';
import { vendoredSource } from '../source';

const FILE = 'controller/namespace/deletion/namespaced_resources_deleter.go';

export const CONTENT_DELETED: Rule<{ namespace: string; object: string }> = {
  id: 'namespace/content-deleted',
  effect: 'acts',
  source: vendoredSource(FILE, 'Delete'),
  evidence: 'read',
  say: ({ namespace, object }) => `Namespace ${namespace} was deleted, so it deletes ${object}.`,
};

export const CONTENT_REMAINS: Rule<{ namespace: string; remaining: number; first: string; because: string[] }> = {
  id: 'namespace/content-remains',
  effect: 'waits',
  source: vendoredSource(FILE, 'Delete'),
  evidence: 'read',
  say: ({ namespace, remaining, first }) =>
    `Namespace ${namespace} stays Terminating for ${plural(remaining, 'object')}, such as ${first}.`,
  release: () => 'It goes when it is empty.',
};

export const RELEASED: Rule<{ namespace: string }> = {
  id: 'namespace/released',
  effect: 'reports',
  source: vendoredSource(FILE, 'finalizeNamespace'),
  evidence: 'read',
  say: ({ namespace }) => `Namespace ${namespace} is empty, so it removes its finalizer.`,
};
