import { Bash, defineCommand, type CommandName, type CustomCommand, type ExecResult } from 'just-bash/browser';
import { LIMITS } from '../../engine/budget';
import { Failure } from '../failure';
import { ALLOWED_BUILT_INS } from '../registry';
import { Corrector, EXACT_TESTS } from './corrections';
import { HELPERS } from './helpers';
import { requireReplayable } from './replayable';
import type { Statement, Tree } from './tree';

const HOME = '/home/user';
const KEEP_ARRAYS = '__keep_arrays';
const SETS_ARRAY = /=\(|\]\+?=|\b(mapfile|readarray|unset)\b|\b(declare|read)\b.* -\w*[aA]/;
const MEGABYTE = 1_000_000;

/** Low enough that an endless loop of `oc` commands ends within seconds. */
export const MOST_LOOP_ROUNDS = 2_000;

/** Every limit is a count, so that the speed of the computer never changes a result. */
const EXECUTION_LIMITS = {
  maxExecutionTimeMs: Infinity,
  maxCommandCount: LIMITS.commands,
  maxLoopIterations: MOST_LOOP_ROUNDS,
  maxStringLength: 64 * MEGABYTE,
  maxHeredocSize: 64 * MEGABYTE,
  maxOutputSize: 128 * MEGABYTE,
  maxFileSystemBytes: 256 * MEGABYTE,
};

/** just-bash forgets everything but files between scripts. This carries variables, arrays, functions and the directory over. */
export class Interpreter {
  private readonly bash: Bash;
  private readonly errexit: Statement[];
  private readonly corrector: Corrector;
  private variables: Record<string, string>;
  private arrays: Statement[] = [];
  private declaredArrays: string | undefined;
  private readonly functions = new Map<string, Statement>();
  /** Applied to the next tree alone, and so not to those of `bash -c` and `xargs`. */
  private prepare: ((tree: Tree) => Tree) | undefined;

  constructor(
    files: Record<string, string>,
    env: Record<string, string>,
    commands: CustomCommand[],
    underTimeout: () => boolean,
  ) {
    this.corrector = new Corrector((script) => this.parse(script), underTimeout);
    const keepArrays = defineCommand(KEEP_ARRAYS, async ([status, declared]): Promise<ExecResult> => {
      this.declaredArrays = declared;
      return { stdout: '', stderr: '', exitCode: Number(status) };
    });
    const placed = Object.entries(files).map(([name, text]) => [name.startsWith('/') ? name : `${HOME}/${name}`, text]);
    this.bash = new Bash({
      cwd: HOME,
      files: { '/tmp/.keep': '', ...Object.fromEntries(placed) },
      env: { HOME, USER: 'user', LC_ALL: 'C', TZ: 'UTC', ...env },
      commands: ALLOWED_BUILT_INS as CommandName[],
      customCommands: [...commands, ...HELPERS, keepArrays],
      executionLimits: EXECUTION_LIMITS,
      // It would patch the globals that the simulation uses while a script waits.
      defenseInDepth: false,
    });
    this.variables = this.bash.getEnv();
    this.errexit = this.parse('set -e; shopt -s expand_aliases');
    this.bash.registerTransformPlugin({ name: 'session', transform: ({ ast }) => ({ ast: this.transform(ast) }) });
  }

  /** Runs a script under `set -e`. With `keep`, what it defines lasts. */
  async run(script: string, keep: boolean, signal: AbortSignal): Promise<ExecResult> {
    const epilogue = keep && SETS_ARRAY.test(script) ? this.parse(`${KEEP_ARRAYS} $? "$(declare -a; declare -A)"`) : [];
    this.prepare = (tree) => {
      const prelude = [...EXACT_TESTS, ...this.arrays, ...this.functions.values(), ...this.errexit];
      if (keep) this.rememberFunctions(tree);
      return { ...tree, statements: [...prelude, ...tree.statements, ...epilogue] };
    };
    try {
      const { variables: env } = this;
      const result = await this.bash.exec(script, { env, replaceEnv: true, cwd: env.PWD, rawScript: true, signal });
      if (keep) this.variables = result.env;
      return result;
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      // A file that cannot be written, say, comes as an exception.
      const { message, exitCode } = error instanceof Failure ? error : new Failure(`bash: ${error.message}`);
      return { stdout: '', stderr: `${message}\n`, exitCode };
    } finally {
      this.prepare = undefined;
      if (this.declaredArrays !== undefined) this.arrays = this.parse(this.declaredArrays);
      this.declaredArrays = undefined;
    }
  }

  private parse(script: string): Statement[] {
    return this.bash.transform(script).ast.statements;
  }

  private transform(tree: Tree): Tree {
    const { prepare } = this;
    this.prepare = undefined;
    requireReplayable(tree);
    const corrected = this.corrector.correct(tree);
    return prepare?.(corrected) ?? corrected;
  }

  private rememberFunctions({ statements }: Tree): void {
    for (const statement of statements) {
      const command = statement.pipelines[0]?.commands[0];
      if (command?.type === 'FunctionDef' && statement.pipelines.length === 1)
        this.functions.set(command.name, statement);
    }
  }
}
