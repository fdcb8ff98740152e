import type { Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import type { KubeObject } from '../../../api/object';
import { watch, watchOwned, type Watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';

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
export function expectToSee(reconcile: Reconcile, written: KubeObject | undefined): void {
  const { awaited } = reconcile.memory(expectations);
  awaited.set(reconcile.key, Math.max(awaited.get(reconcile.key) ?? 0, Number(written?.metadata.resourceVersion ?? 0)));
}

export function cacheBehind(_work: unknown, reconcile: Reconcile): boolean {
  const { seen, awaited } = reconcile.memory(expectations);
  return (awaited.get(reconcile.key) ?? 0) > (seen.get(reconcile.server) ?? 0);
}
