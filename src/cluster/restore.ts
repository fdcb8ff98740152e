import { alreadyExists, invalid } from '../api/errors';
import type { Client } from '../api/client';
import { isA, type Kind } from '../api/kind';
import { Namespaces } from '../api/kinds/core';
import { Nodes } from '../api/kinds/node';
import { isSystemPod, Pods } from '../api/kinds/workloads';
import { mergePatch } from '../api/merge-patch';
import { metadataProblems, tidyMetadata } from '../api/metadata';
import { isDeleting, type KubeObject, type Manifest, type OwnerReference } from '../api/object';
import { plural } from '../engine/rule';
import type { Put } from '../model/restorer';
import { impliedByPods } from './restore-workloads';
import type { World } from './world';

/** An object to restore, in its stored version, with its namespace filled in. */
export interface Saved {
  kind: Kind;
  object: Manifest;
}

/**
 * Stores objects as they stand: status, owners, ages and deletion under way. Throws `ApiError`,
 * having stored nothing, if one is invalid or already exists.
 */
export function restore(world: World, client: Client, saved: readonly Saved[]): KubeObject[] {
  const { api } = world;
  const usedUids = new Set(api.engine.trace.writes.map(({ object }) => object.metadata.uid));
  const complete = <T extends KubeObject>(kind: Kind<T>, manifest: Manifest<T>): T =>
    completed(world, client, kind, manifest, usedUids);
  const batch = new Map<string, { kind: Kind; object: KubeObject }>();
  const standIns: { kind: Kind; object: KubeObject }[] = [];
  const rows = new Set(
    saved.map(({ kind, object: { metadata } }) => rowOf(kind, metadata.namespace, metadata.name ?? '')),
  );
  const implied = impliedByPods(
    saved,
    (kind, namespace, name) => rows.has(rowOf(kind, namespace, name)) || !!client.view.get(kind, namespace, name),
  );
  for (const { kind, object: manifest } of [...saved, ...implied]) {
    const object = complete(kind, manifest);
    const { name, namespace } = object.metadata;
    const problems = metadataProblems(object.metadata, undefined).filter(
      (line) => !line.includes('ownerReferences.uid'),
    );
    if (problems.length > 0) throw invalid(kind, name, problems);
    const existing = batch.get(rowOf(kind, namespace, name))?.object ?? client.view.get(kind, namespace, name);
    if (existing && kind.id === Namespaces.id) continue;
    if (existing && isStandIn(world, existing)) standIns.push({ kind, object: existing });
    else if (existing) throw alreadyExists(kind, name, isDeleting(existing));
    // A set that takes another's place keeps its masters from the garbage collector.
    const kept = existing && world.model.isGroupKind(kind.id) ? { metadata: { uid: existing.metadata.uid } } : {};
    batch.set(rowOf(kind, namespace, name), { kind, object: mergePatch(object, kept) });
  }
  for (const { kind, object } of standIns) api.commit(client.server, kind, 'delete', object, client.origin);
  const store = <T extends KubeObject>(kind: Kind<T>, object: T, server: string = client.server): T => {
    const { namespace: name } = object.metadata;
    const absent =
      name && !api.view(server).get(Namespaces, undefined, name) && !batch.has(rowOf(Namespaces, undefined, name));
    if (absent) client.on(server).create(Namespaces, { metadata: { name } });
    return api.commit(server, kind, 'create', object, client.origin);
  };
  const stored = [...batch.values()].map(({ kind, object }) => ({
    kind,
    object: store(kind, withLiveOwners(world, client, object, batch)),
  }));
  const put: Put = (kind, manifest, server) => store(kind, complete(kind, manifest), server);
  const restorers = world.model.families.flatMap((family) => family.restorers ?? []);
  for (const { kind, object } of stored) {
    for (const restorer of restorers) if (restorer.kind.id === kind.id) restorer.supply(object, world, client, put);
  }
  noticeMissingNodes(world, client, stored);
  return stored.map(({ object }) => object);
}

