import type { Api } from '../api/api';
import type { Installation } from '../api/installation';
import type { Cache } from '../api/cache';
import type { Catalog } from '../api/catalog';
import type { Caller, Client } from '../api/client';
import type { Origin, Write } from '../api/object';
import type { View } from '../api/view';
import type { CloudApi } from '../cloud/cloud';
import type { Clock } from '../engine/clock';
import type { Badge } from '../engine/trace';
import type { Profile } from '../versions/profile';

export type WriteFault = { effect: 'delay'; delayMs: number } | { effect: 'fail' } | { effect: 'crash' };

/** What a controller can see, in a watch or in a reconcile. */
export interface Surroundings {
  readonly installation: Installation;
  readonly catalog: Catalog;
  readonly servers: readonly string[];
  readonly clock: Clock;
  /** Its lagging view of a server. */
  viewOf(server: string): View;
  /** The server where the Machines of a namespace have their Nodes. */
  nodeServerOf(namespace: string | undefined): string;
  /** The releases that run for a namespace. */
  profileOf(server: string, namespace: string | undefined): Profile;
  /** What it keeps between reconciles, one value for each `create` function. A restart loses it. */
  memory<M>(create: () => M): M;
}

/** What a controller's reconciles share: its cache, its memory, and what `sim` has done to it. */
export class Process implements Surroundings {
  held = false;
  /** During `sim step`: it runs though held, and reads the truth. */
  stepping = false;
  /** Added to each of its calls, when a run is tried with other timing. */
  slowMs = 0;
  private memories = new Map<() => unknown, unknown>();
  private parked: (() => void)[] = [];
  private readonly badges = new Map<string, [subject: string, slot: string]>();
  private readonly writeFaults = new Map<number, { fault: WriteFault; onFire?: () => void }>();
  private writesSent = 0;

  constructor(
    readonly name: string,
    private readonly caller: Caller,
    readonly api: Api,
    readonly cloud: CloudApi,
    readonly cache: Cache,
    /** Restarts the controller. */
    readonly crash: () => void,
  ) {}

  get installation(): Installation {
    return this.api.installation;
  }

  get clock(): Clock {
    return this.api.engine.clock;
  }

  get catalog(): Catalog {
    return this.api.catalog;
  }

  get servers(): readonly string[] {
    return this.api.servers;
  }

  client(origin: Origin, server: string): Client {
    return this.api.client(origin, server, this.caller);
  }

  viewOf(server: string): View {
    return this.stepping ? this.api.view(server) : this.cache.view(server);
  }

  nodeServerOf(namespace: string | undefined): string {
    return this.api.nodeServerOf(namespace);
  }

  profileOf(server: string, namespace: string | undefined): Profile {
    return this.api.profileOf(server, namespace);
  }

  shows(write: Write): boolean {
    return this.stepping || this.cache.shows(write);
  }

  /** How far along the log of writes its view is. */
  get seenWrites(): number {
    return this.stepping ? this.api.engine.trace.writes.length : this.cache.seenWrites;
  }

  get laggingKinds(): Record<string, number> | undefined {
    return this.stepping ? undefined : this.cache.laggingKinds();
  }

  memory<M>(create: () => M): M {
    let kept = this.memories.get(create) as M | undefined;
    if (kept === undefined) this.memories.set(create, (kept = create()));
    return kept;
  }

  badge(subject: string, slot: string, badge: Badge | undefined): void {
    if (badge) this.badges.set(`${subject} ${slot}`, [subject, slot]);
    else if (!this.badges.delete(`${subject} ${slot}`)) return;
    this.api.engine.trace.setBadge(subject, slot, badge);
  }

  get frozen(): boolean {
    return this.held && !this.stepping;
  }

  /** Runs `proceed` once the controller is thawed. */
  park(proceed: () => void): void {
    this.parked.push(proceed);
  }

  runParked(): void {
    for (const proceed of this.parked.splice(0)) this.api.engine.clock.after(0, proceed);
  }

  /** Returns how to withdraw the fault. */
  disturbWrite(nth: number, fault: WriteFault, onFire?: () => void): () => void {
    const ordinal = this.writesSent + nth;
    this.writeFaults.set(ordinal, { fault, onFire });
    return (): void => void this.writeFaults.delete(ordinal);
  }

  nextWriteFault(): WriteFault | undefined {
    const due = this.writeFaults.get(++this.writesSent);
    due?.onFire?.();
    return due?.fault;
  }

  loseMemory(): void {
    for (const [subject, slot] of [...this.badges.values()]) this.badge(subject, slot, undefined);
    this.memories = new Map();
    this.parked = [];
  }
}
