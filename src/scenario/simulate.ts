import type { Trace } from '../api/object';
import { World } from '../cluster/world';
import { charts } from '../controllers/registry';
import type { TimerClass } from '../engine/clock';
import { Coroutine } from '../engine/coroutine';
import { formatDuration } from '../engine/duration';
import { addTo } from '../engine/grouping';
import type { Family } from '../model/family';
import type { Effect } from '../shell/effect';
import { problemsWith, type Replacements } from '../runtime/provide';
import { Shell, type Printed, type ScriptResult } from '../shell/shell';
import { judge } from './expectation';
import { expectationName } from './expectation-name';
import type { Action, Scenario } from './format';
import { BadInput } from './problem';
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
  /** @internal For an expectation: the keys that it asked for. One without a name stands for a list. */
  keysRead?: string[];
  /** @internal For an expectation: what its commands printed, in the test that decided. */
  printed?: Printed[];
  /** For a step that is still to be written: its text. */
  todo?: string;
}

export interface Run {
  /** @internal */
  plan: Plan;
  /** No step failed, no limit was passed, and exactly the expectations in `breaks` broke. */
  ok: boolean;
  endMs: number;
  steps: StepResult[];
  /** In order of their start. */
  actions: StepResult[];
  /** @internal What the commands of each action did, by the action's index. */
  effects: ReadonlyMap<number, Effect[]>;
  /** The expectations that broke: each by its name, or else its script. */
  broken: string[];
  /** The message of the limit that cut the run short. */
  limit?: string;
  /** @internal It is paused at `endMs`. The steps and actions that are under way are listed, without output or verdict. */
  partial?: true;
  trace: Trace;
  /** @internal As it stood at the end. */
  world: World;
}

export interface SimulateOptions {
  /** By chart: replacements for its named guards and actions, in this run alone. */
  provide?: Record<string, Replacements>;
  /** @internal The families that run, in place of `FAMILIES`. */
  families?: readonly Family[];
  /** @internal Called now and then during a long run, with the trace so far. */
  onProgress?(nowMs: number, trace: Trace): void;
  /** @internal Called before the first step, to watch the run from inside. It must change nothing. */
  observe?(world: World): void;
  /**
   * The run does not end until it has been given one more action, while it is paused. Its trace is then that of the
   * scenario with that action last. `add` refuses where it could not be.
   * @internal
   */
  awaitAction?(add: (action: Action) => boolean): void;
}

/** Goes on with a run to its end, or until `pause` says so. That is asked between two simulated milliseconds. */
export type Advance = (pause?: () => boolean) => Promise<Run>;

/** The steps, or the actions, that have ended and that are under way. */
interface Results {
  ended: StepResult[];
  begun: Set<Pick<StepResult, 'index' | 'command' | 'name' | 'atMs'>>;
}

/** The same scenario and variant give the same trace, on every machine. */
export async function simulate(scenario: Scenario, variant?: string, options: SimulateOptions = {}): Promise<Run> {
  return startRun(scenario, variant, options)();
}

