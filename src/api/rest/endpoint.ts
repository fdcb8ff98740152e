import type { Client } from '../client';
import { ApiError, conflict, notFound } from '../errors';
import { served, stored } from '../kind';
import { fieldsOf, isJsonObject, mergePatch, sameJson } from '../merge-patch';
import type { KubeObject, Named } from '../object';
import { selectorText, type LabelSelector } from '../selector';
import { decode, type FieldValidation } from './decode';
import { applyPatch, type PatchType } from './patches';
import { lackingFields } from './lacking-fields';
import { unservedNotice, type Resource } from './resource';
import { noticeUnreadFields } from './unread-fields';

export type Subresource = 'status' | 'scale';

interface Counted extends KubeObject {
  spec?: { replicas?: number; parallelism?: number; selector?: LabelSelector };
  status?: { replicas?: number };
}

const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** An object as one of its subresources shows it. */
export function subresourceOf(
  { kind }: Resource,
  object: KubeObject,
  subresource: Subresource | undefined,
): KubeObject {
  if (subresource && !(subresource === 'scale' ? kind.scalable : kind.status))
    throw notFound(kind, object.metadata.name);
  if (subresource !== 'scale') return object;
  const { metadata, spec, status }: Counted = object;
  const { name, namespace, uid, resourceVersion, creationTimestamp } = metadata;
  return {
    apiVersion: 'autoscaling/v1',
    kind: 'Scale',
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: { replicas: spec?.replicas ?? 0 },
    status: { replicas: status?.replicas ?? 0, selector: selectorText(spec?.selector) || undefined },
  };
}

/**
 * A user's writes to one kind, in one API version. What is sent is checked and converted before it
 * reaches `Client`, and what comes back is in the same version. Warnings collect in `client.warnings`.
 */
export class Endpoint {
  constructor(
    readonly client: Client,
    readonly resource: Resource,
    private readonly validation: FieldValidation = 'strict',
  ) {}

  get(target: Named): KubeObject {
    return this.serve(this.client.get(this.resource.kind, target));
  }

  create(manifest: object): KubeObject {
    const { kind, version } = this.resource;
    const sent = kind.status === 'subresource' ? { ...manifest, status: undefined } : manifest;
    return this.serve(this.client.create(kind, this.toStored(sent), { version: version.name }));
  }

  /** Replaces the object that `target` names, or one subresource of it. */
  replace(target: Named, manifest: object, subresource?: Subresource): KubeObject {
    const { client, resource } = this;
    const { kind } = resource;
    const previous = client.get(kind, target);
    const current = this.serve(previous);
    const shown = subresourceOf(resource, current, subresource);
    const sent = fieldsOf(manifest);
    const { name, resourceVersion } = fieldsOf(sent.metadata);
    if (name !== target.metadata.name)
      throw new ApiError(
        'BadRequest',
        `the name of the object (${name ?? ''}) does not match the name on the URL (${target.metadata.name})`,
      );
    if (resourceVersion && resourceVersion !== previous.metadata.resourceVersion) throw conflict(kind, name);
    if (sameJson(sent, shown)) return shown;
    if (subresource === 'scale') {
      const replicas = (isJsonObject(sent.spec) ? sent.spec.replicas : undefined) ?? 0;
      return subresourceOf(resource, this.scale(target, replicas), subresource);
    }
    if (subresource === 'status')
      return this.serve(client.updateStatus(kind, this.toStored({ ...current, status: sent.status }, previous)));
    const namespaced = mergePatch(sent, { metadata: { namespace: previous.metadata.namespace } });
    const whole = kind.status ? { ...namespaced, status: current.status } : namespaced;
    return this.serve(client.update(kind, this.toStored(whole, previous), { version: resource.version.name }));
  }

  patch(target: Named, type: PatchType, patch: unknown, subresource?: Subresource): KubeObject {
    const shown = subresourceOf(this.resource, this.get(target), subresource);
    return this.replace(target, applyPatch(shown, type, patch), subresource);
  }

  scale(target: Named, replicas: unknown): KubeObject {
    const { kind } = this.resource;
    if (!kind.scalable) throw notFound(kind, target.metadata.name);
    const previous = this.client.get(kind, target);
    this.toStored(mergePatch(this.serve(previous), { spec: { replicas } }), previous);
    return this.serve(this.client.scale(kind, target, replicas as number));
  }

  /** Checks a manifest and converts it, without writing it. */
  toStored(sent: object, previous?: KubeObject): KubeObject {
    const { client, resource } = this;
    const before = previous && this.serve(previous);
    const { object, warnings, notices } = decode(resource, fieldsOf(sent), this.validation, before);
    const profile = client.api.profileOf(client.server, object.metadata.namespace);
    for (const lacking of lackingFields(resource.kind, object, profile)) client.api.engine.trace.noticeLacking(lacking);
    const unserved = unservedNotice(resource, profile);
    for (const notice of unserved ? [unserved, ...notices] : notices) client.api.engine.trace.notices.add(notice);
    client.warnings.push(...warnings, ...this.finalizerWarnings(object, previous));
    this.requireRoom(object);
    const converted = stored(resource.kind, resource.version, object, previous, profile);
    noticeUnreadFields(resource, converted, previous, client.api.engine.trace);
    return converted;
  }

  private serve(object: KubeObject): KubeObject {
    return served(this.resource.kind, this.resource.version, object);
  }

  /** As the API server's generateWarningsFromObj does for custom resources. */
  private finalizerWarnings({ metadata }: KubeObject, previous: KubeObject | undefined): string[] {
    const known = [...STANDARD_FINALIZERS, ...(previous?.metadata.finalizers ?? [])];
    return (this.resource.kind.builtIn ? [] : (metadata.finalizers ?? []))
      .filter((name) => !name.includes('/') && !known.includes(name))
      .map(
        (name) =>
          `metadata.finalizers: "${name}": prefer a domain-qualified finalizer name including a path (/) to avoid accidental conflicts with other finalizer writers`,
      );
  }

  /** A count past the run's limit is refused now, and not after thousands of objects have been made. */
  private requireRoom({ spec }: Counted): void {
    const { kind } = this.resource;
    const wanted = kind.scalable ? spec?.replicas : kind.builtIn ? spec?.parallelism : undefined;
    if (typeof wanted === 'number' && !this.client.dryRun)
      this.client.api.engine.budget.require(kind.builtIn ? 'pods' : 'machines', wanted);
  }
}
