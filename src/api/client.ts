import type { Switch, SwitchValue } from '../versions/switch';
import { alreadyExists, ApiError, conflict, invalid, notFound } from './errors';
import { keyOf } from './key';
import type { Kind } from './kind';
import { Namespaces } from './kinds/core';
import { mergePatch, sameFields, sameJson, withField, type Patch } from './merge-patch';
import { generatedName, metadataProblems, tidyMetadata } from './metadata';
import {
  isDeleting,
  type KubeObject,
  type Manifest,
  type Named,
  type ObjectMeta,
  type Origin,
  type Write,
} from './object';
import type { Policy } from './policy';
import type { Store } from './store';
import type { View } from './view';

export type Cascade = 'background' | 'foreground' | 'orphan';

export interface DeleteOptions {
  cascade?: Cascade;
  gracePeriodSeconds?: number;
}

/** What every request of one client tells the server. */
export interface Caller {
  username?: string;
  /** By API group: the version that it was built against, if that is not the newest. */
  versions?: Readonly<Record<string, string>>;
}

/** What a request's URL says, beyond its object. */
interface Route {
  version?: string;
  subresource?: 'scale';
}

export const CASCADE_FINALIZERS = { foreground: 'foregroundDeletion', orphan: 'orphan' } as const;

/** A change to any other field is a new generation. */
const NOT_SPEC = ['metadata', 'status'];

/**
 * One caller's connection to one server, in stored API versions. Every method acts at once, and
 * throws `ApiError` on a refusal. A write that changes nothing returns the stored object and wakes nobody.
 */
export class Client {
  /** What admission had to say about this client's writes. */
  readonly warnings: string[] = [];
  /** Runs every rule but stores nothing. */
  dryRun = false;
  /** The server's true state, for live reads. */
  readonly view: View;

  constructor(
    readonly api: Store,
    /** By the id of their kind. */
    private readonly policies: ReadonlyMap<string, readonly Policy[]>,
    readonly server: string,
    readonly origin: Origin,
    private readonly caller: Caller,
  ) {
    this.view = api.view(server);
  }

  /** The same caller, on another server. */
  on(server: string): Client {
    return new Client(this.api, this.policies, server, this.origin, this.caller);
  }

  get<T extends KubeObject>(kind: Kind<T>, target: Named): T {
    return this.view.require(kind, target);
  }

  create<T extends KubeObject>(kind: Kind<T>, manifest: NoInfer<Manifest<T>>, route: Route = {}): T {
    const namespace = kind.clusterScoped ? undefined : (manifest.metadata.namespace ?? 'default');
    if (namespace !== undefined) this.requireNamespace(namespace);
    const name = manifest.metadata.name || this.generateName(kind, namespace, manifest.metadata.generateName);
    const metadata = mergePatch(manifest.metadata, {
      name,
      namespace: namespace ?? null,
      creationTimestamp: this.api.engine.clock.timestamp(),
      generation: kind.noGeneration ? null : 1,
      deletionTimestamp: null,
      deletionGracePeriodSeconds: null,
      managedFields: null,
    });
    const offered = Object.assign({}, manifest, { apiVersion: kind.apiVersion, kind: kind.kind, metadata }) as T;
    const object = this.admit(
      kind,
      kind.status === 'subresource' ? withStatus(offered, undefined) : offered,
      undefined,
      route,
    );
    const existing = this.view.get(kind, namespace, name);
    if (existing) throw alreadyExists(kind, name, isDeleting(existing));
    const uid = this.api.engine.random.uuid(this.drawKey(`${kind.id}/${namespace}/${name}`));
    return this.commit(kind, 'create', withField(object, 'metadata', withField(object.metadata, 'uid', uid)));
  }

