import { defineCommand, type CustomCommand, type ExecResult, type ResolvedCommandContext } from 'just-bash/browser';
import { ApiError } from '../api/errors';
import type { World } from '../cluster/world';
import { LimitError } from '../engine/budget';
import type { Coroutine } from '../engine/coroutine';
import { Interpreter, type Remembered } from './bash/interpreter';
import { MOST_LOOP_ROUNDS } from './bash/start';
import type { Command } from './command';
import { effectOf, type Effect } from './effect';
import { Failure } from './failure';
import { Invocation, TIMED_OUT } from './invocation';
import { COMMANDS } from './registry';
import { startingKubeconfig, type Kubeconfig, type Script } from './session';
import { asTyped } from './typing';

export interface ShellOptions {
  files: Record<string, string>;
  env: Record<string, string>;
  /** The namespace that `oc` starts in; the starting cluster's by default. */
  project?: string;
}

/** What a shell keeps between scripts. */
export interface ShellState {
  kubeconfig: Kubeconfig;
  interpreter: Remembered;
}

export interface ScriptResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** The ids of the kinds that it read; `*` if any write could change its result. */
  kindsRead: ReadonlySet<string>;
  /** The keys that it asked for. One without a name stands for a list. */
  keysRead: ReadonlySet<string>;
  /** For a script that is `readOnly`: what its last few commands to the cluster printed, wherever that went. */
  printed: Printed[];
}

export interface Printed {
  /** The command, with its variables expanded. */
  words: string[];
  output: string;
}

const MOST_PRINTED = 3;

const PAUSE_AFTER_WRITE_MS = 100;
const OVER_LIMIT = 126;

class LoopLimitError extends LimitError {
  override message = `A loop passed its limit of ${MOST_LOOP_ROUNDS} rounds of commands, and the run stops here. To wait, use oc wait or a longer sleep.`;
}

/** The limit of just-bash's that ended a script, if one did. */
function limitPassed({ exitCode, stderr }: ExecResult): LimitError | undefined {
  if (exitCode !== OVER_LIMIT) return undefined;
  if (stderr.includes('too many iterations')) return new LoopLimitError('commands');
  return stderr.includes('too many commands') ? new LimitError('commands') : undefined;
}

/** One shell session. Variables, the directory and files last from one script to the next. */
export class Shell {
  readonly kubeconfig: Kubeconfig;
  private readonly interpreter: Interpreter;
  private running!: {
    script: Script;
    abort: AbortController;
    effects?: Effect[];
    printed: Printed[];
    defect?: unknown;
  };

  constructor(
    readonly world: World,
    options: ShellOptions,
    state?: ShellState,
  ) {
    this.kubeconfig = state?.kubeconfig ?? startingKubeconfig(options.project ?? world.cluster.namespace);
    const commands = COMMANDS.flatMap((command): CustomCommand[] =>
      command.names.map((name) => defineCommand(name, (words, bash) => this.invoke(command, name, words, bash))),
    );
    const underTimeout = (): boolean => this.running.script.deadline !== undefined;
    this.interpreter = new Interpreter(options, commands, underTimeout, state?.interpreter);
  }

  get state(): ShellState {
    return { kubeconfig: this.kubeconfig, interpreter: this.interpreter.remembered };
  }

  /**
   * Runs a script under `set -e`. One that is `readOnly` may neither write nor let time pass, and changes no variable.
   * What each of its commands does to the cluster, or shows of it, is added to `effects`.
   */
  async run(
    text: string,
    coroutine: Coroutine,
    mode: { readOnly?: boolean; effects?: Effect[] } = {},
  ): Promise<ScriptResult> {
    const { world } = this;
    const { budget } = world.engine;
    const { readOnly = false, effects } = mode;
    const kubeconfig = readOnly ? structuredClone(this.kubeconfig) : this.kubeconfig;
    const read = { kindsRead: new Set<string>(), keysRead: new Set<string>() };
    const abort = new AbortController();
    const printed: Printed[] = [];
    this.running = { script: { world, coroutine, kubeconfig, readOnly, ...read }, abort, effects, printed };
    const result = await this.interpreter.run(asTyped(text), !readOnly, abort.signal);
    const { stdout, stderr, exitCode } = result;
    if (this.running.defect) throw this.running.defect;
    budget.exceeded ??= limitPassed(result);
    if (budget.exceeded) return { stdout, stderr: `${budget.exceeded.message}\n`, exitCode: 1, printed, ...read };
    return { stdout, stderr, exitCode, printed: printed.slice(-MOST_PRINTED), ...read };
  }

  private async invoke(
    command: Command,
    name: string,
    words: string[],
    bash: ResolvedCommandContext,
  ): Promise<ExecResult> {
    const { script, abort, effects, printed } = this.running;
    const firstWrite = this.world.engine.trace.writes.length;
    const call = new Invocation(script, name, words, bash);
    try {
      if (script.deadline?.passed && !command.local) {
        script.deadline.abort.abort();
        throw new Failure('', TIMED_OUT);
      }
      // An expectation is tested after every write, and writes have a limit of their own.
      if (!script.readOnly && !command.local) this.world.engine.budget.spend('commands');
      await command.run(call, words);
    } catch (error) {
      if (error instanceof Failure || error instanceof ApiError) call.report(error);
      // A command that `timeout` has ended can no longer use the shell.
      else if (error instanceof Error && error.name === 'ExecutionAbortedError') call.exitCode = TIMED_OUT;
      else if (error instanceof RangeError) call.report(new Failure(`${name}: the input is too large or too deep`));
      else {
        if (!(error instanceof LimitError)) this.running.defect = error;
        abort.abort();
      }
    }
    if (command.suite) effects?.push(effectOf(call, firstWrite));
    if (script.readOnly && command.suite) printed.push({ words: [name, ...words], output: call.stdout + call.stderr });
    if (call.wrote && !abort.signal.aborted) await script.coroutine.sleep(PAUSE_AFTER_WRITE_MS);
    const { delegated, stdout, stdoutKind, stderr, exitCode } = call;
    return delegated ?? { stdout, stdoutKind, stderr, exitCode };
  }
}
