import { wrongTurnOf, type WrongTurn } from '../../explore/wrong-turn';
import { chartNamed } from '../charts/records';
import { lastIndexUpTo, afterWrite, compareMoments, type Moment } from '../session/moment';
import { findKeyframes } from '../player/keyframes';
import { indexRecords } from '../why/records';
import type { RunContext } from '../worker/context';
import { YieldingTrials } from '../worker/yielding-trials';
import { pieceOf, type PieceState } from './piece';

export interface ShownTurn extends WrongTurn {
  piece: PieceState[];
  /** The moments that a replay rests on, ending with the turn's own. */
  way: Moment[];
}

const FEWEST_STEPS = 3;
const MOST_STEPS = 5;

/** The writes that caused it. Where those are few, also what was last narrated since the first of them. */
function wayTo(context: RunContext, { leadUp, moment }: WrongTurn): Moment[] {
  const causes = leadUp.map(afterWrite).filter((cause) => compareMoments(cause, moment) < 0);
  const keyframes = context.cached(findKeyframes);
  const told = keyframes
    .slice(lastIndexUpTo(keyframes, causes[0] ?? { atMs: 0, writeCount: 0 }) + 1, lastIndexUpTo(keyframes, moment) + 1)
    .filter(({ events }) => events.some(({ type }) => type === 'write'))
    .map(({ atMs, writeCount }): Moment => ({ atMs, writeCount }))
    .filter((one) => [moment, ...causes].every((other) => compareMoments(one, other) !== 0));
  const room = Math.max(FEWEST_STEPS - 1, MOST_STEPS - causes.length);
  const way = [...causes, ...told.slice(-room)].sort(compareMoments).slice(-MOST_STEPS);
  const [first = moment] = way;
  const before = { atMs: first.atMs, writeCount: Math.max(context.run.trace.firstWrite, first.writeCount - 1) };
  return [before, ...way, moment];
}

async function findTurn(context: RunContext): Promise<ShownTurn | undefined> {
  const trials = new YieldingTrials(context);
  const turn = await wrongTurnOf(context, { trials, records: context.cached(indexRecords) });
  if (!turn) return undefined;
  const reconcile = context.run.trace.reconciles[turn.reconcile?.index ?? -1];
  const chart = reconcile && chartNamed(reconcile.chart);
  return { ...turn, piece: chart ? pieceOf(chart, reconcile, turn) : [], way: wayTo(context, turn) };
}

export function shownTurn(context: RunContext): Promise<ShownTurn | undefined> {
  return context.cached(findTurn);
}
