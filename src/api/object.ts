import { compareText } from '../engine/order';
import type * as engine from '../engine/trace';

export type StringMap = Record<string, string>;

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
}

export interface ObjectMeta {
  name: string;
  namespace?: string;
  generateName?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  creationTimestamp: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: StringMap;
  annotations?: StringMap;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
}

/** What the server fills in, as an object has it that the server has not seen. */
export const NOT_STORED = { uid: '', resourceVersion: '', creationTimestamp: '' } as const;

/** A stored object, in its real shape. It is never changed in place. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  spec?: object;
  status?: object;
}

/** An object before the server has completed it. */
export type Manifest<T extends KubeObject = KubeObject> = Omit<T, 'apiVersion' | 'kind' | 'metadata'> & {
  apiVersion?: string;
  kind?: string;
  metadata: Partial<ObjectMeta>;
};

/** Enough to name an object to the server. Any stored object will do. */
export interface Named {
  metadata: { name: string; namespace?: string };
}

export interface TemplateMeta {
  labels?: StringMap;
  annotations?: StringMap;
}

export type Trace = engine.Trace<KubeObject>;
export type Write = engine.Write<KubeObject>;
export type Origin = engine.Origin<KubeObject>;
export type ReconcileRecord = engine.ReconcileRecord<KubeObject>;

export function nameOf(object: Named): string {
  return object.metadata.name;
}

export function isDeleting(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

export function annotationOf(object: KubeObject | undefined, key: string): string | undefined {
  return object?.metadata.annotations?.[key];
}

export function labelOf(object: KubeObject | undefined, key: string): string | undefined {
  return object?.metadata.labels?.[key];
}

export function hasFinalizer(object: KubeObject, finalizer: string): boolean {
  return object.metadata.finalizers?.includes(finalizer) ?? false;
}

export function withFinalizer(object: KubeObject, finalizer: string): string[] {
  return [...withoutFinalizer(object, finalizer), finalizer];
}

export function withoutFinalizer(object: KubeObject, finalizer: string): string[] {
  return (object.metadata.finalizers ?? []).filter((held) => held !== finalizer);
}

export function controllerOf(object: KubeObject): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller === true);
}

/** A reference that owns without controlling. */
export function ownerReference({ apiVersion, kind, metadata }: KubeObject): OwnerReference {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid };
}

export function controllerReference({ apiVersion, kind, metadata }: KubeObject): OwnerReference {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true, blockOwnerDeletion: true };
}

/** The API group of `group/version`; empty for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

export function byName(a: Named, b: Named): number {
  return compareText(a.metadata.name, b.metadata.name);
}

/** Oldest first; creation times have whole seconds, so ties go by name. */
export function byCreation(a: KubeObject, b: KubeObject): number {
  return compareText(a.metadata.creationTimestamp, b.metadata.creationTimestamp) || byName(a, b);
}
