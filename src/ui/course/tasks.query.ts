import { tasksDone, type Attempt } from '../../scenario/tasks';
import type { RunContext } from '../worker/context';

/** A task's script runs on the world as the run left it, so two questions at once must take turns. */
function turns(): { last: Promise<unknown> } {
  return { last: Promise.resolve() };
}

/** The text of each task that this run has done, but for those that are `ticked` already. */
export async function doneTasks(
  context: RunContext,
  ticked: readonly string[],
  reader: Pick<Attempt, 'given' | 'explained'>,
): Promise<string[]> {
  const { scenario, run } = context;
  const open = scenario.tasks?.filter(({ text }) => !ticked.includes(text));
  const queue = context.cached(turns);
  const done = queue.last.then(() => tasksDone({ scenario, run, ...reader }, open));
  queue.last = done.catch(() => undefined);
  return (await done).map(({ text }) => text);
}
