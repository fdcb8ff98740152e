import type { Installation } from '../api/installation';
import type { Catalog } from '../api/catalog';
import { ApiError } from '../api/errors';
import { recordEvent } from '../api/events';
import type { Key, KeyParts } from '../api/key';
import type { Kind } from '../api/kind';
import { REQUEST_MS } from '../api/latency';
import type { KubeObject, Origin, ReconcileRecord, Write } from '../api/object';
import type { View } from '../api/view';
import { WriteClient } from '../api/write-client';
import type { CloudApi } from '../cloud/cloud';
import type { Budget } from '../engine/budget';
import type { Clock } from '../engine/clock';
import { bound } from '../engine/copy';
import type { Random } from '../engine/random';
import { required } from '../engine/required';
import { noteOf, type Facts, type Note, type Rule } from '../engine/rule';
import type { Badge, LogLine, Transition, Visit } from '../engine/trace';
import type { Profile } from '../versions/profile';
import type { SwitchValue, Switch } from '../versions/switch';
import type { MachineWith } from './machine-type';
import type { Process, Surroundings } from './process';
import { visitOf, withSwitch } from './visit';
import { Wait, type Polling } from './wait';
import type { Wake } from './work-queue';

/**
 * The context of every chart. The runtime fills it in place at the start of a reconcile, and actions change `work` in
 * place: XState would build a whole new snapshot for each `assign`.
 */
export interface ChartContext<W> {
  /** What the reconcile has read and worked out so far. */
  work: W;
  reconcile: Reconcile;
}

/** An XState machine whose working data is `W`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Chart<W = any> = MachineWith<ChartContext<W>>;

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

export interface CompanionHost {
  companion<W>(chart: Chart<W>, key: Key, create: () => W, cause: Write | undefined): Companion<W>;
  consult<W>(chart: Chart<W>, work: W, event: string, key: Key, cause: Write | undefined): string;
}

/** All that a chart's guards and actions can see and do during one reconcile. */
export class Reconcile implements Surroundings {
  readonly key: Key;
  readonly server: string;
  readonly namespace: string;
  readonly name: string;
  readonly clock: Clock;
  readonly random: Random;
  readonly record: ReconcileRecord;
  /** The failure so far. A reconcile that ends with one is retried with backoff; clear it to carry on as if well. */
  error: Error | undefined;
  /** When to run again, and whether the run must wait for that. */
  requeue: { delayMs: number; needed: boolean } | undefined;
  /** Whether `fail` was called in the current state. */
  failedHere = false;
  visit: Visit;
  /** The values that the guard being tried has compared. */
  compared: Facts | undefined;

  private readonly kindId: string;
  private reply: ((event: string) => void) | undefined;
  private wait: Wait | undefined;
  private lastWrite: Write | undefined;
  private stored = false;
  private attempt = 0;
  private retrying = false;
  private errorBeforeCall: Error | undefined;

  constructor(
    private readonly process: Process,
    private readonly companions: CompanionHost,
    chart: string,
    { key, parts }: { key: Key; parts: KeyParts },
    { trigger, cause }: Wake,
  ) {
    this.key = key;
    ({ server: this.server, kind: this.kindId, namespace: this.namespace, name: this.name } = parts);
    ({ clock: this.clock, random: this.random } = process.api.engine);
    const { nowMs } = this.clock;
    this.visit = visitOf('', nowMs);
    this.record = {
      controller: process.name,
      chart,
      key,
      trigger,
      cause,
      startMs: nowMs,
      endMs: nowMs,
      seenWrites: process.seenWrites,
      laggingKinds: process.laggingKinds,
      path: [this.visit],
      error: undefined,
      count: 1,
      lastStartMs: nowMs,
    };
  }

  // Looking

  get installation(): Installation {
    return this.process.installation;
  }

  get catalog(): Catalog {
    return this.process.catalog;
  }

  get budget(): Budget {
    return this.process.api.engine.budget;
  }

  get servers(): readonly string[] {
    return this.process.servers;
  }

  /** The kind that the key names. */
  get kind(): Kind {
    return required(this.catalog.withId(this.kindId));
  }

  /** The lagging view of the key's server. */
  get view(): View {
    return this.viewOf(this.server);
  }

