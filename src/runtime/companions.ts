import { parseKey, type Key } from '../api/key';
import type { Write } from '../api/object';
import { ChartActor } from './chart-actor';
import type { Process } from './process';
import { Reconcile, type Chart, type Companion, type CompanionHost } from './reconcile';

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
    const actor = this.actorOf(id, chart, create);
    return {
      work: actor.work,
      isIn: (state) => `${actor.state}.`.startsWith(`${state}.`),
      get busy(): boolean {
        return actor.busy;
      },
      send: (event) => this.send(actor, event, key, cause),
      forget: () => {
        actor.stop();
        this.actors.delete(id);
      },
    };
  }

  consult<W>(chart: Chart<W>, work: W, event: string, key: Key, cause: Write | undefined): string {
    const actor = this.actorOf(chart.id, chart, () => work);
    actor.rewind(work);
    this.send(actor, event, key, cause);
    return actor.state;
  }

  /** Those that are only consulted hold nothing. False if there is any other. */
  shedActors(): boolean {
    if ([...this.actors].some(([id, actor]) => id !== actor.id)) return false;
    this.actors.clear();
    return true;
  }

  stop(): void {
    for (const actor of this.actors.values()) actor.stop();
    this.actors = new Map();
  }

  private actorOf<W>(id: string, chart: Chart<W>, create: () => W): ChartActor<W> {
    let actor = this.actors.get(id) as ChartActor<W> | undefined;
    if (!actor) this.actors.set(id, (actor = new ChartActor<W>(this.provided[chart.id] ?? chart, create())));
    return actor;
  }

  private send(actor: ChartActor<unknown>, event: string, key: Key, cause: Write | undefined): void {
    actor.send(
      event,
      () => new Reconcile(this.process, this, actor.id, { key, parts: parseKey(key) }, { trigger: 'parent', cause }),
    );
  }
}
