import { bound } from '../engine/copy';
import { required } from '../engine/required';
import type { Api } from './api';
import type { Key } from './key';
import type { Kind } from './kind';
import { WATCH_MS } from './latency';
import type { KubeObject, Write } from './object';
import type { Table } from './table';
import { applyWrite, Snapshot, View } from './view';

export interface WatchEvent<T extends KubeObject = KubeObject> {
  verb: Write['verb'];
  server: string;
  key: Key;
  kind: Kind<T>;
  object: T;
  previous?: T;
}

export type Listener = (event: WatchEvent, write: Write) => void;

/** Who reads a cache: for each kind that it watches, what hears of a write once the cache shows it. */
export type Reader = (kind: Kind) => Listener | undefined;

/** The watch cache that all controllers share, as they share informers: the truth, `WATCH_MS` late. */
export class SharedCache {
  readonly snapshot = new Snapshot();
  /** How many writes have arrived. */
  seenWrites = 0;
  private readonly caches: Cache[] = [];
  /** By the id of the kind. */
  private readonly audiences = new Map<string, { kind: Kind; listeners: Listener[] }>();

  constructor(readonly api: Api) {
    api.onWrite(bound(this.send, this, bound(this.deliverNext, this)));
  }

  /** One controller's cache. */
  open(reader: Reader): Cache {
    const cache = new Cache(this, reader);
    this.caches.push(cache);
    this.regroup();
    return cache;
  }

  /** Call it when a cache follows other kinds than before. */
  regroup(): void {
    this.audiences.clear();
  }

  private send(deliver: () => void): void {
    this.api.engine.clock.after(WATCH_MS, deliver);
  }

  /** Deliveries take equally long, so the one that is due is always that of the next write. */
  private deliverNext(): void {
    const write = required(this.api.engine.trace.writes[this.seenWrites++]);
    this.snapshot.apply(write);
    const { kind, listeners } = this.audiences.get(write.kind) ?? this.gather(write.kind);
    const { verb, server, key, object, previous } = write;
    const event: WatchEvent = { verb, server, key, kind, object, previous };
    for (const hear of listeners) hear(event, write);
  }

  private gather(kindId: string): { kind: Kind; listeners: Listener[] } {
    const kind = required(this.api.catalog.withId(kindId));
    const audience = { kind, listeners: this.caches.flatMap((cache) => cache.listenerFor(kind) ?? []) };
    this.audiences.set(kindId, audience);
    return audience;
  }
}

/** A private copy of one kind, which runs late. */
interface Lag {
  byMs: number;
  tables: Map<string, Table>;
  /** Indexes of the writes on their way, oldest first. */
  pending: number[];
  lastArrivalMs: number;
}

/** One controller's view. It is the shared cache, except for the kinds that `sim lag` has slowed. */
export class Cache {
  private readonly lags = new Map<string, Lag>();
  private readonly views = new Map<string, View>();

  constructor(
    private readonly shared: SharedCache,
    private readonly reader: Reader,
  ) {}

  get seenWrites(): number {
    return this.shared.seenWrites;
  }

  view(server: string): View {
    let view = this.views.get(server);
    if (!view) this.views.set(server, (view = new View(bound(this.table, this, server))));
    return view;
  }

  /** Writes from now on arrive `byMs` later; 0 ends that, once those on their way are in. */
  lag(kindId: string, byMs: number): void {
    const { api, snapshot } = this.shared;
    const lag = this.lags.get(kindId);
    if (lag) lag.byMs = byMs;
    else {
      const tables = new Map(
        api.servers.map((server): [string, Table] => [server, snapshot.table(server, kindId).copy()]),
      );
      this.lags.set(kindId, { byMs, tables, pending: [], lastArrivalMs: -Infinity });
      for (const view of this.views.values()) view.forgetTables();
      this.shared.regroup();
    }
  }

  /** For each kind that is behind, how many writes of the log it reflects. */
  laggingKinds(): Record<string, number> | undefined {
    if (this.lags.size === 0) return undefined;
    let behind: Record<string, number> | undefined;
    for (const [kindId, { pending }] of this.lags) if (pending[0] !== undefined) (behind ??= {})[kindId] = pending[0];
    return behind;
  }

  shows(write: Write): boolean {
    return write.index < (this.lags.get(write.kind)?.pending[0] ?? this.seenWrites);
  }

  listenerFor(kind: Kind): Listener | undefined {
    const [hear, lag] = [this.reader(kind), this.lags.get(kind.id)];
    return lag ? bound(this.hearLate, this, lag, hear) : hear;
  }

  private hearLate(lag: Lag, hear: Listener | undefined, event: WatchEvent, write: Write): void {
    if (!lag.tables.has(write.server)) return hear?.(event, write);
    const { clock } = this.shared.api.engine;
    // A watch never reorders, even when the lag has just been shortened.
    lag.lastArrivalMs = Math.max(lag.lastArrivalMs, clock.nowMs + lag.byMs);
    lag.pending.push(write.index);
    clock.after(lag.lastArrivalMs - clock.nowMs, () => {
      lag.pending.shift();
      applyWrite(this.table(write.server, write.kind), write);
      hear?.(event, write);
    });
  }

  private table(server: string, kindId: string): Table {
    return this.lags.get(kindId)?.tables.get(server) ?? this.shared.snapshot.table(server, kindId);
  }
}
