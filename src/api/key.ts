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

export function keyFor(
  kind: { id: string },
  namespace: string | undefined,
  name: string,
  server: string = MAIN_SERVER,
): Key {
  return `${server}/${kind.id}/${namespace ?? ''}/${name}`;
}

export function parseKey(key: Key): KeyParts {
  const [server = '', kind = '', namespace = '', name = ''] = key.split('/');
  return { server, kind, namespace, name };
}
