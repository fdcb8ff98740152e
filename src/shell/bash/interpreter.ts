import { defineCommand, type Bash, type CustomCommand, type ExecResult, type InMemoryFs } from 'just-bash/browser';
import { Failure } from '../failure';
import { Corrector, EXACT_TESTS, NESTING_BUILT_INS } from './corrections';
import { HELPERS } from './helpers';
import { requireReplayable } from './replayable';
import { bashOn, fileSystemWith } from './start';
import { pipelineOf, simple, statementOf, word, type Statement, type Tree } from './tree';

const KEEP_ARRAYS = '__keep_arrays';
const SETS_ARRAY = /=\(|\]\+?=|\b(mapfile|readarray|unset)\b|\b(declare|read)\b.* -\w*[aA]/;

/** All that an interpreter keeps from one script to the next. It is data, so that a checkpoint can copy it. */
export interface Remembered {
  fs: InMemoryFs;
  /** just-bash's own: its options, and which variables are exported. */
  state: unknown;
  variables: Record<string, string>;
  arrays: Statement[];
  /** Those that were defined at the top of a script. */
  functions: Map<string, Statement>;
  /** Wherever they were defined. */
  functionNames: Set<string>;
}

const ERREXIT = [simple('set', word('-e')), simple('shopt', word('-s'), word('expand_aliases'))].map((command) =>
  statementOf(pipelineOf(command)),
);

/** just-bash forgets everything but files between scripts. This carries variables, arrays, functions and the directory over. */
export class Interpreter {
  readonly remembered: Remembered;
  private readonly bash: Bash;
  private readonly corrector: Corrector;
  private declaredArrays: string | undefined;
  /** Applied to the next tree alone, and so not to those of `bash -c` and `xargs`. */
  private prepare: ((tree: Tree) => Tree) | undefined;

  constructor(
    { files, env }: { files: Record<string, string>; env: Record<string, string> },
    commands: CustomCommand[],
    underTimeout: () => boolean,
    remembered?: Remembered,
  ) {
    const keepArrays = defineCommand(KEEP_ARRAYS, async ([status, declared]): Promise<ExecResult> => {
      this.declaredArrays = declared;
      return { stdout: '', stderr: '', exitCode: Number(status) };
    });
    const all = [...commands, ...HELPERS, keepArrays];
    const fs = remembered?.fs ?? fileSystemWith(files, all);
    this.bash = bashOn(fs, all, env);
    this.remembered = remembered ?? {
      fs,
      state: Reflect.get(this.bash, 'state'),
      variables: this.bash.getEnv(),
      arrays: [],
      functions: new Map(),
      functionNames: new Set(NESTING_BUILT_INS),
    };
    Reflect.set(this.bash, 'state', this.remembered.state);
    this.corrector = new Corrector(this.remembered.functionNames, (script) => this.parse(script), underTimeout);
    this.bash.registerTransformPlugin({ name: 'session', transform: ({ ast }) => ({ ast: this.transform(ast) }) });
  }

  /** Runs a script under `set -e`. With `keep`, what it defines lasts. */
  async run(script: string, keep: boolean, signal: AbortSignal): Promise<ExecResult> {
    const { remembered } = this;
    const epilogue = keep && SETS_ARRAY.test(script) ? this.parse(`${KEEP_ARRAYS} $? "$(declare -a; declare -A)"`) : [];
    this.prepare = (tree) => {
      const prelude = [...EXACT_TESTS, ...remembered.arrays, ...remembered.functions.values(), ...ERREXIT];
      if (keep) this.rememberFunctions(tree);
      return { ...tree, statements: [...prelude, ...tree.statements, ...epilogue] };
    };
    try {
      const { variables: env } = remembered;
      const result = await this.bash.exec(script, { env, replaceEnv: true, cwd: env.PWD, rawScript: true, signal });
      if (keep) remembered.variables = result.env;
      return result;
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      // A file that cannot be written, say, comes as an exception.
      const { message, exitCode } = error instanceof Failure ? error : new Failure(`bash: ${error.message}`);
      return { stdout: '', stderr: `${message}\n`, exitCode };
    } finally {
      this.prepare = undefined;
      if (this.declaredArrays !== undefined) remembered.arrays = this.parse(this.declaredArrays);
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
        this.remembered.functions.set(command.name, statement);
    }
  }
}
