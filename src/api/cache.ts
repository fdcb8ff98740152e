import type { Api } from './api';
import { WATCH_MS } from './latency';
import type { Write } from './object';
import type { Table } from './table';
import { applyWrite, Snapshot, View } from './view';

/** The watch cache that all controllers share, as they share informers: the truth, `WATCH_MS` late. */
export class SharedCache {
  readonly snapshot = new Snapshot();
  /** How many writes have arrived. */
  seenWrites = 0;
  private readonly readers: Cache[] = [];

  constructor(readonly api: Api) {
    api.onWrite((write): void => void api.engine.clock.after(WATCH_MS, (): void => this.deliver(write)));
  }

  /** One controller's cache. `onEvent` hears of each write once that cache shows it. */
  open(onEvent: (write: Write) => void): Cache {
    const cache = new Cache(this, onEvent);
    this.readers.push(cache);
    return cache;
  }

  private deliver(write: Write): void {
    this.snapshot.apply(write);
    this.seenWrites = write.index + 1;
    for (const reader of this.readers) reader.receive(write);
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
    private readonly onEvent: (write: Write) => void,
  ) {}

  get seenWrites(): number {
    return this.shared.seenWrites;
  }

  view(server: string): View {
    let view = this.views.get(server);
    if (!view) this.views.set(server, (view = new View((kindId): Table => this.table(server, kindId))));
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
    }
  }

  /** For each kind that is behind, how many writes of the log it reflects. */
  laggingKinds(): Record<string, number> | undefined {
    let behind: Record<string, number> | undefined;
    for (const [kindId, { pending }] of this.lags) if (pending[0] !== undefined) (behind ??= {})[kindId] = pending[0];
    return behind;
  }

  shows(write: Write): boolean {
    return write.index < (this.lags.get(write.kind)?.pending[0] ?? this.seenWrites);
  }

  receive(write: Write): void {
    const lag = this.lags.get(write.kind);
    if (!lag?.tables.has(write.server)) return this.onEvent(write);
    const { clock } = this.shared.api.engine;
    // A watch never reorders, even when the lag has just been shortened.
    lag.lastArrivalMs = Math.max(lag.lastArrivalMs, clock.nowMs + lag.byMs);
    lag.pending.push(write.index);
    clock.after(lag.lastArrivalMs - clock.nowMs, (): void => {
      lag.pending.shift();
      applyWrite(this.table(write.server, write.kind), write);
      this.onEvent(write);
    });
  }

  private table(server: string, kindId: string): Table {
    return this.lags.get(kindId)?.tables.get(server) ?? this.shared.snapshot.table(server, kindId);
  }
}