  /** The lagging view of the server that has the Nodes of this namespace's Machines. */
  get nodeView(): View {
    return this.viewOf(this.nodeServer);
  }

  get nodeServer(): string {
    return this.nodeServerOf(this.namespace);
  }

  /** The time, as Kubernetes stores it. */
  get now(): string {
    return this.clock.timestamp();
  }

  viewOf(server: string): View {
    return this.process.viewOf(server);
  }

  profileOf(server: string, namespace: string | undefined): Profile {
    return this.process.profileOf(server, namespace);
  }

  nodeServerOf(namespace: string | undefined): string {
    return this.process.nodeServerOf(namespace);
  }

  /** The object of `kind` that has the key's namespace and name. */
  own<T extends KubeObject>(kind: Kind<T>): T | undefined {
    return this.view.get(kind, this.namespace, this.name);
  }

  memory<M>(create: () => M): M {
    return this.process.memory(create);
  }

  /** Reads a switch, and records that this state did. */
  switchValue<P extends SwitchValue>(which: Switch<P>): P {
    const switchValue = this.profileOf(this.server, this.namespace).switchValue(which);
    this.visit.switches = withSwitch(this.visit.switches, which.name, switchValue);
    return switchValue;
  }

  /** The long-lived chart that `key` has beside this controller. `create` gives its data the first time. */
  companion<W>(chart: Chart<W>, key: Key, create: () => W): Companion<W> {
    return this.companions.companion(chart, key, create, this.record.cause);
  }

  /** Asks a chart that makes no call, and whose root handles the event. Gives the state where it comes to rest. */
  consult<W>(chart: Chart<W>, work: W, event: string): string {
    return this.companions.consult(chart, work, event, this.key, this.record.cause);
  }

  // Telling

  /** Records a decision. The write that this state makes carries its last note. */
  note<F extends Facts>(rule: Rule<F>, facts: NoInfer<F>, more?: Pick<Note, 'about' | 'untilMs'>): void {
    const note = noteOf(rule, facts, more);
    if (this.visit.notes) this.visit.notes.push(note);
    else this.visit.notes = [note];
  }

  /** Tells the user of something that was accepted, but has no effect or had to be assumed. */
  notice(text: string): void {
    this.process.api.engine.trace.notices.add(text);
  }

  /** A notice that the release lacks what the user set, so that the run cannot judge it. */
  noticeLacking(text: string): void {
    this.process.api.engine.trace.noticeLacking(text);
  }

  /** A line for `oc logs`. */
  log(text: string, level: LogLine['level'] = 'info'): void {
    this.process.api.engine.trace.logs.push({
      atMs: this.clock.nowMs,
      controller: this.process.name,
      key: this.key,
      level,
      text,
    });
  }

  badge(subject: string, slot: string, badge: Badge | undefined): void {
    this.process.badge(subject, slot, badge);
  }

  /** Emits an Event. As with a real recorder, the reconcile does not wait for it. */
  event(
    about: KubeObject,
    type: 'Normal' | 'Warning',
    reason: string,
    message: string,
    server: string = this.server,
  ): void {
    const client = this.process.client({ actor: this.process.name, reconcile: this.record }, server);
    this.clock.after(REQUEST_MS, () => recordEvent(client, about, { type, reason, message }));
  }

  // Calling. A state makes at most one call, and the chart then gets `ok` or `failed`.

  /** `send` runs on the server a moment later, and `onReply` back here a moment after that. */
  write<T>(send: (client: WriteClient) => T, onReply?: (reply: T) => void): void {
    const client = new WriteClient(this.process.client(this.origin(), this.server));
    this.attempt = this.retrying ? this.attempt + 1 : 1;
    this.retrying = false;
    const fault = this.process.nextWriteFault();
    const perform = (): T => {
      if (fault?.effect === 'fail')
        throw new ApiError('InternalError', 'Internal error occurred: the write was made to fail');
      const { writes } = this.process.api.engine.trace;
      const before = writes.length;
      try {
        return send(client);
      } finally {
        if (writes.length > before) this.noteWrite(writes.at(-1));
        if (fault?.effect === 'crash') this.process.crash();
      }
    };
    this.newWait().forCall(perform, onReply, fault?.effect === 'delay' ? fault.delayMs : 0);
  }

