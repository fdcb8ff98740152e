import { countWhile } from '../engine/order';
import type { KubeObject } from './object';
import { matches, type LabelSelector } from './selector';

/** Gives the values under which an object is found. A table builds an index when it is first asked for it. */
export type Index<T extends KubeObject = KubeObject> = (object: T) => readonly string[];

const NOWHERE: readonly string[] = [];
const ONE_PLACE: readonly string[] = [''];

const together: Index = (): readonly string[] => ONE_PLACE;

export const byOwnerUid: Index = (object): readonly string[] =>
  object.metadata.ownerReferences?.map((owner) => owner.uid) ?? NOWHERE;

export const byNamespace: Index = (object): string[] => [object.metadata.namespace ?? ''];

const byLabel: Index = (object): string[] => labelPairs(object.metadata.labels);

function labelPairs(labels: Record<string, string> = {}): string[] {
  return Object.keys(labels).map((key) => `${key}=${labels[key]}`);
}

/** Whether an update is known to leave an object where it is in an index. */
function staysIn<T extends KubeObject>(index: Index<T>, { metadata: before }: T, { metadata }: T): boolean {
  if (index === byLabel) return before.labels === metadata.labels;
  if (index === byOwnerUid) return before.ownerReferences === metadata.ownerReferences;
  return index === together || index === byNamespace;
}

/** The place of one object, through all its versions. Indexes hold rows, so an update moves nothing in them. */
interface Row<T> {
  /** `namespace/name`, by which lists are ordered. */
  readonly id: string;
  object: T;
  /** Where each of the table's indexes has it. */
  readonly places: (readonly string[])[];
}

/** Past this many, to sort a bucket anew costs less than to keep it sorted. */
const MOST_UNLISTED_CHANGES = 1_000;

/** A set of rows that is listed in order of namespace and name, so that no result depends on history. */
class Bucket<T> {
  readonly rows = new Set<Row<T>>();
  /** Sorted when it is listed, and kept so while that goes on. */
  private sorted: Row<T>[] | undefined;
  private changesSinceListed = 0;

  add(row: Row<T>): void {
    if (this.rows.has(row)) return;
    this.rows.add(row);
    const sorted = this.listToChange();
    sorted?.splice(placeIn(sorted, row), 0, row);
  }

  remove(row: Row<T>): void {
    const sorted = this.rows.delete(row) ? this.listToChange() : undefined;
    sorted?.splice(placeIn(sorted, row), 1);
  }

  inOrder(): readonly Row<T>[] {
    this.changesSinceListed = 0;
    return (this.sorted ??= [...this.rows].sort((a, b) => (a.id < b.id ? -1 : 1)));
  }

  private listToChange(): Row<T>[] | undefined {
    if (++this.changesSinceListed > MOST_UNLISTED_CHANGES) this.sorted = undefined;
    return this.sorted;
  }
}

function placeIn<T>(sorted: readonly Row<T>[], { id }: Row<T>): number {
  return countWhile(sorted, (row) => row.id < id);
}

function objectsIn<T>(rows: Iterable<Row<T>> = []): T[] {
  const objects: T[] = [];
  for (const row of rows) objects.push(row.object);
  return objects;
}

/** The objects of one kind, with their indexes. */
export class Table<T extends KubeObject = KubeObject> {
  /** Rises with every change, so that a reader can tell that nothing has. */
  revision = 0;
  /** The revision at which an object last came, went or was relabelled. */
  private labelRevision = 0;
  private readonly namespaces = new Map<string, Map<string, Row<T>>>();
  private readonly rows = new Set<Row<T>>();
  private readonly indexes: { index: Index<T>; buckets: Map<string, Bucket<T>> }[] = [];
  private readonly selections = new WeakMap<LabelSelector, { labelRevision: number; rows: Row<T>[] }>();
  /** Each object that was put or removed since a `Follower` first looked. */
  private journal: T[] | undefined;

  get size(): number {
    return this.rows.size;
  }

  /** Starts the journal, which only grows. */
  get changes(): readonly T[] {
    return (this.journal ??= []);
  }

  get(namespace: string | undefined, name: string): T | undefined {
    return this.namespaces.get(namespace ?? '')?.get(name)?.object;
  }

  all(): T[] {
    return this.lookup(together, '');
  }

