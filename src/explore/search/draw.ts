import { MAIN_SERVER } from '../../api/key';
import { Events } from '../../api/kinds/core';
import { Nodes } from '../../api/kinds/node';
import { REQUEST_MS } from '../../api/latency';
import type { Write } from '../../api/object';
import { Replay } from '../../api/replay';
import { Random } from '../../engine/random';
import type { Run } from '../../scenario/simulate';
import { AMOUNTS_MS, type Disturbance } from './disturbance';

const TYPES = [
  'delay',
  'delay',
  'fail',
  'fail',
  'crash',
  'restart',
  'hold',
  'lag',
  'lag',
  'not-ready',
  'not-ready',
] as const;

/** Draws faults aimed at the moments when the undisturbed run did something. */
export class Drawer {
  /** The writes of each decision, so that a rare one is hit as often as a common one. */
  private readonly decisions: Write[][];
  private readonly replay: Replay;

  constructor({ trace, world, plan, steps }: Run) {
    // What the leading setup steps do is not what the scenario is about.
    const fromMs = steps.find((_, index): boolean => !plan.steps[index]?.setup)?.atMs ?? 0;
    const byDecision = new Map<string, Write[]>();
    for (const write of trace.writes) {
      if (
        write.atMs <= fromMs + REQUEST_MS ||
        write.kind === Events.id ||
        write.pass?.controller !== write.actor ||
        !world.runners.has(write.actor)
      )
        continue;
      const decision = `${write.actor} ${write.kind} ${write.note?.rule.id}`;
      if (!byDecision.has(decision)) byDecision.set(decision, []);
      byDecision.get(decision)?.push(write);
    }
    this.decisions = [...byDecision.values()];
    this.replay = new Replay(trace.writes);
  }

  /** One to three faults, the same for the same seed. None if no controller wrote anything. */
  draw(seed: number): Disturbance[] {
    const random = new Random(seed);
    const pick = <T>(choices: readonly T[]): T => choices[random.below(random.next('pick'), choices.length)] as T;
    if (this.decisions.length === 0) return [];
    return Array.from({ length: pick([1, 2, 2, 3]) }, (): Disturbance =>
      this.aimedAt(pick(pick(this.decisions)), pick),
    ).sort((a, b): number => a.atMs - b.atMs);
  }

  private aimedAt(write: Write, pick: <T>(choices: readonly T[]) => T): Disturbance {
    const type = pick(TYPES);
    const { actor: controller, pass } = write;
    const amountMs = pick(AMOUNTS_MS);
    const beforeCall = write.atMs - REQUEST_MS - 1;
    const beforeWake = Math.max(0, (pass?.cause?.atMs ?? beforeCall) - 1);
    if (type === 'restart') return { type, controller, atMs: write.atMs, amountMs: 0 };
    if (type === 'hold') return { type, controller, atMs: pick([beforeCall, beforeWake]), amountMs };
    if (type === 'lag')
      return {
        type,
        controller,
        kind: pick([write.kind, pass?.cause?.kind ?? write.kind]),
        atMs: pick([beforeCall, beforeWake]),
        amountMs,
      };
    const nodes = type === 'not-ready' ? this.nodesAt(write) : [];
    if (nodes.length > 0) return { type: 'not-ready', ...pick(nodes), atMs: write.atMs, amountMs };
    if (type === 'fail' || type === 'crash') return { type, controller, nth: 1, atMs: beforeCall, amountMs: 0 };
    return { type: 'delay', controller, nth: 1, atMs: beforeCall, amountMs };
  }

  private nodesAt(write: Write): { node: string; context?: string }[] {
    const snapshot = this.replay.seek(write.index);
    const servers = new Set(this.decisions.map(([first]): string => first?.server ?? MAIN_SERVER)).add(MAIN_SERVER);
    return [...servers].flatMap((server) =>
      snapshot
        .view(server)
        .list(Nodes)
        .map(({ metadata }) => ({ node: metadata.name, context: server === MAIN_SERVER ? undefined : server })),
    );
  }
}
