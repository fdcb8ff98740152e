import { goalOf, type Goal } from '../../explore/help/goal';
import { helps, remediesFor, type Remedy } from '../../explore/help/remedies';
import { shownTurn } from '../story/turn.query';
import { indexRecords } from '../why/records';
import type { RunContext } from '../worker/context';

interface Search {
  ticket: number;
  test(index: number): Promise<boolean>;
}

/** It outlasts the run that it is for, since the reader may open a remedy while the others are tried. */
let search: Search | undefined;

function findGoal({ run }: RunContext): Goal | undefined {
  return goalOf(run);
}

export function problemOf(context: RunContext): string | undefined {
  return context.cached(findGoal)?.problem;
}

export async function remediesOf(context: RunContext): Promise<{ remedies: Remedy[]; ticket: number }> {
  const goal = context.cached(findGoal);
  const remedies = goal ? remediesFor(context, goal, await shownTurn(context), context.cached(indexRecords)) : [];
  const test = async (index: number): Promise<boolean> => {
    const remedy = remedies[index];
    return !!goal && !!remedy && helps(remedy, goal, context.run);
  };
  search = { ticket: (search?.ticket ?? 0) + 1, test };
  return { remedies, ticket: search.ticket };
}

export function tryRemedy(_: RunContext, ticket: number, index: number): Promise<boolean> {
  if (search?.ticket !== ticket) throw new Error('Another search for remedies has begun.');
  return search.test(index);
}
