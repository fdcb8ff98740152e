import { REQUEST_MS } from '../../api/latency';
import { Random } from '../../engine/random';
import { required } from '../../engine/required';
import { AMOUNTS_MS, type Disturbance } from './disturbance';
import type { Target } from './survey';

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

/** A race that needs two faults needs them close together: within this many writes. */
const NEARBY = 6;

type Picker = <T>(choices: readonly T[]) => T;

function aimedAt({ controller, atMs, wokenAtMs, kinds, canSlow, nodes }: Target, pick: Picker): Disturbance {
  const type = pick(TYPES);
  const amountMs = pick(AMOUNTS_MS);
  const beforeCall = atMs - REQUEST_MS - 1;
  const early = pick([beforeCall, Math.max(0, wokenAtMs - 1)]);
  if (type === 'restart') return { type, controller, atMs, amountMs: 0 };
  if (type === 'hold' && canSlow) return { type, controller, atMs: early, amountMs };
  if (type === 'lag' && canSlow) return { type, controller, kind: pick(kinds), atMs: early, amountMs };
  if (type === 'not-ready' && nodes.length > 0) return { type, ...pick(nodes), atMs, amountMs };
  if (type === 'fail' || type === 'crash') return { type, controller, nth: 1, atMs: beforeCall, amountMs: 0 };
  return { type: 'delay', controller, nth: 1, atMs: beforeCall, amountMs };
}

/** One to three faults, the same for the same seed. A rare decision is hit as often as a common one. */
export function draw(targets: readonly Target[], seed: number): Disturbance[] {
  const random = new Random(seed);
  const pick: Picker = (choices) => required(choices[random.below(random.next('pick'), choices.length)]);
  const decisions = [...new Set(targets.map(({ decision }) => decision))];
  const anywhere = (): Target => {
    const wanted = pick(decisions);
    return pick(targets.filter(({ decision }) => decision === wanted));
  };
  const first = anywhere();
  const place = targets.indexOf(first);
  const nearby = (): Target => pick(targets.slice(Math.max(0, place - NEARBY), place + NEARBY + 1));
  const further = Array.from({ length: pick([0, 1, 1, 2]) }, () => pick([anywhere, nearby])());
  return [first, ...further].map((target) => aimedAt(target, pick)).sort((a, b) => a.atMs - b.atMs);
}
