import { expectationName } from '../../scenario/expectation-name';
import type { Prediction, Scenario } from '../../scenario/format';
import { compareMoments, type Moment } from '../session/moment';
import type { RunSummary, StepSummary } from '../worker/summary';

/** A step's prediction, with the answer that this run gives. */
export interface Question extends Prediction {
  asked: Moment;
  /** When the last expectation that it depends on is decided. */
  revealed: Moment;
  /** For each choice, whether it is right. */
  right: boolean[];
}

export function questionsOf({ steps = [] }: Scenario, run: Pick<RunSummary, 'steps' | 'obstacles'>): Question[] {
  if (run.obstacles.length > 0) return [];
  const named = (name: string | undefined): StepSummary | undefined =>
    run.steps.find((step) => step.held !== undefined && expectationName(step) === name);
  return run.steps.flatMap(({ index, start }): Question[] => {
    const prediction = steps[index]?.predict;
    const deciding = (prediction?.choices ?? [])
      .flatMap(({ ifHeld, ifBroken }) => [named(ifHeld), named(ifBroken)])
      .filter((step) => !!step);
    if (!prediction || deciding.length === 0) return [];
    const right = prediction.choices.map(
      ({ ifHeld, ifBroken }) =>
        (ifHeld ?? ifBroken) !== undefined &&
        (ifHeld === undefined || named(ifHeld)?.held === true) &&
        (ifBroken === undefined || named(ifBroken)?.held === false),
    );
    const revealed = [start, ...deciding.map(({ decision }) => decision)].sort(compareMoments).at(-1) ?? start;
    return [{ ...prediction, asked: start, revealed, right }];
  });
}
