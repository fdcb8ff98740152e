import type { Key } from '../../../api/key';
import type { ConfigMap } from '../../../api/kinds/core';
import type { KubeObject } from '../../../api/object';
import type { Badge } from '../../../engine/trace';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Options } from '../options';

/** Where an autoscaler reports, and what its last scan said. */
export interface Reported {
  options: Options;
  nodeServer: string;
  statusMap?: ConfigMap;
  said: ReadonlySet<string>;
  badges: ReadonlyMap<string, [subject: Key, slot: string, badge: Badge]>;
}

type EventType = 'Normal' | 'Warning';

/** A scan's log lines, events and badges. What the last scan said is not said again. */
export class Reporter {
  private readonly said = new Set<string>();
  private readonly badges = new Map<string, [subject: Key, slot: string, badge: Badge]>();

  constructor(
    private readonly reconcile: Reconcile,
    private readonly memory: Reported,
  ) {}

  /** `verbosity` is the least `--v` that shows the line. */
  info(text: string, verbosity: number = 1): void {
    if (verbosity <= this.memory.options.verbosity && this.isNew(text)) this.reconcile.log(text);
  }

  warn(text: string, level: 'warning' | 'error' = 'warning'): void {
    if (this.isNew(text)) this.reconcile.log(text, level);
  }

  /** An event on a Pod or a Node. */
  event(about: KubeObject, type: EventType, reason: string, message: string): void {
    if (this.isNew(`${about.metadata.uid} ${message}`))
      this.reconcile.event(about, type, reason, message, this.memory.nodeServer);
  }

  /** An event on the status ConfigMap. */
  statusEvent(type: EventType, reason: string, message: string): void {
    if (this.memory.statusMap) this.event(this.memory.statusMap, type, reason, message);
  }

  /** It is shown until a scan ends without it. */
  badge(subject: Key, slot: string, badge: Badge): void {
    this.badges.set(`${subject} ${slot}`, [subject, slot, badge]);
  }

  finish(): void {
    const { reconcile, memory } = this;
    for (const [place, [subject, slot]] of memory.badges)
      if (!this.badges.has(place)) reconcile.badge(subject, slot, undefined);
    for (const [subject, slot, badge] of this.badges.values()) reconcile.badge(subject, slot, badge);
    memory.badges = this.badges;
    memory.said = this.said;
  }

  private isNew(text: string): boolean {
    const known = this.said.has(text) || this.memory.said.has(text);
    this.said.add(text);
    return !known;
  }
}
