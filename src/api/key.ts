import type { Named } from './object';

/** The server that every world has. Hosted clusters add others. */
export const MAIN_SERVER = 'management';

/** Names an object across servers, as `server/kind id/namespace/name`. A controller's queue holds these. */
export type Key = string;

export interface KeyParts {
  server: string;
  kind: string;
  /** Empty for a cluster-scoped kind. */
  namespace: string;
  name: string;
}

export function keyOf(kind: { id: string }, object: Named, server: string = MAIN_SERVER): Key {
  return keyFor(kind, object.metadata.namespace, object.metadata.name, server);
}

/** More than a fleet has. Past it, keys are made anew. */
const MOST_KNOWN_NAMES = 20_000;
const MOST_NAMESAKES = 8;

/** By name. Every write and wake has a key, and a string that is made again is also stored and hashed again. */
const knownKeys = new Map<string, (Omit<KeyParts, 'name'> & { key: Key })[]>();

export function keyFor(
  kind: { id: string },
  namespace: string | undefined = '',
  name: string,
  server: string = MAIN_SERVER,
): Key {
  const namesakes = knownKeys.get(name) ?? [];
  for (const known of namesakes)
    if (known.kind === kind.id && known.namespace === namespace && known.server === server) return known.key;
  const key = [server, kind.id, namespace, name].join('/');
  if (knownKeys.size >= MOST_KNOWN_NAMES) knownKeys.clear();
  knownKeys.set(name, [{ server, kind: kind.id, namespace, key }, ...namesakes.slice(0, MOST_NAMESAKES - 1)]);
  return key;
}

export function parseKey(key: Key): KeyParts {
  const [server = '', kind = '', namespace = '', name = ''] = key.split('/');
  return { server, kind, namespace, name };
}
