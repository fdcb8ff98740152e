import { COMPARE, COMPARISONS, EXIT_WITH, OPERANDS } from './helpers';
import {
  grouped,
  literalText,
  parameter,
  pipelineOf,
  simple,
  statementOf,
  substitution,
  word,
  type AnyCommand,
  type Arithmetic,
  type Condition,
  type Part,
  type Pipeline,
  type Simple,
  type Statement,
  type Tree,
  type Word,
} from './tree';

// Where just-bash would differ from bash in silence, its syntax tree is changed into one that it runs as bash runs the original.

type Node = Statement | Pipeline | AnyCommand | Part | Condition | Arithmetic;

const WAITING = ['sleep', 'oc', 'kubectl', 'k', 'sim', 'hypershift', 'hcp'];
const EVERY_ARGUMENT = word({ type: 'DoubleQuoted', parts: [parameter('@')] });
const NOTHING = pipelineOf(simple(':'));
const SAME_STATUS = pipelineOf(simple(EXIT_WITH, word(parameter('?'))));
const EMPTY_NAME = word({
  type: 'ParameterExpansion',
  parameter: '__nothing',
  operation: { type: 'DefaultValue', word: word(), checkEmpty: false },
});
const RELAX = statementOf(
  pipelineOf(simple('shopt', word('-q'), word('inherit_errexit'))),
  '||',
  pipelineOf(simple('set', word('+e'))),
);

/** Like a function, each runs other commands. */
export const NESTING_BUILT_INS = ['eval', 'source', '.'];

export class Corrector {
  constructor(
    /** Every function that the session has seen defined. */
    private readonly functions: Set<string>,
    private readonly parse: (script: string) => Statement[],
    private readonly underTimeout: () => boolean,
  ) {}

  correct(tree: Tree): Tree {
    return this.visit(tree) as Tree;
  }

