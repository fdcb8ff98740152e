import type { KubeObject } from './object';

/** Gives the values under which an object is found. A table builds an index when it is first asked for it. */
export type Index<T extends KubeObject = KubeObject> = (object: T) => readonly string[];

export const byOwnerUid: Index = (object): string[] =>
  object.metadata.ownerReferences?.map((owner): string => owner.uid) ?? [];

/** Values are `key=value`. */
export const byLabel: Index = (object): string[] =>
  Object.entries(object.metadata.labels ?? {}).map(([key, value]): string => `${key}=${value}`);

export const byNamespace: Index = (object): string[] => [object.metadata.namespace ?? ''];

/** A set of rows that is listed in order of namespace and name, so that no result depends on history. */
class Bucket {
  readonly rows = new Set<string>();
  private sorted: string[] | undefined;

  add(row: string): void {
    this.rows.add(row);
    this.sorted = undefined;
  }

  remove(row: string): void {
    this.rows.delete(row);
    this.sorted = undefined;
  }

  inOrder(): string[] {
    return (this.sorted ??= [...this.rows].sort());
  }
}

function rowOf(namespace: string | undefined, name: string): string {
  return `${namespace ?? ''}/${name}`;
}

/** The objects of one kind, with their indexes. */
export class Table<T extends KubeObject = KubeObject> {
  /** Rises with every change, so that a reader can tell that nothing has. */
  revision = 0;
  private readonly objects = new Map<string, T>();
  private readonly everything = new Bucket();
  private readonly indexes = new Map<Index<T>, Map<string, Bucket>>();

  get size(): number {
    return this.objects.size;
  }

  get(namespace: string | undefined, name: string): T | undefined {
    return this.objects.get(rowOf(namespace, name));
  }

  all(): T[] {
    return this.read(this.everything);
  }

  /** Exact even within one second, which creation timestamps are not. */
  inCreationOrder(): T[] {
    return [...this.objects.values()];
  }

  lookup(index: Index<T>, value: string): T[] {
    return this.read(this.bucketsOf(index).get(value));
  }

  countOf(index: Index<T>, value: string): number {
    return this.bucketsOf(index).get(value)?.rows.size ?? 0;
  }

  put(object: T): void {
    const row = rowOf(object.metadata.namespace, object.metadata.name);
    const previous = this.objects.get(row);
    this.objects.set(row, object);
    if (!previous) this.everything.add(row);
    this.reindex(row, previous, object);
  }

  remove(object: T): void {
    const row = rowOf(object.metadata.namespace, object.metadata.name);
    const previous = this.objects.get(row);
    this.objects.delete(row);
    this.everything.remove(row);
    this.reindex(row, previous, undefined);
  }

  copy(): Table<T> {
    const table = new Table<T>();
    for (const object of this.objects.values()) table.put(object);
    table.revision = this.revision;
    return table;
  }

  private read(bucket: Bucket | undefined): T[] {
    return bucket?.inOrder().map((row): T => this.objects.get(row) as T) ?? [];
  }

  private bucketsOf(index: Index<T>): Map<string, Bucket> {
    let buckets = this.indexes.get(index);
    if (!buckets) {
      buckets = new Map();
      this.indexes.set(index, buckets);
      for (const [row, object] of this.objects) move(buckets, row, [], index(object));
    }
    return buckets;
  }

  private reindex(row: string, previous: T | undefined, next: T | undefined): void {
    this.revision++;
    for (const [index, buckets] of this.indexes) {
      if (index === byLabel && previous?.metadata.labels === next?.metadata.labels) continue;
      move(buckets, row, previous ? index(previous) : [], next ? index(next) : []);
    }
  }
}

function move(buckets: Map<string, Bucket>, row: string, from: readonly string[], to: readonly string[]): void {
  for (const value of from) {
    if (to.includes(value)) continue;
    const bucket = buckets.get(value);
    bucket?.remove(row);
    if (bucket?.rows.size === 0) buckets.delete(value);
  }
  for (const value of to) {
    if (from.includes(value)) continue;
    const bucket = buckets.get(value) ?? new Bucket();
    buckets.set(value, bucket);
    bucket.add(row);
  }
}
