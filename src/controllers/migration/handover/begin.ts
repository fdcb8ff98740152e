import type { TwinKinds } from '../../../api/machine-api/twins';
import type { Pass } from '../../runtime/pass';
import { readPair } from '../pair';
import { isDone, newSidePaused, type Work } from './steps';

/** A pair that is where it should be needs no pass, unless it was left paused and someone may ask why. */
export function beginMigration(twins: TwinKinds, pass: Pass): Work | undefined {
  const { mapi, ...others } = readPair(twins, pass);
  const work = mapi && { mapi, ...others };
  return work && (!isDone(work) || newSidePaused(work)) ? work : undefined;
}