/** `simulate` in slices. Where it is paused makes no difference to the trace. */
export function startRun(scenario: Scenario, variant?: string, options: SimulateOptions = {}): Advance {
  const plan = resolve(scenario, variant);
  const problems = problemsWith(charts, options.provide ?? {});
  if (problems.length > 0) throw new BadInput(problems.map((message) => ({ message })));
  const world = new World(plan.settings, options.provide, options.families);
  const { clock, trace } = world.engine;
  options.observe?.(world);
  const steps: Results = { ended: [], begun: new Set() };
  const actions: Results = { ended: [], begun: new Set() };
  const effects = new Map<number, Effect[]>();
  const queues = actionQueues(plan);
  let running = 1 + queues.length + (options.awaitAction ? 1 : 0);
  let finished = false;
  const start = (atMs: number, timerClass: TimerClass, body: (coroutine: Coroutine) => Promise<void>): void =>
    Coroutine.start(clock, atMs - clock.nowMs, timerClass, async (coroutine) => {
      await body(coroutine);
      if (--running > 0) return;
      await coroutine.settle(plan.settings.settleMs);
      finished = true;
    });
  const startQueue = (queue: Plan['actions']): void =>
    start(durationMs(queue[0]?.at), 'action', (coroutine) =>
      runActions(queue, plan, world, coroutine, actions, effects),
    );
  start(0, 'script', (coroutine) => runSteps(plan, world, coroutine, steps));
  queues.forEach(startQueue);
  options.awaitAction?.((action) => {
    if (!canJoin(action, plan, clock.nowMs)) return false;
    plan.actions.push({ ...action, index: scenario.actions?.length ?? 0 });
    startQueue(plan.actions.slice(-1));
    return true;
  });
  return async (pause): Promise<Run> => {
    const limit = await world.run(
      () => finished || (!!pause && clock.nextAtMs() > clock.nowMs && pause()),
      (nowMs) => options.onProgress?.(nowMs, trace),
    );
    if (limit) trace.notices.add(limit.message);
    const { profile, hostedProfile } = world.api.installation;
    for (const doubt of [...profile.doubts(), ...hostedProfile.doubts()]) trace.notices.add(doubt);
    const partial = !finished && !limit;
    const listed = ({ ended, begun }: Results): StepResult[] =>
      [...(partial ? begun : [])]
        .map((step): StepResult => ({ ...step, endMs: clock.nowMs, stdout: '', stderr: '', exitCode: 0 }))
        .concat(ended)
        .sort((a, b) => a.atMs - b.atMs || a.index - b.index);
    return {
      plan,
      ok: !partial && !limit && asForeseen(scenario, plan, steps.ended),
      endMs: clock.nowMs,
      steps: listed(steps),
      actions: listed(actions),
      effects,
      broken: steps.ended.filter(({ held }) => held === false).map(expectationName),
      limit: limit?.message,
      ...(partial && { partial }),
      trace,
      world,
    };
  };
}

/** Whether a step went otherwise than the scenario says: it failed, broke, or held though named in `breaks`. */
export function isSurprise(scenario: Scenario, plan: Plan, step: StepResult): boolean {
  if (step.held !== undefined) return step.held === plan.breaks.includes(expectationName(step));
  return step.exitCode !== 0 && !scenario.steps?.[step.index]?.mayFail;
}

function asForeseen(scenario: Scenario, plan: Plan, steps: StepResult[]): boolean {
  return !steps.some((step) => isSurprise(scenario, plan, step));
}

function outputOf({ stdout, stderr, exitCode }: ScriptResult): Pick<StepResult, 'stdout' | 'stderr' | 'exitCode'> {
  return { stdout, stderr, exitCode };
}

/** A `todo` step fails, since what follows it may rest on what it would have done. */
function unwritten(todo: string): Pick<StepResult, 'command' | 'stdout' | 'stderr' | 'exitCode' | 'todo'> {
  const command = `todo: ${todo.trim()}`.replace(/^/gm, '# ');
  return { command, stdout: '', stderr: 'This step is still to be filled in.\n', exitCode: 1, todo };
}

async function runSteps(plan: Plan, world: World, coroutine: Coroutine, results: Results): Promise<void> {
  const { clock } = world.engine;
  const shell = new Shell(world, { files: plan.files, env: plan.env });
  for (const step of plan.steps) {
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
  }
}

/** A shell's next action sets its timer during the run, so a tie with it would go otherwise than from the start. */
function canJoin({ at, shell, only }: Action, { actions }: Plan, nowMs: number): boolean {
  const ties = (other: Action): boolean => other.shell !== undefined && durationMs(other.at) === durationMs(at);
  return durationMs(at) > nowMs && shell === undefined && only === undefined && !actions.some(ties);
}

/** Actions that share a shell, in order of time. Any other action is a queue of its own. */
function actionQueues({ actions }: Plan): Plan['actions'][] {
  const queues = new Map<string | number, Plan['actions']>();
  for (const action of actions.toSorted((a, b) => durationMs(a.at) - durationMs(b.at)))
    addTo(queues, action.shell ?? action.index, action);
  return [...queues.values()];
}

async function runActions(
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
