import type { Trace } from '../api/object';
import { World } from '../cluster/world';
import { Coroutine } from '../engine/coroutine';
import { formatDuration } from '../engine/duration';
import { Shell, type ScriptResult } from '../shell/shell';
import { judge } from './expectation';
import type { Scenario } from './format';
import { durationMs, resolve, type Plan } from './resolve';

/** What one step or action did. */
export interface StepResult {
  /** Its place in the scenario's `steps` or `actions`. */
  index: number;
  command: string;
  name?: string;
  atMs: number;
  endMs: number;
  stdout: string;
  stderr: string;
  exitCode: number;
  /** For an expectation: whether it held, and when that was decided. */
  held?: boolean;
  decidedAtMs?: number;
}

export interface Run {
  plan: Plan;
  /** No step failed, no limit was passed, and exactly the expectations in `breaks` broke. */
  ok: boolean;
  endMs: number;
  steps: StepResult[];
  /** In order of their start. */
  actions: StepResult[];
  /** The expectations that broke: each by its name, or else its script. */
  broken: string[];
  /** The message of the limit that cut the run short. */
  limit?: string;
  trace: Trace;
  /** As it stood at the end. */
  world: World;
}

export interface SimulateOptions {
  /** Called now and then during a long run, with the trace so far. */
  onProgress?(nowMs: number, trace: Trace): void;
  /** Called before the first step, to watch the run from inside. It must change nothing. */
  observe?(world: World): void;
  /** Extra time for every expectation but a `throughout`. */
  slackMs?: number;
}

/** The same scenario and variant give the same trace, on every machine. */
export async function simulate(scenario: Scenario, variant?: string, options: SimulateOptions = {}): Promise<Run> {
  const plan = resolve(scenario, variant);
  const world = new World(plan.settings);
  const { clock, trace } = world.engine;
  options.observe?.(world);
  const steps: StepResult[] = [];
  const actions: StepResult[] = [];
  const scripts = [
    {
      atMs: 0,
      timerClass: 'script' as const,
      body: (coroutine: Coroutine) => runSteps(plan, world, coroutine, steps, options.slackMs ?? 0),
    },
    ...actionQueues(plan).map((queue) => ({
      atMs: durationMs(queue[0]?.at),
      timerClass: 'action' as const,
      body: (coroutine: Coroutine) => runActions(queue, plan, world, coroutine, actions),
    })),
  ];
  let running = scripts.length;
  let finished = false;
  for (const { atMs, timerClass, body } of scripts) {
    Coroutine.start(clock, atMs, timerClass, async (coroutine): Promise<void> => {
      await body(coroutine);
      if (--running > 0) return;
      await coroutine.settle(plan.settings.settleMs);
      finished = true;
    });
  }
  const limit = await world.run(
    (): boolean => finished,
    (nowMs): void => options.onProgress?.(nowMs, trace),
  );
  if (limit) trace.notices.add(limit.message);
  actions.sort((a, b): number => a.atMs - b.atMs || a.index - b.index);
  const broken = steps.filter(({ held }): boolean => held === false).map(expectationName);
  const ok = !limit && asForeseen(scenario, plan, steps);
  return { plan, ok, endMs: clock.nowMs, steps, actions, broken, limit: limit?.message, trace, world };
}

export function expectationName({ name, command }: StepResult): string {
  return name ?? command.trim();
}

/** Whether a step went otherwise than the scenario says: it failed, broke, or held though named in `breaks`. */
export function isSurprise(scenario: Scenario, plan: Plan, step: StepResult): boolean {
  if (step.held !== undefined) return step.held === plan.breaks.includes(expectationName(step));
  return step.exitCode !== 0 && !scenario.steps?.[step.index]?.mayFail;
}

function asForeseen(scenario: Scenario, plan: Plan, steps: StepResult[]): boolean {
  return !steps.some((step): boolean => isSurprise(scenario, plan, step));
}

function outputOf({ stdout, stderr, exitCode }: ScriptResult): Pick<StepResult, 'stdout' | 'stderr' | 'exitCode'> {
  return { stdout, stderr, exitCode };
}

async function runSteps(
  plan: Plan,
  world: World,
  coroutine: Coroutine,
  results: StepResult[],
  slackMs: number,
): Promise<void> {
  const { clock } = world.engine;
  const shell = new Shell(world, { files: plan.files, env: plan.env });
  for (const step of plan.steps) {
    const begun = { index: step.index, command: step.expect ?? step.run ?? '', name: step.name, atMs: clock.nowMs };
    if (step.expect === undefined) {
      const result = await shell.run(begun.command, coroutine);
      results.push({ ...begun, endMs: clock.nowMs, ...outputOf(result) });
    } else {
      const { held, result, decidedAtMs } = await judge(step, shell, world, coroutine, slackMs);
      results.push({ ...begun, endMs: clock.nowMs, ...outputOf(result), held, decidedAtMs });
    }
  }
}

/** Actions that share a shell, in order of time. Any other action is a queue of its own. */
function actionQueues({ actions }: Plan): Plan['actions'][] {
  const queues = new Map<string | number, Plan['actions']>();
  for (const action of actions.toSorted((a, b): number => durationMs(a.at) - durationMs(b.at))) {
    const id = action.shell ?? action.index;
    queues.set(id, [...(queues.get(id) ?? []), action]);
  }
  return [...queues.values()];
}

async function runActions(
  queue: Plan['actions'],
  plan: Plan,
  world: World,
  coroutine: Coroutine,
  results: StepResult[],
): Promise<void> {
  const { clock, trace } = world.engine;
  const shell = new Shell(world, { files: plan.files, env: plan.env, project: queue[0]?.project });
  for (const { at, run, index } of queue) {
    if (durationMs(at) > clock.nowMs) await coroutine.sleep(durationMs(at) - clock.nowMs, 'action');
    const atMs = clock.nowMs;
    const result = await shell.run(run, coroutine);
    results.push({ index, command: run, atMs, endMs: clock.nowMs, ...outputOf(result) });
    if (result.exitCode !== 0)
      trace.notices.add(
        `The action at ${formatDuration(atMs)} failed: ${result.stderr.trim() || `exit code ${result.exitCode}`}`,
      );
  }
}
