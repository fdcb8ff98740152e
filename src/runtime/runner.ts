import type { Api } from '../api/api';
import type { Listener, SharedCache } from '../api/cache';
import type { Caller } from '../api/client';
import { keyOf, parseKey, type Key } from '../api/key';
import type { Kind } from '../api/kind';
import { REQUEST_MS, WATCH_MS } from '../api/latency';
import type { Write } from '../api/object';
import type { Cloud } from '../cloud/cloud';
import type { Instance } from '../cloud/instance';
import { bound } from '../engine/copy';
import type { Chart } from './chart';
import { ChartActor } from './chart-actor';
import { Companions } from './companions';
import { accepts, watch, type Controller, type Watch, type WatchEvent } from './controller';
import { Reconcile } from './reconcile';
import { Process } from './process';
import { WorkQueue, type Item, type Wake } from './work-queue';

/** controller-runtime v0.21, pkg/controller/controller.go, the default rate limiter. */
const DEFAULT_BACKOFF = { baseMs: 5, maxMs: 1_000_000 };

function ownKey({ key }: WatchEvent): Key[] {
  return [key];
}

/** Runs one controller: watch events fill its queue, and its chart takes one key at a time. */
export class Runner {
  readonly process: Process;
  private readonly companions: Companions;
  private readonly queue: WorkQueue;
  private readonly watches: readonly Watch[];
  private actor: ChartActor<unknown> | undefined;
  private startScheduled = false;
  /** A new process fills its cache before its first reconcile, so it sees the last write of the one before. */
  private syncedAtMs = -Infinity;
  private step: { keys: Key[]; done: () => void } | undefined;

  constructor(
    readonly controller: Controller,
    caller: Caller,
    private readonly api: Api,
    cloud: Cloud,
    shared: SharedCache,
    /** By id: the charts that run in place of those of the source. */
    private readonly provided: Record<string, Chart | undefined>,
  ) {
    const { reconciles, watches = [] } = controller;
    this.watches = reconciles ? [watch(reconciles, ownKey), ...watches] : watches;
    const cache = shared.open(bound(this.listenerFor, this));
    this.process = new Process(controller.name, caller, api, cloud, cache, bound(this.restart, this));
    this.companions = new Companions(this.process, provided);
    this.queue = new WorkQueue(api.engine.clock, bound(this.scheduleNext, this));
    this.scheduleResync();
    if (controller.pollsInstance) cloud.onStateChange(bound(this.onInstance, this));
  }

  /** For a checkpoint: gives up its XState actors. False if one is not at rest. */
  shedActors(): boolean {
    if (this.actor?.busy) return false;
    this.actor = undefined;
    return this.companions.shedActors();
  }

  /** Freezes it, even in the middle of a reconcile. */
  hold(): void {
    this.process.held = true;
  }

  resume(): void {
    this.process.held = false;
    this.process.runParked();
    this.scheduleNext();
  }

  /** Loses memory and any half-done reconcile, then lists everything again. */
  restart(): void {
    this.syncedAtMs = this.api.engine.clock.nowMs + REQUEST_MS + WATCH_MS + 1;
    this.actor?.stop();
    this.actor = undefined;
    this.companions.stop();
    this.process.loseMemory();
    this.queue.clear();
    for (const key of this.listKeys(this.watches)) this.queue.add(this.queue.item(key), { trigger: 'start' });
    this.scheduleNext();
  }

  /**
   * Finishes a frozen reconcile, then runs one on the true state for each of its objects, or for those
   * called `name`. Returns false, and does nothing, if there is no such object.
   */
  stepOnce(name: string | undefined, done: () => void): boolean {
    this.process.stepping = true;
    const own = this.controller.reconciles ? this.watches.slice(0, 1) : this.watches;
    const keys = this.listKeys(own).filter((key) => name === undefined || parseKey(key).name === name);
    if (name !== undefined && keys.length === 0) return (this.process.stepping = false);
    this.step = { keys, done };
    this.process.runParked();
    this.scheduleNext();
    return true;
  }

  private listenerFor(kind: Kind): Listener | undefined {
    const watches = this.watches.filter(({ kinds }) => accepts(kinds, kind));
    return watches.length > 0 ? bound(this.onEvent, this, watches) : undefined;
  }