  /** Replaces all but status. It conflicts if the object carries a resourceVersion that is no longer current. */
  update<T extends KubeObject>(kind: Kind<T>, object: NoInfer<T>, route: Route = {}): T {
    const previous = this.current(kind, object);
    const metadata = keepServerFields(object.metadata, previous.metadata);
    const typed = withField(withField(object, 'apiVersion', kind.apiVersion), 'kind', kind.kind);
    const offered = withField(kind.status ? withStatus(typed, previous.status) : typed, 'metadata', metadata);
    let next = this.admit(kind, offered, previous, route);
    if (sameJson(next, previous)) return previous;
    if (!sameFields(previous, next, NOT_SPEC)) next = withNextGeneration(next);
    return this.commit(kind, isReleased(next) ? 'delete' : 'update', next);
  }

  /** Replaces status alone, with the same version check as `update`. */
  updateStatus<T extends KubeObject>(kind: Kind<T>, object: NoInfer<T>): T {
    const previous = this.current(kind, object);
    if (sameJson(object.status, previous.status)) return previous;
    return this.commit(kind, 'update', withStatus(previous, object.status));
  }

  /** A merge patch. It has no version check, unless it sets `metadata.resourceVersion`. */
  patch<T extends KubeObject>(kind: Kind<T>, target: Named, patch: NoInfer<Patch<T>>): T {
    return this.update(kind, mergePatch(this.get(kind, target), patch));
  }

  patchStatus<T extends KubeObject>(kind: Kind<T>, target: Named, status: NoInfer<Patch<NonNullable<T['status']>>>): T {
    return this.updateStatus(kind, mergePatch(this.get(kind, target), { status }));
  }

  scale<T extends KubeObject>(kind: Kind<T>, target: Named, replicas: number, resourceVersion?: string): T {
    if (!kind.scalable) throw notFound(kind, target.metadata.name);
    const change = { spec: { replicas }, ...(resourceVersion && { metadata: { resourceVersion } }) };
    return this.update(kind, mergePatch(this.get(kind, target), change), { subresource: 'scale' });
  }

  /** Removes the object, or marks it as deleting while a finalizer or a grace period holds it. */
  delete<T extends KubeObject>(kind: Kind<T>, target: Named, options: DeleteOptions = {}): T {
    const previous = this.get(kind, target);
    const { deletionGracePeriodSeconds: granted, finalizers = [] } = previous.metadata;
    const grace = Math.min(kind.gracePeriodSeconds?.(previous, options.gracePeriodSeconds) ?? 0, granted ?? Infinity);
    const { clock } = this.api.engine;
    const marks = {
      finalizers: finalizersFor(finalizers, options.cascade),
      deletionTimestamp:
        grace === granted ? previous.metadata.deletionTimestamp : clock.timestamp(clock.nowMs + grace * 1000),
      deletionGracePeriodSeconds: grace,
    };
    const marked = withField(previous, 'metadata', tidyMetadata(Object.assign({}, previous.metadata, marks)));
    if (isReleased(marked)) return this.commit(kind, 'delete', previous);
    if (sameJson(marked, previous)) return previous;
    return this.commit(kind, 'update', isDeleting(previous) ? marked : withNextGeneration(marked));
  }

  private current<T extends KubeObject>(kind: Kind<T>, object: T): T {
    const previous = this.get(kind, object);
    const { resourceVersion, name } = object.metadata;
    if (resourceVersion && resourceVersion !== previous.metadata.resourceVersion) throw conflict(kind, name);
    return previous;
  }

  private requireNamespace(name: string): void {
    if (!isDeleting(this.get(Namespaces, { metadata: { name } }))) return;
    throw new ApiError('Forbidden', `unable to create new content in namespace ${name} because it is being terminated`);
  }

  private generateName(kind: Kind, namespace: string | undefined, prefix: string | undefined): string {
    if (!prefix) return '';
    for (;;) {
      const suffix = this.api.engine.random.nameSuffix(this.drawKey(`${kind.id}/${namespace}/${prefix}*`));
      const name = generatedName(prefix, suffix);
      if (!this.view.get(kind, namespace, name)) return name;
    }
  }

