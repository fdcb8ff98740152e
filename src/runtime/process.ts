import type { Api, Installation } from '../api/api';
import type { Cache } from '../api/cache';
import type { Catalog } from '../api/catalog';
import { parseKey, type Key } from '../api/key';
import type { Write } from '../api/object';
import type { View } from '../api/view';
import type { CloudApi } from '../cloud/cloud';
import type { Badge } from '../engine/trace';
import type { Chart } from './chart';
import { ChartActor } from './chart-actor';
import type { Surroundings } from './controller';
import { Reconcile } from './reconcile';

export type WriteFault = { effect: 'delay'; delayMs: number } | { effect: 'fail' } | { effect: 'crash' };

/** A chart that outlives reconciles: a drain, a node group, a lookup. It makes its own calls and sleeps. */
export interface Companion<W> {
  readonly work: W;
  /** Whether it is waiting for a call or a sleep. */
  readonly busy: boolean;
  /** Whether it is in this state, or in one within it. */
  isIn(state: string): boolean;
  /** Runs it until it rests or waits. An event that its state does not list is ignored. */
  send(event: string): void;
  /** Ends it. The next request for its key starts afresh. */
  forget(): void;
}

/** What a controller's reconciles share: its cache, its memory, its companions, and what `sim` has done to it. */
export class Process implements Surroundings {
  held = false;
  /** During `sim step`: it runs though held, and reads the truth. */
  stepping = false;
  private memories = new Map<() => unknown, unknown>();
  private companions = new Map<string, ChartActor<unknown>>();
  private parked: (() => void)[] = [];
  private readonly badges = new Map<string, [subject: string, slot: string]>();
  private readonly writeFaults = new Map<number, { fault: WriteFault; onFire?: () => void }>();
  private writesSent = 0;

  constructor(
    readonly name: string,
    readonly api: Api,
    readonly cloud: CloudApi,
    readonly cache: Cache,
    /** By id: the charts that run in place of those of the source. */
    readonly provided: Record<string, Chart | undefined>,
    /** Restarts the controller. */
    readonly crash: () => void,
  ) {}

  get installation(): Installation {
    return this.api.installation;
  }

  get catalog(): Catalog {
    return this.api.catalog;
  }

  get servers(): readonly string[] {
    return this.api.servers;
  }

  viewOf(server: string): View {
    return this.stepping ? this.api.view(server) : this.cache.view(server);
  }

  nodeServerOf(namespace: string | undefined): string {
    return this.api.nodeServerOf(namespace);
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

  companion<W>(chart: Chart<W>, key: Key, create: () => W, cause: Write | undefined): Companion<W> {
    const id = `${chart.id} ${key}`;
    const actor = this.actorOf(id, chart, create);
    return {
      work: actor.work,
      isIn: (state) => `${actor.state}.`.startsWith(`${state}.`),
      get busy(): boolean {
        return actor.busy;
      },
      send: (event) => this.send(actor, event, key, cause),
      forget: (): void => {
        actor.stop();
        this.companions.delete(id);
      },
    };
  }

  consult<W>(chart: Chart<W>, work: W, event: string, key: Key, cause: Write | undefined): string {
    const actor = this.actorOf(chart.id, chart, () => work);
    actor.rewind(work);
    this.send(actor, event, key, cause);
    return actor.state;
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
    for (const actor of this.companions.values()) actor.stop();
    for (const [subject, slot] of [...this.badges.values()]) this.badge(subject, slot, undefined);
    this.companions = new Map();
    this.memories = new Map();
    this.parked = [];
  }

  private actorOf<W>(id: string, chart: Chart<W>, create: () => W): ChartActor<W> {
    let actor = this.companions.get(id) as ChartActor<W> | undefined;
    if (!actor) this.companions.set(id, (actor = new ChartActor<W>(this.provided[chart.id] ?? chart, create())));
    return actor;
  }

  private send(actor: ChartActor<unknown>, event: string, key: Key, cause: Write | undefined): void {
    actor.send(event, () => new Reconcile(this, actor.id, { key, parts: parseKey(key) }, { trigger: 'parent', cause }));
  }
}
