import { linkFragment } from '../../scenario/link';
import { traceHashOf } from '../worker/summary';
import type { RunContext } from '../worker/context';
import type { Moment } from './moment';

/** The link to this run at a moment. One inside a millisecond also says how many of the run's writes are applied. */
export function fragmentAt(
  context: RunContext,
  moment: Moment,
  params: Readonly<Record<string, string>>,
): Promise<string> {
  const within = moment.writeCount !== context.replay.countAt(moment.atMs);
  return linkFragment({
    scenario: context.scenario,
    variant: context.run.plan.variant,
    playheadMs: moment.atMs,
    traceHash: context.cached(traceHashOf),
    extra: { ...params, ...(within && { write: String(moment.writeCount - context.run.trace.firstWrite) }) },
  });
}
