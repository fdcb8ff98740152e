import type { Bash } from 'just-bash/browser';

// just-bash's syntax tree, whose types it does not export, and ways to build one.

export type Tree = ReturnType<Bash['transform']>['ast'];
export type Statement = Tree['statements'][number];
export type Pipeline = Statement['pipelines'][number];
export type AnyCommand = Pipeline['commands'][number];
export type Simple = Extract<AnyCommand, { type: 'SimpleCommand' }>;
export type Word = Simple['args'][number];
export type Part = Word['parts'][number];
export type Condition = Extract<AnyCommand, { type: 'ConditionalCommand' }>['expression'];
export type Arithmetic = Extract<AnyCommand, { type: 'ArithmeticCommand' }>['expression']['expression'];

export function word(...parts: (Part | string)[]): Word {
  return {
    type: 'Word',
    parts: parts.map((part) => (typeof part === 'string' ? { type: 'Literal', value: part } : part)),
  };
}

export function parameter(name: string): Part {
  return { type: 'ParameterExpansion', parameter: name, operation: null };
}

export function simple(name: string, ...args: Word[]): Simple {
  return { type: 'SimpleCommand', assignments: [], name: word(name), args, redirections: [] };
}

export function pipelineOf(command: AnyCommand): Pipeline {
  return { type: 'Pipeline', commands: [command], negated: false };
}

export function statementOf(first: Pipeline, operator?: '&&' | '||', second?: Pipeline): Statement {
  const [pipelines, operators] = operator && second ? [[first, second], [operator]] : [[first], []];
  return { type: 'Statement', pipelines, operators, background: false };
}

export function substitution(statements: Statement[]): Part {
  return { type: 'CommandSubstitution', body: { type: 'Script', statements }, legacy: false };
}

export function grouped(statement: Statement): Pipeline {
  return pipelineOf({ type: 'Group', body: [statement], redirections: [] });
}

export function literalText(text: Word | null | undefined): string | undefined {
  const parts = text?.parts ?? [];
  return parts.every((part) => 'value' in part || 'pattern' in part)
    ? parts.map((part) => ('value' in part ? part.value : 'pattern' in part ? part.pattern : '')).join('')
    : undefined;
}
