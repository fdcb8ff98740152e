import type { World } from '../../cluster/world';
import { compareText } from '../../engine/order';
import type { Inventory } from '../inventory/inventory';
import type { History } from '../inventory/history';
import type { Resource } from '../inventory/resource';
import { isMachine, nounOf, type Api, type Noun } from '../noun';
import type { Row } from '../shown/table';
import { isLook } from '../steps/step';
import { Identities } from './identity';

/** What is known of a ticket before any run. */
export interface Ticket {
  inventory: Inventory;
  history: History;
  /** The workloads whose size is a guess. */
  guessed: ReadonlySet<Resource>;
  ticketText: string;
}

export interface Lifetime {
  noun: Noun;
  name: string;
  bornMs: number;
  gone: boolean;
}

/** Follows a run, and knows what its outputs do not print: when each object was made, and which is which of the ticket's. */
export class Tracker implements Ticket {
  readonly identities = new Identities();
  readonly inventory: Inventory;
  readonly history: History;
  readonly guessed: ReadonlySet<Resource>;
  readonly ticketText: string;
  /** When the ticket's own steps began. */
  startMs = Infinity;
  private readonly lives = new Map<string, Lifetime>();
  private readonly touched: Set<Resource>;

  constructor(
    ticket: Ticket,
    private readonly world: World,
  ) {
    ({ inventory: this.inventory, history: this.history, guessed: this.guessed, ticketText: this.ticketText } = ticket);
    this.touched = new Set(
      ticket.inventory.resources.filter((resource) => ticket.history.stepsOn(resource).length > 0),
    );
    const { api, engine } = world;
    api.onWrite(({ verb, kind: id, object: { metadata } }) => {
      const kind = verb === 'update' ? undefined : api.catalog.withId(id);
      if (!kind) return;
      const noun = nounOf(kind);
      const bornMs = engine.clock.msOf(metadata.creationTimestamp);
      this.lives.set(`${noun.kind}/${noun.api}/${metadata.name}`, {
        noun,
        name: metadata.name,
        bornMs,
        gone: verb === 'delete',
      });
    });
  }

  get nowMs(): number {
    return this.world.engine.clock.nowMs;
  }

  bornMs({ kind, api }: Noun, name: string): number | undefined {
    const life = (api ? [api] : [undefined, 'machine', 'cluster'])
      .map((own) => this.lives.get(`${kind}/${own}/${name}`))
      .find(Boolean);
    return life?.bornMs;
  }

  /** The ticket's steps made it, so its age here can be held against its age there. */
  isNew(bornMs: number): boolean {
    return bornMs > this.startMs - 1000;
  }

  isTouched(resource: Resource): boolean {
    return this.touched.has(resource);
  }

  isGuessed(resource: Resource): boolean {
    return this.guessed.has(resource);
  }

  /** A group's Machines, or the worker Nodes, as `oc get --sort-by` lists them. */
  living(group: Resource | undefined, api: Api = group?.noun.api ?? 'cluster'): Lifetime[] {
    const belongs = ({ noun, name }: Lifetime): boolean =>
      group
        ? noun.kind === 'Machine' && noun.api === api && this.inventory.ownerOf(name, noun) === group
        : noun.kind === 'Node';
    return [...this.lives.values()]
      .filter((life) => !life.gone && belongs(life))
      .sort((a, b) => a.bornMs - b.bornMs || compareText(a.name, b.name));
  }

  /** The rows of a group's machines in the nearest table that only other outputs part from a step. */
  machinesShownNear(group: string, at: number): Row[] {
    const { steps, appearances } = this.inventory;
    const near = appearances.filter(
      (seen) =>
        seen.row &&
        isMachine(seen.noun) &&
        this.inventory.ownerOf(seen.name, seen.noun)?.name === group &&
        Math.abs(seen.at - at) <= 3 &&
        steps.slice(Math.min(at, seen.at), Math.max(at, seen.at)).every(isLook),
    );
    return near.filter((seen) => seen.at === near[0]?.at).flatMap(({ row }) => row ?? []);
  }
}
