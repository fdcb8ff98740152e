import { afterWrite, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';

export function momentAt(context: RunContext, atMs: number): Moment {
  return context.momentAt(atMs);
}

/** One write later or earlier. */
export function neighbouringWrite({ run }: RunContext, { writeCount }: Moment, direction: 1 | -1): Moment | undefined {
  const write = run.trace.writes[writeCount - 1 + direction];
  return write && afterWrite(write);
}
