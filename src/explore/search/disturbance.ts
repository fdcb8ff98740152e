import { formatDuration, MINUTE, SECOND } from '../../engine/duration';
import type { Action, Scenario } from '../../scenario/format';

/** One fault. `amountMs` is its delay, its lag or how long it lasts; 0 for one that has no size. */
export type Disturbance = { atMs: number; amountMs: number } & (
  | { type: 'delay' | 'fail' | 'crash'; controller: string; nth: number }
  | { type: 'restart' | 'hold'; controller: string }
  | { type: 'lag'; controller: string; kind: string }
  | { type: 'not-ready'; node: string; context?: string }
);

/** From smallest to largest; shrinking goes down this list. */
export const AMOUNTS_MS = [10, 50, 200, 1000, 5000, 20_000] as const;

/** A lag lasts this many times its own length. */
const LAG_SPAN = 3;

/** Any fault can cause a conflict and its retry, or make a controller miss a poll. */
const RETRY_MS = 30 * SECOND;

/** Longer than the deadlines that controllers keep in memory. */
const LONGEST_TIMER_MS = 30 * MINUTE;

function spanText(ms: number): string {
  return ms < SECOND ? `${ms}ms` : formatDuration(ms);
}

function wordsFor(disturbance: Disturbance): { run: string; say: string } {
  const amount = spanText(disturbance.amountMs);
  if (disturbance.type === 'not-ready') {
    const { node, context } = disturbance;
    return {
      run: `sim node ${node} not-ready --for ${amount}${context ? ` --context ${context}` : ''}`,
      say: `The Node \`${node}\` is not ready for ${amount}.`,
    };
  }
  const { controller } = disturbance;
  if ('nth' in disturbance) {
    const { nth, type } = disturbance;
    const which = nth === 1 ? `The next write of \`${controller}\`` : `Write ${nth} of \`${controller}\` from now`;
    const [flag, effect] = {
      delay: [`--delay ${amount}`, `arrives ${amount} late`],
      fail: ['--fail', 'fails'],
      crash: ['--crash', 'is made, and the controller crashes with its reconcile half done'],
    }[type];
    return { run: `sim write ${controller} --nth ${nth} ${flag}`, say: `${which} ${effect}.` };
  }
  if (disturbance.type === 'lag') {
    const span = spanText(disturbance.amountMs * LAG_SPAN);
    return {
      run: `sim lag ${controller} --kind ${disturbance.kind} --by ${amount} --for ${span}`,
      say: `For ${span}, \`${controller}\` sees changes to ${disturbance.kind} ${amount} late.`,
    };
  }
  return disturbance.type === 'hold'
    ? { run: `sim hold ${controller} --for ${amount}`, say: `\`${controller}\` stalls for ${amount}.` }
    : { run: `sim restart ${controller}`, say: `\`${controller}\` restarts, and loses its memory.` };
}

export function actionOf(disturbance: Disturbance): Action {
  return { at: formatDuration(disturbance.atMs), ...wordsFor(disturbance) };
}

export function disturbed(scenario: Scenario, disturbances: readonly Disturbance[]): Scenario {
  if (disturbances.length === 0) return scenario;
  return { ...scenario, actions: [...(scenario.actions ?? []), ...disturbances.map(actionOf)] };
}

/** How much later things may happen for it. A controller that restarts begins its timers afresh. */
export function delayOf({ type, atMs, amountMs }: Disturbance): number {
  if (type === 'restart' || type === 'crash') return RETRY_MS + Math.min(atMs, LONGEST_TIMER_MS);
  return RETRY_MS + (type === 'lag' ? amountMs * (LAG_SPAN + 1) : amountMs);
}
