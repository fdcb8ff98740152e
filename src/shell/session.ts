import { MAIN_SERVER, type Key } from '../api/key';
import type { World } from '../cluster/world';
import type { Coroutine } from '../engine/coroutine';

/** What `oc` keeps in its configuration file. */
export interface Kubeconfig {
  /** The current context. */
  context: string;
  /** The current namespace of each server that has one set. */
  namespaces: Record<string, string>;
  /** The context that other kubeconfig files were left at, by path, for as long as they keep their text. */
  files: Map<string, { text: string | undefined; context: string }>;
}

/** One script, as its commands see it. */
export interface Script {
  world: World;
  coroutine: Coroutine;
  kubeconfig: Kubeconfig;
  readOnly: boolean;
  kindsRead: Set<string>;
  keysRead: Set<Key>;
  /** Set inside `timeout`: no wait goes past `atMs`. Once one has, `abort` ends a script that goes on regardless. */
  deadline?: { atMs: number; passed: boolean; abort: AbortController };
}

export function startingKubeconfig(namespace: string): Kubeconfig {
  return { context: MAIN_SERVER, namespaces: { [MAIN_SERVER]: namespace }, files: new Map() };
}
