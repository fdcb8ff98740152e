import { RE2JS } from 're2js';
import { Coroutine } from '../engine/coroutine';
import { Shell } from '../shell/shell';
import { judge } from './expectation';
import type { Task } from './format';
import type { Run } from './simulate';

/** Whether a finished run meets every condition of a task. */
export async function isDone(task: Task, run: Run): Promise<boolean> {
  if (task.variant !== undefined && task.variant !== run.plan.variant) return false;
  if (task.acted !== undefined) {
    const pattern = RE2JS.compile(task.acted);
    if (!commandsActed(run).some((command): boolean => pattern.matcher(command).find())) return false;
  }
  return task.expect === undefined || holdsAtEnd(task, run);
}

/** Each action that succeeded as it was typed, and its commands that wrote as the shell expanded them. */
function commandsActed({ actions, trace }: Run): string[] {
  const byUser = trace.writes.filter(({ actor }): boolean => actor === 'user');
  return actions
    .filter(({ exitCode }): boolean => exitCode === 0)
    .flatMap(({ command, atMs, endMs }): string[] => [
      command,
      ...byUser.flatMap((write): string[] => (write.atMs >= atMs && write.atMs < endMs ? [write.command ?? ''] : [])),
    ]);
}

/** An observer goes before any other event, and only reads, so the world stays as the run left it. */
async function holdsAtEnd({ expect, equals, matches }: Task, { world, plan }: Run): Promise<boolean> {
  let held: boolean | undefined;
  Coroutine.start(world.engine.clock, 0, 'observer', async (coroutine): Promise<void> => {
    const shell = new Shell(world, { files: plan.files, env: plan.env });
    ({ held } = await judge({ expect, equals, matches }, shell, world, coroutine));
  });
  await world.run((): boolean => held !== undefined);
  return held ?? false;
}