/** What the starting cluster has in place of a real cluster's own workloads and configuration. A saved one replaces it. */
function isStandIn({ engine, api, model }: World, object: KubeObject): boolean {
  const { id, builtIn, partial } = api.catalog.ensure(object);
  const birth = engine.trace.writes.find((write) => write.object.metadata.uid === object.metadata.uid);
  if (isA(Pods, object)) return !!birth && birth.actor !== 'user' && isSystemPod(object);
  return (
    birth?.actor === 'installer' &&
    !isA(Nodes, object) &&
    !!(builtIn ?? partial ?? model.group(id, object)?.controlPlane)
  );
}

function noticeMissingNodes(
  { engine }: World,
  { view }: Client,
  stored: readonly { kind: Kind; object: KubeObject }[],
): void {
  const hosts = stored.flatMap(({ object }) => (isA(Pods, object) ? (object.spec.nodeName ?? []) : []));
  const missing = new Set(hosts.filter((name) => !view.get(Nodes, undefined, name)));
  if (missing.size > 0)
    engine.trace.notices.add(
      `Pods were loaded without ${plural(missing.size, 'Node')} that they run on, such as ${[...missing][0]}. They are removed, as after the loss of a Node.`,
    );
}

function rowOf(kind: Kind, namespace: string | undefined, name: string): string {
  return `${kind.id}/${kind.clusterScoped ? '' : namespace}/${name}`;
}

/** An edited copy of an object still has the original's uid, so a uid that is taken is drawn anew. */
function completed<T extends KubeObject>(
  { api }: World,
  client: Client,
  kind: Kind<T>,
  manifest: Manifest<T>,
  usedUids: Set<string>,
): T {
  const { clock, random } = api.engine;
  const { name = '', namespace = 'default', uid: savedUid, creationTimestamp, generation } = manifest.metadata;
  const uid =
    savedUid && !usedUids.has(savedUid)
      ? savedUid
      : random.uuid(random.next(`restored/${rowOf(kind, namespace, name)}`));
  usedUids.add(uid);
  const object = mergePatch(manifest, {
    apiVersion: kind.apiVersion,
    kind: kind.kind,
    metadata: {
      name,
      uid,
      namespace: kind.clusterScoped ? null : namespace,
      // Ages are compared as text, so a time in another zone is restated.
      creationTimestamp: clock.timestamp(creationTimestamp ? clock.msOf(creationTimestamp) : clock.nowMs),
      generation: generation ?? (kind.noGeneration ? null : 1),
      managedFields: null,
    },
  }) as T;
  const context = {
    previous: object,
    techPreview: api.installation.techPreview,
    profile: api.profileOf(client.server, namespace),
  };
  const defaulted = kind.defaults?.(object, context) ?? object;
  return { ...defaulted, metadata: tidyMetadata(defaulted.metadata) };
}

/** Points each owner reference at the object of that name. One whose owner is nowhere would get the object collected, so it is dropped. */
function withLiveOwners(
  { api }: World,
  client: Client,
  object: KubeObject,
  batch: Map<string, { object: KubeObject }>,
): KubeObject {
  const { ownerReferences, namespace, name } = object.metadata;
  if (!ownerReferences) return object;
  const live = ownerReferences.flatMap((reference): OwnerReference[] => {
    const kind = api.catalog.of(reference);
    const owner =
      kind &&
      (batch.get(rowOf(kind, namespace, reference.name))?.object ?? client.view.get(kind, namespace, reference.name));
    if (owner) return [{ ...reference, uid: owner.metadata.uid }];
    // The collector leaves alone an owner of a kind that is not installed.
    if (!kind)
      return [
        { ...reference, uid: reference.uid || api.engine.random.uuid(`owner/${reference.kind}/${reference.name}`) },
      ];
    // Hundreds of pods and workloads have such an owner, and none acts otherwise without it.
    if (api.catalog.of(object)?.builtIn) return [];
    api.engine.trace.notices.add(
      `${object.kind} ${name} is owned by ${reference.kind} ${reference.name}, which was not loaded. It was restored without that owner.`,
    );
    return [];
  });
  return { ...object, metadata: tidyMetadata({ ...object.metadata, ownerReferences: live }) };
}
