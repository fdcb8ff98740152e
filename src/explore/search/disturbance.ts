import { formatDuration } from '../../engine/duration';
import type { Action } from '../../scenario/format';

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

function commandOf(disturbance: Disturbance): string {
  const amount = formatDuration(disturbance.amountMs);
  switch (disturbance.type) {
    case 'delay':
      return `sim write ${disturbance.controller} --nth ${disturbance.nth} --delay ${amount}`;
    case 'fail':
    case 'crash':
      return `sim write ${disturbance.controller} --nth ${disturbance.nth} --${disturbance.type}`;
    case 'restart':
      return `sim restart ${disturbance.controller}`;
    case 'hold':
      return `sim hold ${disturbance.controller} --for ${amount}`;
    case 'lag':
      return `sim lag ${disturbance.controller} --kind ${disturbance.kind} --by ${amount} --for ${formatDuration(disturbance.amountMs * LAG_SPAN)}`;
    case 'not-ready':
      return `sim node ${disturbance.node} not-ready --for ${amount}${disturbance.context ? ` --context ${disturbance.context}` : ''}`;
  }
}

export function actionOf(disturbance: Disturbance): Action {
  return { at: formatDuration(disturbance.atMs), run: commandOf(disturbance) };
}

/** How much later things may happen for it. A failed write is retried within the longest first backoff. */
export function delayOf({ type, amountMs }: Disturbance): number {
  return type === 'lag' ? amountMs * (LAG_SPAN + 1) : amountMs || 30_000;
}
