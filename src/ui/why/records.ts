import { Records } from '../../cluster/why/records';
import type { RunContext } from '../worker/context';

/** For `context.cached`, so that the queries share one index of a run. */
export function indexRecords({ run }: RunContext): Records {
  return new Records(run.world.model);
}
