import type { Resource } from '../engine/budget';
import type { Clock } from '../engine/clock';
import type { Profile } from '../versions/profile';
import type { KubeObject } from './object';
import type { Schema } from './schema';

/** A column of `oc get` after NAME: a JSONPath into the served object, as in a CRD, or a function. */
export interface Column<T extends KubeObject = KubeObject> {
  header: string;
  path?: string;
  /** The path leads to a timestamp, which prints as an age. */
  age?: boolean;
  cell?(object: T, clock: Clock): string;
  /** Only with `-o wide`. */
  wide?: boolean;
}

export const AGE: Column = { header: 'AGE', path: '.metadata.creationTimestamp', age: true };

export function conditionColumn(header: string, type: string, wide?: boolean): Column {
  return { header, path: `.status.conditions[?(@.type=="${type}")].status`, wide };
}

/** One API version of a kind. The conversions are absent for the version that is stored. */
export interface KindVersion<T extends KubeObject = KubeObject> {
  name: string;
  /** Of the fields beside `apiVersion`, `kind` and `metadata`. Without one, everything is kept. */
  schema?: Schema;
  columns?: readonly Column<T>[];
  /** Whether the release has this version. Asking for one that it lacks works, with a notice. */
  servedBy?(profile: Profile): boolean;
  fromStored?(stored: T): KubeObject;
  /** `previous` gives back what this version cannot express. */
  toStored?(served: KubeObject, previous: T | undefined, profile: Profile): T;
}

export interface WriteContext<T extends KubeObject> {
  /** Absent on create. */
  previous?: T;
  profile: Profile;
  /** Whether the cluster has the Tech Preview feature set, and with it those CRDs. */
  techPreview: boolean;
}

export interface KindDefinition<T extends KubeObject> {
  group: string;
  kind: string;
  /** By default the lower-case kind, made plural. */
  plural?: string;
  shortNames?: readonly string[];
  clusterScoped?: boolean;
  /** Newest first. The first is the one that is stored, and that controllers see. */
  versions: readonly [KindVersion<T>, ...KindVersion<T>[]];
  /** Part of Kubernetes itself, and so takes strategic merge patches. */
  builtIn?: boolean;
  /** Whether status is a subresource. Nodes also keep the status that they are created with. */
  status?: 'subresource' | 'subresource-and-create';
  /** Has the scale subresource, on `spec.replicas`. */
  scalable?: boolean;
  /** Built-in kinds such as Node and ConfigMap have no `metadata.generation`. */
  noGeneration?: boolean;
  /** The CRD has CEL rules, which adds a line to schema errors. */
  celRules?: boolean;
  /** Nothing simulates it: it is only stored, and a user who creates one gets a notice. */
  inert?: boolean;
  /** The playground has fewer of its objects than a real cluster, and less in each, so no ticket's are compared with them. */
  partial?: boolean;
  /** The limit that an object counts against, besides `objects`. */
  countsAs?(object: T): Resource | undefined;
  /** What `oc get` prints under NAME, if that is more than the name. */
  nameCell?(object: T): string;
  /** Paths that `--field-selector` accepts, besides name and namespace. */
  selectableFields?: readonly string[];
  /** Runs on every write but a status write. It returns its argument if nothing is missing. */
  defaults?(object: T, context: WriteContext<T>): T;
  /** The CRD's own rules, as `field: problem` lines. Webhooks and policies are a family's `admission`. */
  validate?(object: T, context: WriteContext<T>): string[];
  /** For graceful deletion: how long the object stays once deleted, given what the caller asked for. */
  gracePeriodSeconds?(object: T, requested: number | undefined): number;
}

export interface Kind<T extends KubeObject = KubeObject> extends KindDefinition<T> {
  /** `plural.group`, as error messages spell it. */
  id: string;
  plural: string;
  /** Of the stored version. */
  apiVersion: string;
}

export function defineKind<T extends KubeObject>(definition: KindDefinition<T>): Kind<T> {
  const { group, kind, versions } = definition;
  const plural = definition.plural ?? pluralOf(kind.toLowerCase());
  return {
    ...definition,
    plural,
    id: group ? `${plural}.${group}` : plural,
    apiVersion: apiVersionOf(group, versions[0].name),
  };
}

/** Whether a stored object is of this kind. */
export function isA<T extends KubeObject>(kind: Kind<T>, object: KubeObject | undefined): object is T {
  return object?.kind === kind.kind && object.apiVersion === kind.apiVersion;
}

function pluralOf(singular: string): string {
  if (singular.endsWith('s')) return `${singular}es`;
  return /[^aeiou]y$/.test(singular) ? `${singular.slice(0, -1)}ies` : `${singular}s`;
}

export function apiVersionOf(group: string, version: string): string {
  return group ? `${group}/${version}` : version;
}

/** The version that `oc` uses unless told otherwise. */
export function preferredVersion<T extends KubeObject>(kind: Kind<T>, profile: Profile): KindVersion<T> {
  return kind.versions.find((version) => version.servedBy?.(profile) ?? true) ?? kind.versions[0];
}

/** A stored object as one API version shows it. */
export function served<T extends KubeObject>(kind: Kind<T>, version: KindVersion<T>, stored: T): KubeObject {
  const converted = version.fromStored?.(stored) ?? stored;
  const apiVersion = apiVersionOf(kind.group, version.name);
  return converted.apiVersion === apiVersion ? converted : { ...converted, apiVersion };
}

/** The inverse of `served`. */
export function stored<T extends KubeObject>(
  kind: Kind<T>,
  version: KindVersion<T>,
  object: KubeObject,
  previous: T | undefined,
  profile: Profile,
): T {
  return { ...(version.toStored?.(object, previous, profile) ?? (object as T)), apiVersion: kind.apiVersion };
}
