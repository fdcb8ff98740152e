import { count } from '../../engine/order';
import type * as jobs from '../jobs';
import type { Pool } from '../pool';
import type { Subject } from '../subject';
import { sameOutcome } from './cause';
import type { Outcome } from './outcome';
import { obstacleOf, troublesOf } from './verdict';

/** How a release went over several seeds and delays, its own run among them. */
export interface Race {
  runs: number;
  affected: number;
}

const JITTERS = [1, 2, 3];

/** Undefined if the result is the same each time. A run in which a step fails, as on a name of another seed, is left out. */
export async function raceIn(pool: Pool<typeof jobs>, subject: Subject, own: Outcome): Promise<Race | undefined> {
  const others = await Promise.all(
    JITTERS.map((jitter) => pool.run((thread) => thread.outcomeOf(subject, { ...own.setting, jitter }))),
  );
  const whole = [own, ...others.filter(({ verdicts }) => !obstacleOf(verdicts))];
  const affected = count(whole, ({ verdicts }) => troublesOf(verdicts).length > 0);
  return affected > 0 && affected < whole.length ? { runs: whole.length, affected } : undefined;
}

/** Neighbouring releases with one outcome. */
export function spansOf(outcomes: readonly Outcome[]): Outcome[][] {
  const spans: Outcome[][] = [];
  for (const outcome of outcomes) {
    const last = spans.at(-1);
    if (last?.[0] && sameOutcome(last[0], outcome)) last.push(outcome);
    else spans.push([outcome]);
  }
  return spans;
}
