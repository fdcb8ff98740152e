import { isDone } from '../../scenario/tasks';
import type { RunContext } from '../worker/context';

/** The text of each task that this run has done. */
export function doneTasks(context: RunContext): Promise<string[]> {
  return context.cached(findDone);
}

async function findDone({ scenario, run }: RunContext): Promise<string[]> {
  const done: string[] = [];
  if (run.partial) return done;
  for (const task of scenario.tasks ?? []) if (await isDone(task, run)) done.push(task.text);
  return done;
}
