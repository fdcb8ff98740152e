import type { Trace } from '../api/object';
import { World } from '../cluster/world';
import { charts } from '../controllers/registry';
import type { Timer, TimerClass } from '../engine/clock';
import { Coroutine } from '../engine/coroutine';
import type { Family } from '../model/family';
import type { Effect } from '../shell/effect';
import { problemsWith, type Replacements } from '../runtime/provide';
import { Shell } from '../shell/shell';
import { expectationName } from './expectation-name';
import type { Action, Scenario } from './format';
import type { Prefixes } from './prefixes';
import { BadInput } from './problem';
import { durationMs, resolve, type Plan } from './resolve';
import type { Results, StepResult } from './results';
import { actionQueues, runActions, runSteps } from './scripts';

export type { StepResult };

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
  /** @internal Checkpoints to resume from, and to add to. Not with `provide`, `families`, `observe` or `awaitAction`. */
  prefixes?: Prefixes;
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

/** The same scenario and variant give the same trace, on every machine. */
export async function simulate(scenario: Scenario, variant?: string, options: SimulateOptions = {}): Promise<Run> {
  return startRun(scenario, variant, options)();
}

/** `simulate` in slices. Where it is paused makes no difference to the trace. */
export function startRun(scenario: Scenario, variant?: string, options: SimulateOptions = {}): Advance {
  const plan = resolve(scenario, variant);
  const problems = problemsWith(charts, options.provide ?? {});
  if (problems.length > 0) throw new BadInput(problems.map((message) => ({ message })));
  const queues = actionQueues(plan);
  const firstActionMs = Math.min(...queues.map(([first]) => durationMs(first?.at)));
  const prefix = options.prefixes?.resume(plan, firstActionMs);
  const world = prefix?.world ?? new World(plan.settings, options.provide, options.families);
  const { clock, trace } = world.engine;
  options.observe?.(world);
  const steps: Results = { ended: prefix?.results ?? [], begun: new Set() };
  const actions: Results = { ended: [], begun: new Set() };
  const effects = new Map<number, Effect[]>();
  let running = 1 + queues.length + (options.awaitAction ? 1 : 0);
  let finished = false;
  const start = (atMs: number, timerClass: TimerClass, body: (coroutine: Coroutine) => Promise<void>): Timer =>
    Coroutine.start(clock, atMs - clock.nowMs, timerClass, async (coroutine) => {
      await body(coroutine);
      if (--running > 0) return;
      await coroutine.settle(plan.settings.settleMs);
      finished = true;
    });
  const startQueue = (queue: Plan['actions']): Timer =>
    start(durationMs(queue[0]?.at), 'action', (coroutine) =>
      runActions(queue, plan, world, coroutine, actions, effects),
    );
  const shell = new Shell(world, plan, prefix?.shell);
  const afterStep = (): void => {
    if (!options.prefixes || clock.nowMs >= firstActionMs) return;
    // The actions are no part of a prefix. None has begun, so their timers can be set anew.
    for (const timer of actionTimers) timer.cancel();
    options.prefixes.offer(plan, { world, shell: shell.state, results: steps.ended });
    actionTimers = queues.map(startQueue);
  };
  // A prefix ends in the middle of the steps' turn, so they go on before anything else.
  start(clock.nowMs, prefix ? 'observer' : 'script', (coroutine) => runSteps(plan, shell, coroutine, steps, afterStep));
  let actionTimers = queues.map(startQueue);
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

/** A shell's next action sets its timer during the run, so a tie with it would go otherwise than from the start. */
function canJoin({ at, shell, only }: Action, { actions }: Plan, nowMs: number): boolean {
  const ties = (other: Action): boolean => other.shell !== undefined && durationMs(other.at) === durationMs(at);
  return durationMs(at) > nowMs && shell === undefined && only === undefined && !actions.some(ties);
}
