import type { Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import type { KubeObject } from '../../../api/object';
import { watch, watchOwned, type Watch } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';

// A workload controller must not act again until its cache shows what it last did, or it would do it twice.
// A watch never reorders, so one resource version for each workload is enough to tell.

function expectations(): { seen: Map<string, number>; awaited: Map<Key, number> } {
  return { seen: new Map(), awaited: new Map() };
}

/** Wakes the owner of a changed dependent, and keeps track of how far the cache has come. */
export function watchDependents(dependents: Kind, owner: Kind): Watch {
  const owned = watchOwned(dependents, owner);
  return watch(dependents, (event, around): readonly Key[] => {
    const { seen } = around.memory(expectations);
    seen.set(event.server, Math.max(seen.get(event.server) ?? 0, Number(event.object.metadata.resourceVersion)));
    return owned.keys(event, around);
  });
}

/** Give it the reply to a write of a dependent. */
export function expectToSee(pass: Pass, written: KubeObject | undefined): void {
  const { awaited } = pass.memory(expectations);
  awaited.set(pass.key, Math.max(awaited.get(pass.key) ?? 0, Number(written?.metadata.resourceVersion ?? 0)));
}

export function cacheBehind(_work: unknown, pass: Pass): boolean {
  const { seen, awaited } = pass.memory(expectations);
  return (awaited.get(pass.key) ?? 0) > (seen.get(pass.server) ?? 0);
}