  /** Exact even within one second, which creation timestamps are not. */
  inCreationOrder(): T[] {
    return objectsIn(this.rows);
  }

  lookup(index: Index<T>, value: string): T[] {
    return objectsIn(this.bucketsOf(index).get(value)?.inOrder());
  }

  countOf(index: Index<T>, value: string): number {
    return this.bucketsOf(index).get(value)?.rows.size ?? 0;
  }

  /** In every namespace. A selector that is asked again is matched again only once some labels have changed. */
  select(selector: LabelSelector): T[] {
    let selection = this.selections.get(selector);
    if (selection?.labelRevision !== this.labelRevision) {
      const rows = this.candidatesFor(selector).filter((row) => matches(selector, row.object.metadata.labels));
      this.selections.set(selector, (selection = { labelRevision: this.labelRevision, rows }));
    }
    return objectsIn(selection.rows);
  }

  put(object: T): void {
    const { namespace = '', name } = object.metadata;
    let names = this.namespaces.get(namespace);
    if (!names) this.namespaces.set(namespace, (names = new Map()));
    let row = names.get(name);
    const before = row?.object;
    if (row) row.object = object;
    else {
      names.set(name, (row = { id: `${namespace}/${name}`, object, places: [] }));
      this.rows.add(row);
    }
    this.reindex(row, before, object);
  }

  remove({ metadata: { namespace = '', name } }: T): void {
    const row = this.namespaces.get(namespace)?.get(name);
    if (!row) return;
    this.namespaces.get(namespace)?.delete(name);
    this.rows.delete(row);
    this.reindex(row, row.object, undefined);
  }

  copy(): Table<T> {
    const table = new Table<T>();
    for (const { object } of this.rows) table.put(object);
    table.revision = this.revision;
    return table;
  }

  /** The rows with the rarest of the selector's labels, so that a small set among many costs little. */
  private candidatesFor({ matchLabels }: LabelSelector): readonly Row<T>[] {
    const [rarest] = labelPairs(matchLabels).sort((a, b) => this.countOf(byLabel, a) - this.countOf(byLabel, b));
    const bucket = rarest ? this.bucketsOf(byLabel).get(rarest) : this.bucketsOf(together).get('');
    return bucket?.inOrder() ?? [];
  }

  private bucketsOf(index: Index<T>): Map<string, Bucket<T>> {
    for (const known of this.indexes) if (known.index === index) return known.buckets;
    const buckets = new Map<string, Bucket<T>>();
    for (const row of this.rows) move(row, this.indexes.length, buckets, index(row.object));
    this.indexes.push({ index, buckets });
    return buckets;
  }

  private reindex(row: Row<T>, before: T | undefined, object: T | undefined): void {
    this.revision++;
    this.journal?.push(row.object);
    const isUpdate = before && object;
    if (!isUpdate || !staysIn(byLabel, before, object)) this.labelRevision = this.revision;
    let position = 0;
    for (const { index, buckets } of this.indexes) {
      if (!isUpdate || !staysIn(index, before, object)) move(row, position, buckets, object ? index(object) : NOWHERE);
      position++;
    }
  }
}

/** Tells a reader which objects of a table have changed since it last asked, so that it need not go through them all. */
export class Follower<T extends KubeObject> {
  private heard: number | undefined;

  constructor(readonly table: Table<T>) {}

  /** At first, every object. A version that it gives may since have been replaced or removed. */
  catchUp(): readonly T[] {
    const { changes } = this.table;
    const news = this.heard === undefined ? this.table.inCreationOrder() : changes.slice(this.heard);
    this.heard = changes.length;
    return news;
  }
}

/** Files a row under the values `to`, in the index at `position`. */
function move<T>(row: Row<T>, position: number, buckets: Map<string, Bucket<T>>, to: readonly string[]): void {
  const from = row.places[position] ?? NOWHERE;
  row.places[position] = to;
  for (const value of from) {
    if (to.includes(value)) continue;
    const bucket = buckets.get(value);
    bucket?.remove(row);
    if (bucket?.rows.size === 0) buckets.delete(value);
  }
  for (const value of to) {
    if (from.includes(value)) continue;
    let bucket = buckets.get(value);
    if (!bucket) buckets.set(value, (bucket = new Bucket()));
    bucket.add(row);
  }
}
