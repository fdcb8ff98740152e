import { bound } from '../engine/copy';
import { notFound } from './errors';
import type { Kind } from './kind';
import type { KubeObject, Named, Write } from './object';
import type { LabelSelector } from './selector';
import { byNamespace, byOwnerUid, Table, type Index } from './table';

/** Reads one server's objects: the truth, a controller's lagging cache, or a moment of a trace. Lists are in name order. */
export class View {
  private readonly tables = new Map<Kind, Table>();

  /** `tableWithId` is asked once for each kind. */
  constructor(private readonly tableWithId: (kindId: string) => Table) {}

  table<T extends KubeObject>(kind: Kind<T>): Table<T> {
    let table = this.tables.get(kind);
    if (!table) this.tables.set(kind, (table = this.tableWithId(kind.id)));
    return table as unknown as Table<T>;
  }

  /** Asks for its tables anew. */
  forgetTables(): void {
    this.tables.clear();
  }

  get<T extends KubeObject>(kind: Kind<T>, namespace: string | undefined, name: string): T | undefined {
    return this.table(kind).get(kind.clusterScoped ? undefined : namespace, name);
  }

  /** As a request would, it fails with NotFound. */
  require<T extends KubeObject>(kind: Kind<T>, { metadata }: Named): T {
    const object = this.get(kind, metadata.namespace, metadata.name);
    if (!object) throw notFound(kind, metadata.name);
    return object;
  }

  list<T extends KubeObject>(kind: Kind<T>, namespace?: string): T[] {
    return namespace && !kind.clusterScoped ? this.lookup(kind, byNamespace, namespace) : this.table(kind).all();
  }

  lookup<T extends KubeObject>(kind: Kind<T>, index: Index<T>, value: string): T[] {
    return this.table(kind).lookup(index, value);
  }

  ownedBy<T extends KubeObject>(kind: Kind<T>, owner: KubeObject): T[] {
    return this.lookup(kind, byOwnerUid, owner.metadata.uid);
  }

  select<T extends KubeObject>(kind: Kind<T>, namespace: string | undefined, selector: LabelSelector | undefined): T[] {
    if (!selector) return this.list(kind, namespace);
    const found = this.table(kind).select(selector);
    if (!namespace || kind.clusterScoped) return found;
    // Lists are in order of namespace, so the two ends tell whether any other is among them.
    const isHere = (object: T | undefined): boolean => object?.metadata.namespace === namespace;
    return isHere(found[0]) && isHere(found.at(-1)) ? found : found.filter(isHere);
  }
}

/** The tables of every server, kept up to date by applying writes. */
export class Snapshot {
  private readonly servers = new Map<string, { tables: Map<string, Table>; view: View }>();

  view(server: string): View {
    return this.serverNamed(server).view;
  }

  table(server: string, kindId: string): Table {
    const { tables } = this.serverNamed(server);
    let table = tables.get(kindId);
    if (!table) tables.set(kindId, (table = new Table()));
    return table;
  }

  apply(write: Write): void {
    applyWrite(this.table(write.server, write.kind), write);
  }

  undo(write: Write): void {
    const table = this.table(write.server, write.kind);
    if (write.previous) table.put(write.previous);
    else table.remove(write.object);
  }

  private serverNamed(name: string): { tables: Map<string, Table>; view: View } {
    let server = this.servers.get(name);
    if (!server) {
      server = { tables: new Map(), view: new View(bound(this.table, this, name)) };
      this.servers.set(name, server);
    }
    return server;
  }
}

export function applyWrite(table: Table, write: Write): void {
  if (write.verb === 'delete') table.remove(write.object);
  else table.put(write.object);
}
