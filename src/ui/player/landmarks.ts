import type { Write } from '../../api/object';
import { SECOND } from '../../engine/duration';
import type { StepResult } from '../../scenario/simulate';
import { afterWrite, compareMoments, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';

/** Writes that are no further apart belong to one burst. */
export const BURST_GAP_MS = SECOND;
const BRINGS = /^(sim (load|settle)|(oc|kubectl) create)\b[^\n;&|]*\s*$/;

/** The moment before a step's first write. */
export function startOf({ run, replay }: RunContext, { atMs }: StepResult): Moment {
  const all = replay.countAt(atMs);
  let writeCount = Math.max(replay.countAt(atMs - 1), run.trace.firstWrite);
  while (writeCount < all && (run.trace.writes[writeCount] as Write).actor !== 'user') writeCount++;
  return { atMs, writeCount };
}

/** After the leading `setup` steps, and after those that only bring the machines of a dump or of manifests. */
export function openingOf(context: RunContext): Moment {
  const { steps } = context.run;
  const first = steps.find(({ index }) => !context.scenario.steps?.[index]?.setup);
  if (!first) return context.momentAt(steps.at(-1)?.endMs ?? 0);
  return machinesArrived(context, steps.slice(steps.indexOf(first))) ?? startOf(context, first);
}

/** Where steps that nobody narrates have put the scenario's machines on the stage, and their controllers have seen them. */
function machinesArrived(context: RunContext, steps: readonly StepResult[]): Moment | undefined {
  const { writes } = context.run.trace;
  const [start, ...rest] = steps.map((step) => ({ step, moment: startOf(context, step) }));
  if (!start) return undefined;
  const { model } = context.run.world;
  const createsMachine = ({ verb, kind }: Write): boolean => verb === 'create' && model.isMachineKind(kind);
  const createsGroup = ({ verb, kind }: Write): boolean => verb === 'create' && model.isGroupKind(kind);
  const later = writes.slice(start.moment.writeCount);
  const brought = later.find((write) => write.actor === 'user' && (createsGroup(write) || createsMachine(write)));
  const machine = writes.find(createsMachine);
  const restored = later.some(
    (write) => write.atMs === brought?.atMs && write.actor === 'user' && createsMachine(write),
  );
  if (!brought || (!restored && machine && machine.index < start.moment.writeCount)) return undefined;

  // What a step says, asks or does to the machines is for the reader to watch.
  const watched = [start, ...rest].find(({ step, moment }) => {
    const { say, predict, run = '' } = context.scenario.steps?.[step.index] ?? {};
    const brings = moment.writeCount <= brought.index ? run !== '' : BRINGS.test(run);
    return say !== undefined || predict !== undefined || !brings;
  })?.moment;
  if (watched && watched.writeCount <= brought.index) return undefined;
  const wanted = model.group(brought.kind, brought.object)?.desired !== 0;
  const arrival = Math.max(brought.index, (wanted && machine?.index) || 0);
  const arrived = afterWrite(burstsOf(writes.slice(arrival))[0]?.at(-1) ?? brought);
  return watched && compareMoments(watched, arrived) < 0 ? watched : arrived;
}

/** The moment at which an expectation's verdict is known. */
export function decisionOf(context: RunContext, step: StepResult): Moment {
  const atMs = step.decidedAtMs ?? step.endMs;
  // A step that follows at once may write in the same millisecond.
  return startOf(context, { ...step, atMs });
}

export function burstsOf(writes: readonly Write[]): Write[][] {
  const bursts: Write[][] = [];
  let lastMs = -Infinity;
  for (const write of writes) {
    if (write.atMs - lastMs > BURST_GAP_MS) bursts.push([]);
    bursts.at(-1)?.push(write);
    lastMs = write.atMs;
  }
  return bursts;
}
