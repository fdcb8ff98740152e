export type Place =
  | { kind: 'variable'; name: string }
  | { kind: 'element'; name: string; subscripts: Expression[] }
  | { kind: 'field'; index: Expression };

export type Expression =
  | Place
  | { kind: 'literal'; value: string | number }
  | { kind: 'pattern'; source: string }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'choice'; test: Expression; yes: Expression; no: Expression }
  /** `operator` is the arithmetic of `+=` and its like. After `x++` the value is the old one. */
  | { kind: 'assign'; place: Place; operator: string; value: Expression; givesOld?: boolean }
  | { kind: 'in'; name: string; subscripts: Expression[] }
  | { kind: 'call'; name: string; args: Expression[] }
  | { kind: 'getline'; place?: Place; file?: Expression; command?: Expression };

export type Statement =
  | { kind: 'block'; body: Statement[] }
  | { kind: 'expression'; expression: Expression }
  | { kind: 'print' | 'printf'; args: Expression[]; redirection?: { operator: string; target: Expression } }
  | { kind: 'if'; test: Expression; yes: Statement; no?: Statement }
  | { kind: 'loop'; start?: Expression; test?: Expression; step?: Expression; body: Statement; testsLast?: boolean }
  | { kind: 'each'; variable: string; name: string; body: Statement }
  | { kind: 'delete'; name: string; subscripts?: Expression[] }
  | { kind: 'jump'; to: Jump; value?: Expression };

export const JUMPS = ['next', 'nextfile', 'break', 'continue', 'exit', 'return'] as const;
export type Jump = (typeof JUMPS)[number];

export interface Rule {
  from?: Expression;
  to?: Expression;
  action: Statement;
}

export interface Program {
  begin: Statement[];
  rules: Rule[];
  end: Statement[];
  functions: Map<string, { parameters: string[]; body: Statement }>;
}

export function isPlace(expression: Expression | undefined): expression is Place {
  return ['variable', 'element', 'field'].includes(expression?.kind ?? '');
}
