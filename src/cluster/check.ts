import type { Api } from '../api/api';
import type { Key } from '../api/key';
import { isDeleting, type Write } from '../api/object';
import type { Engine } from '../api/store';
import type { Cloud } from '../cloud/cloud';
import type { Timer } from '../engine/clock';
import { bound } from '../engine/copy';
import type { Model } from '../model/model';

/** The true state of a running world. */
export interface Watched {
  engine: Engine;
  api: Api;
  cloud: Cloud;
  model: Model;
}

/**
 * The default export of each file in `checks/`. It watches the true state, and changes nothing.
 * It counts with its own arithmetic: with the controller's, a mistake there would excuse itself.
 */
export interface Check<Memory = unknown> {
  name: string;
  /** One sentence on what it finds. */
  about: string;
  /** What it keeps from one write to the next. It is plain data, so that a checkpoint can copy it. */
  newMemory?(): Memory;
  onWrite(write: Write, watch: Watch<Memory>): void;
}

/** One check's watch over one world. */
export class Watch<Memory = unknown> implements Watched {
  readonly engine: Engine;
  readonly api: Api;
  readonly cloud: Cloud;
  readonly model: Model;

  constructor(
    private readonly check: Check<Memory>,
    world: Watched,
    readonly memory: Memory,
  ) {
    ({ engine: this.engine, api: this.api, cloud: this.cloud, model: this.model } = world);
    this.api.onWrite(bound(this.hear, this));
  }

  /** Records a finding, at the present time. */
  report(message: string, subject?: Key): void {
    const { clock, trace } = this.engine;
    const { name: check } = this.check;
    trace.findings.push({ check, atMs: clock.nowMs, message, subject, writeCount: trace.writes.length });
  }

  /** Looks again after a delay. The run may settle first. */
  later<Given extends unknown[]>(
    delayMs: number,
    look: (watch: Watch<Memory>, ...given: Given) => void,
    ...given: Given
  ): Timer {
    const fire = bound<undefined, [Watch<Memory>, ...Given], [], unknown>(look, undefined, this, ...given);
    return this.engine.clock.after(delayMs, fire, 'background');
  }

  private hear(write: Write): void {
    this.check.onWrite(write, this);
  }
}

/** A group's controller began a deletion, and ranked its Machines to choose it. */
export function isScaleDown({ note, previous, object, verb }: Write): boolean {
  const begins = !!previous && !isDeleting(previous) && (verb === 'delete' || isDeleting(object));
  return begins && note !== undefined && 'ranking' in note.facts;
}
