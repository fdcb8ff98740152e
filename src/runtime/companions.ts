import { parseKey, type Key } from '../api/key';
import type { Write } from '../api/object';
import { ChartActor } from './chart-actor';
import type { Process } from './process';
import { Reconcile, type Chart, type Companion, type CompanionHost } from './reconcile';

/** A companion, as one reconcile has it. */
class Handle<W> implements Companion<W> {
  readonly work: W;

  constructor(
    private readonly host: Companions,
    private readonly id: string,
    private readonly actor: ChartActor<W>,
    private readonly key: Key,
    private readonly cause: Write | undefined,
  ) {
    this.work = actor.work;
  }

  get busy(): boolean {
    return this.actor.busy;
  }

  isIn(state: string): boolean {
    return `${this.actor.state}.`.startsWith(`${state}.`);
  }

  send(event: string): void {
    this.host.send(this.actor, event, this.key, this.cause);
  }

  forget(): void {
    this.host.forget(this.id, this.actor);
  }
}

/** The charts that run beside one controller's own. */
export class Companions implements CompanionHost {
  private actors = new Map<string, ChartActor<unknown>>();

  constructor(
    private readonly process: Process,
    /** By id: the charts that run in place of those of the source. */
    private readonly provided: Record<string, Chart | undefined>,
  ) {}

  companion<W>(chart: Chart<W>, key: Key, create: () => W, cause: Write | undefined): Companion<W> {
    const id = `${chart.id} ${key}`;
    return new Handle(this, id, this.actorOf(id, chart, create), key, cause);
  }

  consult<W>(chart: Chart<W>, work: W, event: string, key: Key, cause: Write | undefined): string {
    const actor = this.actorOf(chart.id, chart, () => work);
    actor.rewind(work);
    this.send(actor, event, key, cause);
    return actor.state;
  }

  /** False if one is busy. */
  shedActors(): boolean {
    return [...this.actors.values()].every((actor) => actor.shed());
  }

  stop(): void {
    for (const actor of this.actors.values()) actor.stop();
    this.actors = new Map();
  }

  send(actor: ChartActor<unknown>, event: string, key: Key, cause: Write | undefined): void {
    actor.send(
      event,
      () => new Reconcile(this.process, this, actor.id, { key, parts: parseKey(key) }, { trigger: 'parent', cause }),
    );
  }

  forget(id: string, actor: ChartActor<unknown>): void {
    actor.stop();
    this.actors.delete(id);
  }

  private actorOf<W>(id: string, chart: Chart<W>, create: () => W): ChartActor<W> {
    let actor = this.actors.get(id) as ChartActor<W> | undefined;
    if (!actor) this.actors.set(id, (actor = new ChartActor<W>(this.provided[chart.id] ?? chart, create())));
    return actor;
  }
}