  /** A read that goes to a server, past the cache. */
  read<T>(look: (view: View) => T, onReply: (reply: T) => void, server: string = this.server): void {
    this.newWait().forCall(() => look(this.process.api.view(server)), onReply);
  }

  /** Whether the write that failed met a conflict, and has been tried fewer than `attempts` times. */
  mayRetryConflict(attempts: number): boolean {
    return this.error instanceof ApiError && this.error.reason === 'Conflict' && this.attempt < attempts;
  }

  /** Forgets the last call's failure, and sleeps. The next write is another attempt at it. */
  retryAfter(delayMs: number): void {
    this.error = this.errorBeforeCall;
    this.retrying = true;
    this.sleep(delayMs);
  }

  cloud<T>(send: (cloud: CloudApi, origin: Origin) => T, onReply?: (reply: T) => void): void {
    const origin = this.origin();
    this.newWait().forCall(() => send(this.process.cloud, origin), onReply);
  }

  /** Blocks this chart, then sends it `ok`. The run may settle during a `background` sleep. */
  sleep(delayMs: number, timerClass: 'work' | 'background' = 'work'): void {
    this.store(false);
    this.newWait().forTime(delayMs, timerClass);
  }

  /** Blocks until the view shows this reconcile's last write. */
  awaitCache(polling: Polling = 'steady'): void {
    const shown = (): boolean => !this.lastWrite || this.process.shows(this.lastWrite);
    if (!shown()) this.newWait().forCache(shown, polling);
  }

  /** A test, for later, of whether the view shows what this reconcile has written so far. Undefined if that is nothing. */
  writesShown(): (() => boolean) | undefined {
    const { lastWrite, process } = this;
    return lastWrite && bound(process.shows, process, lastWrite);
  }

  // Ending

  fail(message: string): void {
    this.error = new Error(message);
    this.failedHere = true;
  }

  /** Runs again after a delay, for a deadline or for a poll that will find something. The run waits for it. */
  requeueAfter(delayMs: number): void {
    this.requeue = { delayMs: Math.min(delayMs, this.requeue?.delayMs ?? Infinity), needed: true };
  }

  /** Like `requeueAfter`, for a poll that finds nothing unless something else happens. The run may settle first. */
  pollAfter(delayMs: number): void {
    this.requeue = {
      delayMs: Math.min(delayMs, this.requeue?.delayMs ?? Infinity),
      needed: this.requeue?.needed ?? false,
    };
  }

  // For the chart's actor.

  get waiting(): boolean {
    return this.wait !== undefined;
  }

  begin(state: string, reply: (event: string) => void): void {
    this.visit.state = state;
    this.reply = reply;
  }

  take(transition: Transition, state: string): void {
    this.visit.exit = transition;
    this.dropWait();
    this.failedHere = false;
    this.visit = visitOf(state, this.clock.nowMs);
    this.record.path.push(this.visit);
    this.record.endMs = this.clock.nowMs;
  }

  end(): void {
    // A list that grew has room to spare, and a fleet's trace keeps a hundred thousand of these.
    this.record.path = this.record.path.slice();
    this.reply = undefined;
    if (this.error) this.record.error = this.error.message;
    this.store(true);
  }

  abandon(): void {
    this.dropWait();
    this.record.error = 'the controller was restarted';
    this.store(false);
  }

  private origin(): Origin {
    return { actor: this.process.name, reconcile: this.record, note: this.visit.notes?.at(-1) };
  }

  private noteWrite(write: Write | undefined): void {
    this.lastWrite = write;
    this.store(false);
  }

  private store(quiet: boolean): void {
    if (!this.stored) this.process.api.engine.trace.addReconcile(this.record, quiet);
    this.stored = true;
  }

  private newWait(): Wait {
    if (this.wait) throw new Error(`${this.record.chart}: state ${this.visit.state} makes more than one call`);
    this.errorBeforeCall = this.error;
    return (this.wait = new Wait(this.process, (error?: Error) => {
      this.wait = undefined;
      if (error) this.error = error;
      this.reply?.(error ? 'failed' : 'ok');
    }));
  }

  private dropWait(): void {
    this.wait?.drop();
    this.wait = undefined;
  }
}