  /** A dry run draws from its own series, so that it cannot rename what is created later. */
  private drawKey(key: string): string {
    return this.api.engine.random.next(`${this.dryRun ? 'dry/' : ''}${this.server}/${key}`);
  }

  private admit<T extends KubeObject>(kind: Kind<T>, offered: T, previous: T | undefined, route: Route): T {
    const profile = this.api.profileOf(this.server, offered.metadata.namespace);
    const read: Switch[] = (profile.reading = []);
    try {
      return this.runAdmission(kind, offered, previous, route);
    } finally {
      profile.reading = undefined;
      for (const which of read) this.recordRead(which.name, profile.switchValue(which), kind, offered);
    }
  }

  private recordRead(name: string, switchValue: SwitchValue, kind: Kind, offered: KubeObject): void {
    const { clock, trace } = this.api.engine;
    if (!trace.wantsAdmissionRead(name, this.origin)) return;
    const when = { atMs: clock.nowMs, writeCount: trace.writes.length };
    trace.admissionReads.push({ ...this.origin, name, switchValue, ...when, key: keyOf(kind, offered, this.server) });
  }

  private runAdmission<T extends KubeObject>(kind: Kind<T>, offered: T, previous: T | undefined, route: Route): T {
    const { api, view } = this;
    const { installation } = api;
    const { techPreview, admission } = installation;
    const context = { previous, techPreview, profile: api.profileOf(this.server, offered.metadata.namespace) };
    let object = kind.defaults?.(offered, context) ?? offered;
    const problems = [
      ...metadataProblems(object.metadata, previous?.metadata),
      ...(kind.validate?.(object, context) ?? []),
    ];
    if (problems.length > 0) throw invalid(kind, object.metadata.name, problems);
    for (const policy of this.policies.get(kind.id) ?? []) {
      if (!admission && !policy.always) continue;
      const warn = (text: string): void => void this.warnings.push(text);
      const { username, versions } = this.caller;
      const { version = versions?.[kind.group] ?? kind.versions[0].name, subresource } = route;
      object =
        (policy.admit({
          object,
          previous,
          username,
          version,
          subresource,
          view,
          installation,
          profile: context.profile,
          warn,
        }) as T | undefined) ?? object;
    }
    return withField(object, 'metadata', tidyMetadata(object.metadata, previous?.metadata));
  }

  private commit<T extends KubeObject>(kind: Kind<T>, verb: Write['verb'], object: T): T {
    return this.dryRun ? object : this.api.commit(this.server, kind, verb, object, this.origin);
  }
}

function withStatus<T extends KubeObject>(object: T, status: object | undefined): T {
  return withField(object, 'status', status ?? undefined);
}

function keepServerFields(offered: ObjectMeta, stored: ObjectMeta): ObjectMeta {
  if (offered === stored) return offered;
  return mergePatch(offered, {
    uid: stored.uid,
    resourceVersion: stored.resourceVersion,
    creationTimestamp: stored.creationTimestamp,
    namespace: stored.namespace ?? null,
    generation: stored.generation ?? null,
    deletionTimestamp: stored.deletionTimestamp ?? null,
    deletionGracePeriodSeconds: stored.deletionGracePeriodSeconds ?? null,
    managedFields: null,
  });
}

function withNextGeneration<T extends KubeObject>(object: T): T {
  const { generation } = object.metadata;
  return generation === undefined ? object : mergePatch(object, { metadata: { generation: generation + 1 } });
}

/** Deleted, and held by nothing any more. */
function isReleased(object: KubeObject): boolean {
  return isDeleting(object) && !object.metadata.finalizers?.length && !object.metadata.deletionGracePeriodSeconds;
}

function finalizersFor(finalizers: string[], cascade: Cascade | undefined): string[] {
  if (!cascade) return finalizers;
  const collectors: string[] = Object.values(CASCADE_FINALIZERS);
  const others = finalizers.filter((name) => !collectors.includes(name));
  return cascade === 'background' ? others : [...others, CASCADE_FINALIZERS[cascade]];
}
