import { bind } from './binding';
import type { Client, DeleteOptions } from './client';
import { withConditions, type Condition, type Conditions } from './conditions';
import { evict } from './eviction';
import type { Kind } from './kind';
import type { Pod } from './kinds/workloads';
import { mergePatch, type Patch } from './merge-patch';
import { withoutFinalizer, type KubeObject, type Manifest, type Named } from './object';

/**
 * A controller's requests that write. It cannot read, so whatever a write is based on was read earlier, and another
 * writer may have come between. To be told of that by a conflict, send the `resourceVersion` that was read.
 */
export class WriteClient {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** The same caller, on another server. */
  on(server: string): WriteClient {
    return new WriteClient(this.#client.on(server));
  }

  create<T extends KubeObject>(kind: Kind<T>, manifest: NoInfer<Manifest<T>>): T {
    return this.#client.create(kind, manifest);
  }

  update<T extends KubeObject>(kind: Kind<T>, object: NoInfer<T>): T {
    return this.#client.update(kind, object);
  }

  updateStatus<T extends KubeObject>(kind: Kind<T>, object: NoInfer<T>): T {
    return this.#client.updateStatus(kind, object);
  }

  patch<T extends KubeObject>(kind: Kind<T>, target: Named, patch: NoInfer<Patch<T>>): T {
    return this.#client.patch(kind, target, patch);
  }

  patchStatus<T extends KubeObject>(kind: Kind<T>, target: Named, status: NoInfer<Patch<NonNullable<T['status']>>>): T {
    return this.#client.patchStatus(kind, target, status);
  }

  /** A server-side apply: the server merges the fields, and the conditions by their type. */
  applyStatus<T extends KubeObject & { status?: { conditions?: Conditions } }>(
    kind: Kind<T>,
    target: Named,
    fields: NoInfer<Patch<NonNullable<T['status']>>>,
    conditions: readonly Condition[],
  ): T {
    const stored = mergePatch(this.#client.get(kind, target), { status: fields });
    const now = this.#client.api.engine.clock.timestamp();
    const merged = conditions.length > 0 ? withConditions(stored.status?.conditions, conditions, now) : undefined;
    return this.#client.updateStatus(kind, mergePatch(stored, { status: { conditions: merged } }));
  }

  /** A strategic merge patch with `$deleteFromPrimitiveList`. */
  deleteFinalizer<T extends KubeObject>(kind: Kind<T>, target: Named, finalizer: string): T {
    const stored = this.#client.get(kind, target);
    const finalizers = withoutFinalizer(stored, finalizer);
    return this.#client.update(kind, mergePatch(stored, { metadata: { finalizers } }));
  }

  /** A strategic merge patch with `$patch: delete` for each of these owners. */
  deleteOwners<T extends KubeObject>(kind: Kind<T>, target: Named, uids: readonly string[]): T {
    const stored = this.#client.get(kind, target);
    const ownerReferences = stored.metadata.ownerReferences?.filter(({ uid }) => !uids.includes(uid));
    return this.#client.update(kind, mergePatch(stored, { metadata: { ownerReferences } }));
  }

  scale<T extends KubeObject>(kind: Kind<T>, target: Named, replicas: number, resourceVersion?: string): T {
    return this.#client.scale(kind, target, replicas, resourceVersion);
  }

  delete<T extends KubeObject>(kind: Kind<T>, target: Named, options?: DeleteOptions): T {
    return this.#client.delete(kind, target, options);
  }

  bind(pod: Named, nodeName: string): Pod {
    return bind(this.#client, pod, nodeName);
  }

  evict(pod: Named, graceSeconds?: number): Pod {
    return evict(this.#client, pod, graceSeconds);
  }

  /** Starts an API server for the Nodes of one namespace's Machines. */
  addServer(name: string, namespace: string): void {
    this.#client.api.addServer(name, namespace);
  }
}
