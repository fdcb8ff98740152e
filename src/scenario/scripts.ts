import type { World } from '../cluster/world';
import type { Coroutine } from '../engine/coroutine';
import { formatDuration } from '../engine/duration';
import { addTo } from '../engine/grouping';
import type { Effect } from '../shell/effect';
import { Shell, type ScriptResult } from '../shell/shell';
import { judge } from './expectation';
import { durationMs, type Plan } from './resolve';
import type { Results, StepResult } from './results';

// The two sorts of script in a run: the steps, one after another, and the actions at their times.

function outputOf({ stdout, stderr, exitCode }: ScriptResult): Pick<StepResult, 'stdout' | 'stderr' | 'exitCode'> {
  return { stdout, stderr, exitCode };
}

/** A `todo` step fails, since what follows it may rest on what it would have done. */
function unwritten(todo: string): Pick<StepResult, 'command' | 'stdout' | 'stderr' | 'exitCode' | 'todo'> {
  const command = `todo: ${todo.trim()}`.replace(/^/gm, '# ');
  return { command, stdout: '', stderr: 'This step is still to be filled in.\n', exitCode: 1, todo };
}

/** Goes on after those that have `results` already. */
export async function runSteps(
  plan: Plan,
  shell: Shell,
  coroutine: Coroutine,
  results: Results,
  afterEach: () => void,
): Promise<void> {
  const { world } = shell;
  const { clock } = world.engine;
  for (const step of plan.steps.slice(results.ended.length)) {
    const begun = { index: step.index, command: step.expect ?? step.run ?? '', name: step.name, atMs: clock.nowMs };
    results.begun.add(begun);
    if (step.todo !== undefined) {
      results.ended.push({ ...begun, endMs: clock.nowMs, ...unwritten(step.todo) });
    } else if (step.expect === undefined) {
      const result = await shell.run(begun.command, coroutine);
      results.ended.push({ ...begun, endMs: clock.nowMs, ...outputOf(result) });
    } else {
      const { held, result, decidedAtMs } = await judge(step, shell, world, coroutine);
      const seen = { keysRead: [...result.keysRead], printed: result.printed };
      results.ended.push({ ...begun, endMs: clock.nowMs, ...outputOf(result), held, decidedAtMs, ...seen });
    }
    results.begun.delete(begun);
    afterEach();
  }
}

/** Actions that share a shell, in order of time. Any other action is a queue of its own. */
export function actionQueues({ actions }: Plan): Plan['actions'][] {
  const queues = new Map<string | number, Plan['actions']>();
  for (const action of actions.toSorted((a, b) => durationMs(a.at) - durationMs(b.at)))
    addTo(queues, action.shell ?? action.index, action);
  return [...queues.values()];
}

export async function runActions(
  queue: Plan['actions'],
  plan: Plan,
  world: World,
  coroutine: Coroutine,
  results: Results,
  effects: Map<number, Effect[]>,
): Promise<void> {
  const { clock, trace } = world.engine;
  const shell = new Shell(world, { files: plan.files, env: plan.env, project: queue[0]?.project });
  for (const { at, run, index } of queue) {
    if (durationMs(at) > clock.nowMs) await coroutine.sleep(durationMs(at) - clock.nowMs, 'action');
    const begun = { index, command: run, atMs: clock.nowMs };
    results.begun.add(begun);
    effects.set(index, []);
    const result = await shell.run(run, coroutine, { effects: effects.get(index) });
    results.begun.delete(begun);
    results.ended.push({ ...begun, endMs: clock.nowMs, ...outputOf(result) });
    if (result.exitCode !== 0)
      trace.notices.add(
        `The action at ${formatDuration(begun.atMs)} failed: ${result.stderr.trim() || `exit code ${result.exitCode}`}`,
      );
  }
}
