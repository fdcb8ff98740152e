import { written } from '../../cluster/why/chain';
import { reasonFor } from '../../cluster/why/reason';
import { writeBehind } from '../../explore/wrong-turn';
import { afterWrite } from '../session/moment';
import { indexRecords } from '../why/records';
import type { RunContext } from '../worker/context';
import type { FindingCause } from './rows';

/** `finding` is an index into the run's findings. Undefined if the write is older than the run. */
export function causeOfFinding(context: RunContext, finding: number): FindingCause | undefined {
  const { trace, world } = context.run;
  const found = trace.findings[finding];
  const write = found && writeBehind(context.cached(indexRecords), found);
  if (!write || write.atMs < 0) return undefined;
  const { actor, who, text } = reasonFor(world.model, written(write));
  return { ...afterWrite(write), actor, who, text };
}
