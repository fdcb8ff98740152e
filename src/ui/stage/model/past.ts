import type { Kind } from '../../../api/kind';
import type { KubeObject, Write } from '../../../api/object';
import { matches, type LabelSelector } from '../../../api/selector';
import { Table, type Index } from '../../../api/table';
import { Snapshot } from '../../../api/view';
import { required } from '../../../engine/required';
import { Versions, type Cursor, type Kept } from './cursor';

/** A version of an object that an index has under some value. */
interface Filed {
  write: Write;
  /** The index of the write that made the object. */
  born: number;
  /** The index of its next write. */
  ended: number;
}

interface Bucket<T> {
  /** In order of their writes. */
  versions: Filed[];
  oldestFirst?: Kept<T[]>;
  byName?: Kept<T[]>;
}

function idOf({ metadata: { namespace = '', name } }: KubeObject): string {
  return `${namespace}/${name}`;
}

/** Every version that an index has ever had under each value. */
class PastIndex<T extends KubeObject> {
  readonly buckets = new Map<string, Bucket<T>>();
  /** By key, while the object lives. */
  private readonly open = new Map<string, Filed>();
  private read = 0;

  constructor(private readonly index: Index<T>) {}

  catchUp(writes: readonly Write[]): void {
    for (; this.read < writes.length; this.read++) {
      const write = required(writes[this.read]);
      const before = this.open.get(write.key);
      if (before) before.ended = write.index;
      if (write.verb === 'delete') this.open.delete(write.key);
      else this.file({ write, born: before?.born ?? write.index, ended: Infinity });
    }
  }

  private file(filed: Filed): void {
    this.open.set(filed.write.key, filed);
    for (const value of new Set(this.index(filed.write.object as T))) {
      const bucket = this.buckets.get(value);
      if (bucket) bucket.versions.push(filed);
      else this.buckets.set(value, { versions: [filed] });
    }
  }
}

/** The objects of one kind at the cursor. Its lists are shared: do not change them. */
export class PastTable<T extends KubeObject = KubeObject> extends Table<T> {
  readonly writes: Write[] = [];
  private linked = 0;
  private readonly byKey = new Map<string, Versions<Write>>();
  private readonly byName = new Map<string, Map<string, Versions<Write>>>();
  private readonly pastIndexes = new Map<Index<T>, PastIndex<T>>();

  constructor(private readonly cursor: Cursor) {
    super();
  }

  override get size(): number {
    return this.lastWrites().length;
  }

  override get(namespace: string | undefined, name: string): T | undefined {
    this.link();
    const versions = this.byName.get(namespace ?? '')?.get(name);
    return versions?.read(this.cursor.writes)?.object as T | undefined;
  }

  /** The last write of each object, in the order in which their keys were first used. */
  lastWrites(): Write[] {
    this.link();
    const found: Write[] = [];
    for (const versions of this.byKey.values()) {
      const write = versions.read(this.cursor.writes);
      if (write) found.push(write);
    }
    return found;
  }

  override inCreationOrder(): T[] {
    return this.lastWrites().map(({ object }) => object as T);
  }

  override lookup(index: Index<T>, value: string): T[] {
    const bucket = this.bucketsBy(index).get(value);
    if (!bucket) return [];
    if (!this.cursor.holds(bucket.byName))
      bucket.byName = this.cursor.keep(() => this.present(bucket).toSorted((a, b) => (idOf(a) < idOf(b) ? -1 : 1)));
    return [...bucket.byName.value];
  }

  /** As `lookup`, in order of creation. */
  oldestFirst(index: Index<T>, value: string): readonly T[] {
    const bucket = this.bucketsBy(index).get(value);
    return bucket ? this.present(bucket) : [];
  }

  /** Every value that the index has at any time. */
  valuesOf(index: Index<T>): Iterable<string> {
    return this.bucketsBy(index).keys();
  }

  override countOf(index: Index<T>, value: string): number {
    return this.oldestFirst(index, value).length;
  }

  override select(selector: LabelSelector): T[] {
    return this.all().filter(({ metadata }) => matches(selector, metadata.labels));
  }

  private present(bucket: Bucket<T>): T[] {
    if (!this.cursor.holds(bucket.oldestFirst))
      bucket.oldestFirst = this.cursor.keep(() => this.among(bucket.versions));
    return bucket.oldestFirst.value;
  }

  private among(versions: readonly Filed[]): T[] {
    const place = this.cursor.writes;
    const found: Filed[] = [];
    for (const filed of versions) {
      if (filed.ended < place.at) place.narrow(filed.ended + 1, place.until);
      else if (filed.write.index < place.at) {
        place.narrow(filed.write.index + 1, Math.min(filed.ended + 1, place.until));
        found.push(filed);
      } else {
        place.narrow(0, filed.write.index + 1);
        break;
      }
    }
    return found.sort((a, b) => a.born - b.born).map(({ write }) => write.object as T);
  }

  private bucketsBy(index: Index<T>): Map<string, Bucket<T>> {
    let past = this.pastIndexes.get(index);
    if (!past) this.pastIndexes.set(index, (past = new PastIndex(index)));
    past.catchUp(this.writes);
    return past.buckets;
  }

  private link(): void {
    for (; this.linked < this.writes.length; this.linked++) {
      const write = required(this.writes[this.linked]);
      const versions = this.byKey.get(write.key) ?? this.newVersions(write);
      versions.add(write.index, write.verb === 'delete' ? undefined : write);
    }
  }

  private newVersions({ key, object }: Write): Versions<Write> {
    const { namespace = '', name } = object.metadata;
    const versions = new Versions<Write>();
    this.byKey.set(key, versions);
    this.byName.set(namespace, (this.byName.get(namespace) ?? new Map()).set(name, versions));
    return versions;
  }
}

/**
 * The objects at any point of a trace. Unlike a `Replay` it applies no writes: each read finds the version at the
 * cursor. So a far jump costs no more than a near one, and a kind that nobody reads costs nothing.
 */
export class Past extends Snapshot {
  private readonly pastTables = new Map<string, Map<string, PastTable>>();
  private read = 0;

  constructor(
    private readonly writes: readonly Write[],
    private readonly cursor: Cursor,
  ) {
    super();
  }

  seek(writeCount: number): void {
    const { writes, cursor } = this;
    for (; this.read < writes.length; this.read++) {
      const write = required(writes[this.read]);
      this.table(write.server, write.kind).writes.push(write);
    }
    cursor.writes.length = writes.length;
    cursor.writes.at = Math.max(0, Math.min(writeCount, writes.length));
  }

  override table(server: string, kindId: string): PastTable {
    let tables = this.pastTables.get(server);
    if (!tables) this.pastTables.set(server, (tables = new Map()));
    let table = tables.get(kindId);
    if (!table) tables.set(kindId, (table = new PastTable(this.cursor)));
    return table;
  }

  tableOf<T extends KubeObject>(server: string, kind: Kind<T>): PastTable<T> {
    return this.table(server, kind.id) as unknown as PastTable<T>;
  }
}
