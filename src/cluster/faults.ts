import type { Engine } from '../api/store';
import type { Timer } from '../engine/clock';
import { bound } from '../engine/copy';

/** The faults in force. Each lasts until its time is up, or `sim clear`. The page shows them as badges. */
export class Faults {
  private readonly active = new Map<string, () => void>();

  constructor(private readonly engine: Engine) {}

  /**
   * `subject` and `slot` say where the badge goes, and a second fault in the same place replaces the first.
   * `begin` starts the fault, and returns how to undo it.
   */
  add(fault: { subject: string; slot: string; label: string; forMs?: number }, begin: () => () => void): void {
    const { clock, trace } = this.engine;
    const { subject, slot, label, forMs } = fault;
    this.end(subject, slot);
    const undo = begin();
    const timer = forMs === undefined ? undefined : clock.after(forMs, bound(this.end, this, subject, slot));
    trace.setBadge(subject, slot, {
      label,
      tone: 'alarm',
      ...(timer && { sinceMs: clock.nowMs, untilMs: timer.atMs }),
    });
    this.active.set(`${subject} ${slot}`, bound(this.lift, this, subject, slot, timer, undo));
  }

  /** Returns whether there was such a fault. */
  end(subject: string, slot: string): boolean {
    const end = this.active.get(`${subject} ${slot}`);
    this.active.delete(`${subject} ${slot}`);
    end?.();
    return end !== undefined;
  }

  /** Returns how many faults it ended. */
  clear(): number {
    const ends = [...this.active.values()];
    this.active.clear();
    for (const end of ends) end();
    return ends.length;
  }

  private lift(subject: string, slot: string, timer: Timer | undefined, undo: () => void): void {
    timer?.cancel();
    this.engine.trace.setBadge(subject, slot, undefined);
    undo();
  }
}