  private onEvent(watches: readonly Watch[], event: WatchEvent, cause: Write): void {
    for (const { keys } of watches)
      for (const woken of keys(event, this.process))
        this.queue.add(this.queue.item(woken), { trigger: 'watch', cause });
  }

  private onInstance(instance: Instance): void {
    for (const key of this.controller.pollsInstance?.(instance, this.process) ?? [])
      this.queue.add(this.queue.item(key), { trigger: 'resync' });
  }

  /** The keys that these watches give when every object is listed anew. */
  private listKeys(watches: readonly Watch[]): Key[] {
    const found = new Set<Key>();
    for (const { kinds, keys } of watches) {
      for (const kind of this.api.catalog.all().filter((candidate) => accepts(kinds, candidate))) {
        for (const server of this.api.servers) {
          for (const object of this.process.viewOf(server).list(kind)) {
            const event = { verb: 'create', server, key: keyOf(kind, object, server), kind, object } as const;
            for (const key of keys(event, this.process)) found.add(key);
          }
        }
      }
    }
    return [...found];
  }

  private scheduleResync(): void {
    const { resyncMs } = this.controller;
    if (resyncMs) this.api.engine.clock.after(resyncMs, bound(this.resync, this), 'background');
  }

  private resync(): void {
    for (const key of this.listKeys(this.watches.slice(0, 1)))
      this.queue.add(this.queue.item(key), { trigger: 'resync' });
    this.scheduleResync();
  }

  private scheduleNext(): void {
    if (this.startScheduled || this.actor?.busy) return;
    if (!this.step && (this.process.held || this.queue.empty)) return;
    this.startScheduled = true;
    this.api.engine.clock.after(0, () => this.startNext());
  }

  private startNext(): void {
    const { clock } = this.api.engine;
    if (clock.nowMs < this.syncedAtMs) return void clock.after(this.syncedAtMs - clock.nowMs, () => this.startNext());
    this.startScheduled = false;
    const next = this.takeNext();
    if (next) this.reconcile(next.item, next.wake);
    this.scheduleNext();
  }

  private takeNext(): { item: Item; wake: Wake } | undefined {
    if (!this.step) return this.process.held ? undefined : this.queue.take();
    const key = this.step.keys.shift();
    if (key !== undefined) return { item: this.queue.item(key), wake: { trigger: 'step' } };
    const { done } = this.step;
    this.step = undefined;
    this.process.stepping = false;
    done();
    return undefined;
  }

  private reconcile(item: Item, wake: Wake): void {
    const restMs = wake.trigger === 'step' ? 0 : item.restingUntilMs - this.api.engine.clock.nowMs;
    if (restMs > 0) return this.queue.addAfter(item, restMs, wake, true);
    const { chart } = this.controller;
    const reconcile = new Reconcile(this.process, this.companions, chart.id, item, wake);
    const work = this.controller.begin(reconcile);
    if (work === undefined) return this.requeue(item, reconcile);
    this.actor ??= new ChartActor(this.provided[chart.id] ?? chart, work, (ended) => this.onRest(ended));
    this.actor.work = work;
    this.actor.send('reconcile', () => reconcile);
  }

  private onRest(reconcile: Reconcile): void {
    const item = this.queue.item(reconcile.key);
    const restMs = this.controller.restMs?.(this.actor?.work);
    if (restMs) item.restingUntilMs = reconcile.clock.nowMs + restMs;
    if (!this.actor?.atStart) throw new Error(`${this.controller.name} is stuck in state ${reconcile.visit.state}`);
    this.requeue(item, reconcile);
    this.scheduleNext();
  }

  private requeue(item: Item, reconcile: Reconcile): void {
    const { error, requeue } = reconcile;
    const { cause } = reconcile.record;
    if (error) {
      const { baseMs, maxMs } = this.controller.backoff ?? DEFAULT_BACKOFF;
      const delayMs = Math.min(maxMs, baseMs * (1 << Math.min(item.failures++, 30)));
      reconcile.log(`Reconciler error for ${reconcile.name}: ${error.message}`, 'error');
      return this.queue.addAfter(item, delayMs, { trigger: 'retry', cause }, true);
    }
    item.failures = 0;
    if (requeue) this.queue.addAfter(item, requeue.delayMs, { trigger: 'timer', cause }, requeue.needed);
    else this.queue.relax(item);
    if (cause?.verb === 'delete') this.queue.dropIfIdle(item);
  }
}
