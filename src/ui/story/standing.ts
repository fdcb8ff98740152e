import { plural } from '../../engine/rule';
import { expectationName } from '../../scenario/expectation-name';
import type { RunSummary } from '../worker/summary';

/** What may be said of a run as a whole. */
export interface Standing {
  /** Empty where there is nothing to judge by. */
  tone: 'good' | 'alarm' | 'waiting' | '';
  brief: string;
  detail?: string;
}

export function standingOf(run: RunSummary | undefined): Standing {
  if (!run) return { tone: '', brief: 'Not run yet' };
  if (run.obstacles.length > 0) return { tone: 'waiting', brief: 'Unknown', detail: run.obstacles[0] };
  const expectations = run.steps.filter(({ held }) => held !== undefined);
  const broken = expectations.filter(({ held }) => !held).map(expectationName);
  if (broken.length > 0)
    return { tone: 'alarm', brief: `${plural(broken.length, 'expectation')} broken`, detail: `${broken.join('; ')}.` };
  if (run.partial) return { tone: 'waiting', brief: 'Unknown', detail: 'The run has not been computed to its end.' };
  if (expectations.length > 0) return { tone: 'good', brief: 'All as expected' };
  return { tone: '', brief: 'Unknown', detail: 'The scenario has no expectation to judge by.' };
}