  private visit(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.visit(item));
    const node = value as Node;
    if (node.type === 'FunctionDef') this.functions.add(node.name);
    return this.corrected(
      Object.fromEntries(Object.entries(node).map(([key, child]) => [key, this.visit(child)])) as unknown as Node,
    );
  }

  private corrected(node: Node): Node {
    switch (node.type) {
      case 'Statement':
        return this.withErrexit(node);
      case 'SimpleCommand':
        return WAITING.includes(literalText(node.name) ?? '') && this.underTimeout()
          ? this.endingAtTimeout(node)
          : withOwnInput(withName(node));
      case 'Pipeline':
        return { ...node, commands: node.commands.length > 1 ? node.commands.map(asStage) : node.commands };
      case 'For':
        return { ...node, words: node.words ?? [EVERY_ARGUMENT] };
      case 'Glob':
        return { ...node, pattern: node.pattern.replace(/\[!/g, '[^') };
      case 'ParameterExpansion':
        return '@*'.includes(node.parameter) && node.operation?.type === 'Length' ? parameter('#') : node;
      case 'CondBinary':
        return node.operator in COMPARISONS ? comparison(node) : node;
      // Arithmetic would run `$(…)` without the script's variables, and take `5m` or nothing for a number.
      case 'ArithmeticExpansion': {
        const { originalText: text = '' } = node.expression;
        if (!/\$[({]|`|\$\w+\s*[*/%<>=!]/.test(text) || /[^=!<>]=[^=]|\+\+|--/.test(withoutSubstitutions(text)))
          return node;
        const statements = this.parse(`(__sum="${text}"; ${OPERANDS} "$__sum" && echo $((__sum)))`);
        return substitution(statements);
      }
      case 'ArithmeticCommand': {
        const { originalText: text = '' } = node.expression;
        return /[$`]/.test(text)
          ? {
              type: 'Group',
              body: this.parse(`let "$(__sum="${text}"; ${OPERANDS} "$__sum" && echo "$__sum" || echo 0)"`),
              redirections: node.redirections,
            }
          : node;
      }
      case 'ArithCommandSubst':
        if (!node.command.includes('$')) return node;
        return { type: 'ArithSyntaxError', errorToken: '', message: `put $(${node.command}) in a variable first` };
      case 'CommandSubstitution': {
        // `set -e` does not reach into `$(…)`.
        const { statements } = node.body;
        const [first, second] = statements.flatMap(({ pipelines }) => pipelines);
        const plain = !first || (!second && !first.negated && !this.nests(first));
        const relaxed = statementOf(pipelineOf({ type: 'Subshell', body: [RELAX, ...statements], redirections: [] }));
        return plain ? node : substitution([relaxed]);
      }
      default:
        return node;
    }
  }

  /** Aborting a script would lose its output, so it leaves by itself when a wait is cut short. */
  private endingAtTimeout(command: Simple): AnyCommand {
    const body = this.parse(`case $? in 124) exit 124;; *) ${EXIT_WITH} $?;; esac`);
    const afterwards = pipelineOf({ type: 'Group', body, redirections: [] });
    return {
      type: 'Group',
      body: [statementOf(pipelineOf(withOwnInput(command)), '||', afterwards)],
      redirections: [],
    };
  }

  /** Whether it runs statements of its own, each of which could trip `set -e`. */
  private nests({ commands }: Pipeline): boolean {
    return commands.some((command) => {
      if (command.type !== 'SimpleCommand') return !/^(Arithmetic|Conditional|FunctionDef)/.test(command.type);
      return this.functions.has(literalText(command.name) ?? 'eval');
    });
  }

  /** `set -e` is off in all that `&&`, `||` or `!` tests, as in an `if`. A function's failure always counts. */
  private withErrexit(statement: Statement): Statement {
    const { pipelines } = statement;
    if (!pipelines.some((pipeline) => this.nests(pipeline))) return statement;
    const corrected = pipelines.map((pipeline, at): Pipeline => {
      const { negated, commands } = pipeline;
      if (at === pipelines.length - 1 && !negated) {
        const calls = this.nests(pipeline) && commands.at(-1)?.type === 'SimpleCommand';
        const alone = calls ? statementOf(pipeline, '||', grouped(statementOf(SAME_STATUS))) : statementOf(pipeline);
        return calls || at > 0 ? grouped(alone) : pipeline;
      }
      if (!this.nests(pipeline)) return pipeline;
      const clauses = [{ condition: [statementOf({ ...pipeline, negated: false })], body: [statementOf(NOTHING)] }];
      const elseBody = [statementOf(SAME_STATUS, '&&', NOTHING)];
      return { ...pipelineOf({ type: 'If', clauses, elseBody, redirections: [] }), negated };
    });
    return { ...statement, pipelines: corrected };
  }
}

function withoutSubstitutions(text: string): string {
  return text.replace(/\$\(.*\)|`.*`|\$\{[^}]*\}/gs, '');
}

/** just-bash's `bash` takes no options, and so they become a `set` at the top of its script. */
function withShellOptions(command: Simple): Simple {
  const texts = command.args.map((argument) => literalText(argument) ?? '');
  const count = texts.findIndex((text, at) => !/^-[ceuxvo]+$/.test(text) && !/^-\w*o$/.test(texts[at - 1] ?? ''));
  const options = texts.slice(0, Math.max(count, 0));
  const settings = options.map((text) => text.replace(/^(-\w*)c/, '$1')).filter((text) => text !== '-');
  const [first, ...rest] = command.args.slice(count);
  if (settings.length === 0 || !first) return command;
  const prelude: Part = { type: 'SingleQuoted', value: `set ${settings.join(' ')}; ` };
  const read: Part = { type: 'DoubleQuoted', parts: [substitution([statementOf(pipelineOf(simple('cat', first)))])] };
  const inline = options.some((text) => /^-\w*c/.test(text));
  return {
    ...command,
    args: [word('-c'), ...(inline ? [word(prelude, ...first.parts)] : [word(prelude, read), first]), ...rest],
  };
}

function withName(command: Simple): Simple {
  const { name, args } = command;
  const literal = literalText(command.name);
  // just-bash splits no name into words, but takes the first argument for a name that is empty.
  if (name && literal === undefined) return { ...command, name: EMPTY_NAME, args: [name, ...args] };
  if (literal === 'bash' || literal === 'sh') return withShellOptions(command);
  if (name && literal?.startsWith('./')) return { ...command, name: word('bash'), args: [name, ...args] };
  return literal === 'test' || literal === '['
    ? { ...command, name: word({ type: 'SingleQuoted', value: `/bin/${literal}` }) }
    : command;
}

/** A simple command with an empty input of its own would read that of the loop around it. A group does not. */
function withOwnInput(command: Simple): AnyCommand {
  const { name, redirections } = command;
  if (!name || literalText(command.name) === 'exec' || !redirections.some(({ operator }) => operator === '<'))
    return command;
  return { type: 'Group', body: [statementOf(pipelineOf({ ...command, redirections: [] }))], redirections };
}

/** In a pipeline, `if`, `for` and `case` would not get their input, and a `cd` would last. */
function asStage(command: AnyCommand): AnyCommand {
  if (command.type === 'SimpleCommand' || command.type === 'Subshell') return command;
  return { type: 'Subshell', body: [statementOf(pipelineOf(command))], redirections: [] };
}

function comparison({ left, operator, right }: Extract<Condition, { type: 'CondBinary' }>): Condition {
  const unsplit = ({ parts }: Word): Word =>
    word(
      ...parts.map((part): Part =>
        /Expansion|Substitution/.test(part.type) ? { type: 'DoubleQuoted', parts: [part] } : part,
      ),
    );
  const statements = [statementOf(pipelineOf(simple(COMPARE, unsplit(left), word(operator), unsplit(right))))];
  return {
    type: 'CondWord',
    word: word(substitution(statements)),
  };
}

/** Functions in the place of the built-in `test` and `[`, for when the name is known only as the script runs. */
export const EXACT_TESTS: Statement[] = ['test', '['].map((name) => {
  const leave = [statementOf(pipelineOf(simple('return', word(parameter('?')))))];
  const clauses = [{ condition: [statementOf(pipelineOf(withName(simple(name, EVERY_ARGUMENT))))], body: leave }];
  const body = { type: 'If' as const, clauses, elseBody: leave, redirections: [] };
  return statementOf(pipelineOf({ type: 'FunctionDef', name, body, redirections: [] }));
});
