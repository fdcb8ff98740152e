import type { Budget } from '../engine/budget';
import type { Clock } from '../engine/clock';
import type { Random } from '../engine/random';
import type { Profile } from '../versions/profile';
import { Catalog } from './catalog';
import { fightIn, WRITES_PER_LOOK } from './fight';
import type { Installation } from './installation';
import { keyOf, MAIN_SERVER } from './key';
import type { Kind } from './kind';
import { withField } from './merge-patch';
import type { KubeObject, Origin, Trace, Write } from './object';
import { Snapshot, type View } from './view';

export interface Engine {
  clock: Clock;
  random: Random;
  budget: Budget;
  trace: Trace;
}

/** The true state of every API server of one world, and the one log of their writes. */
export class Store {
  readonly catalog: Catalog;
  readonly truth = new Snapshot();
  /** The main server first, then hosted ones in order of creation. */
  readonly servers: string[] = [MAIN_SERVER];
  private readonly hostedByNamespace = new Map<string, string>();
  private readonly listeners = new Set<(write: Write) => void>();

  constructor(
    readonly engine: Engine,
    readonly installation: Installation,
    kinds: readonly Kind[],
  ) {
    this.catalog = new Catalog(kinds);
  }

  view(server: string = MAIN_SERVER): View {
    return this.truth.view(server);
  }

  /** Adds a hosted cluster's server, whose Machines live in `namespace` of the main one. */
  addServer(name: string, namespace: string): void {
    if (!this.servers.includes(name)) this.servers.push(name);
    this.hostedByNamespace.set(namespace, name);
  }

  /** The server where the Machines of a namespace have their Nodes. */
  nodeServerOf(namespace: string | undefined): string {
    return this.hostedByNamespace.get(namespace ?? '') ?? MAIN_SERVER;
  }

  /** The release that reconciles the objects of a server and namespace. */
  profileOf(server: string, namespace: string | undefined): Profile {
    const hosted = server !== MAIN_SERVER || this.hostedByNamespace.has(namespace ?? '');
    return hosted ? this.installation.hostedProfile : this.installation.profile;
  }

  /** Hears of each write as it is made. Returns how to stop. */
  onWrite(listener: (write: Write) => void): () => void {
    this.listeners.add(listener);
    return (): void => void this.listeners.delete(listener);
  }

  /** Stores an object as it is, under the next resource version. All rules are the caller's business. */
  commit<T extends KubeObject>(server: string, kind: Kind<T>, verb: Write['verb'], next: T, origin: Origin): T {
    const { trace, clock, budget } = this.engine;
    budget.spend('writes');
    if (verb !== 'update') {
      budget.spend('objects', verb === 'create' ? 1 : -1);
      const resource = kind.countsAs?.(next);
      if (resource) budget.spend(resource, verb === 'create' ? 1 : -1);
    }
    const index = trace.writes.length;
    const object = withField(next, 'metadata', withField(next.metadata, 'resourceVersion', String(index + 1001)));
    const previous = this.view(server).get(kind, object.metadata.namespace, object.metadata.name);
    const { actor, reconcile, note, command } = origin;
    const key = keyOf(kind, object, server);
    const write: Write = {
      index,
      atMs: clock.nowMs,
      actor,
      reconcile,
      note,
      command,
      server,
      kind: kind.id,
      key,
      verb,
      previous,
      object,
    };
    trace.writes.push(write);
    this.truth.apply(write);
    for (const listener of this.listeners) listener(write);
    if (trace.writes.length % WRITES_PER_LOOK === 0) budget.exceeded ??= fightIn(trace.writes);
    return object;
  }
}
