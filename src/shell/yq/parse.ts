import { unescaped } from '../text/bytes';
import { refuse } from './node';

// The tokens and precedences of mikefarah/yq v4.53, pkg/yqlib: lexer_participle.go and operation.go.

export type Expression =
  | { kind: 'self' | 'descendants' }
  | { kind: 'key'; key: string; optional: boolean }
  | { kind: 'literal'; text: string }
  | { kind: 'string'; parts: (string | Expression)[] }
  | { kind: 'variable'; name: string }
  | { kind: 'environment'; name: string; asText: boolean }
  | { kind: 'index'; of: Expression; index: Expression | undefined; optional: boolean }
  | { kind: 'collect' | 'object'; inner: Expression | undefined }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'call'; name: string; args: Expression[] };

/** It is no expression of yq's, and may be one of jq's. */
export class NotYq extends Error {}

const TOKEN = new RegExp(
  [
    /\s+|#.*/,
    /"(?:[^"\\]|\\[^])*"/,
    /\.\.\.?|\."[^ "]+"\??|\.[^ ;}{:[\],|.()=\n!]+|\./,
    /(?:str)?env\([^)]+\)/,
    /-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/,
    /\$[\w-]+|@?[A-Za-z_]\w*/,
    /\]\?|\*=?[+?cdn]*|\/\/|[=!<>|+-]=|[^]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Equal ones group to the right, so that `2 * 3 + 1` is 8. */
const PRECEDENCES = new Map(
  Object.entries({
    10: ', ;',
    15: ':',
    20: 'and or',
    30: '|',
    35: 'ireduce',
    40: '= |= += -= as == != < <= > >=',
    42: '* *= / % + - //',
  }).flatMap(([level, operators]) =>
    operators.split(' ').map((operator): [string, number] => [operator, Number(level)]),
  ),
);

/** yq has these too. They must not fall to jq, where some mean another thing. */
const UNSUPPORTED =
  /^(\.\.\.|\*=?\+?[?cdn].*|(line|head|foot)?comments?|line|column|eval|formatdatetime|now|tz|(from|to)unix|withdtf|shuffle|arraytomap|root|parents|(@|to|from|load)(xml|props)d?|@(csv|tsv)d|@sh|@urid?|system|match|iskey|filename|setpath|delpaths|anchor|alias|envsubst|pivot|ref|collect)$/;

/** yq spells most names with or without the underscore. */
function normalName(token: string): string {
  return token.replaceAll('_', '').toLowerCase();
}

class Parser {
  private readonly tokens: string[];

  constructor(
    source: string,
    private readonly arities: (name: string) => number[] | undefined,
  ) {
    this.tokens = (source.match(TOKEN) ?? []).filter((token) => !/^[\s#]/.test(token));
  }

  parse(): Expression {
    const words = this.tokens.filter((token) => /^@?\w+$|^\.\.\.$|^\*/.test(token)).map(normalName);
    const known = (word: string): boolean =>
      !!this.arities(word) || PRECEDENCES.has(word) || /^(\d|\*|true$|false$|null$)/.test(word);
    const unsupported = words.find((word) => UNSUPPORTED.test(word));
    if (unsupported && words.every((word) => known(word) || UNSUPPORTED.test(word)))
      refuse(`yq's ${unsupported} is not supported here`);
    const expression: Expression = this.tokens.length > 0 ? this.expression() : { kind: 'self' };
    if (this.tokens.length > 0) throw new NotYq();
    return expression;
  }

  private accept(...tokens: string[]): string | undefined {
    return tokens.includes(this.tokens[0] ?? '') ? this.tokens.shift() : undefined;
  }

  private expression(least: number = 0): Expression {
    let left = this.postfixed();
    for (;;) {
      const [operator = ''] = this.tokens;
      const level = PRECEDENCES.get(operator.startsWith('*') ? '*' : operator) ?? -1;
      if (level < least) return left;
      this.tokens.shift();
      const openSlice = operator === ':' && this.tokens[0] === ']';
      left = {
        kind: 'binary',
        operator,
        left,
        right: openSlice ? { kind: 'call', name: 'length', args: [] } : this.expression(level),
      };
    }
  }

  private until(...closers: string[]): [Expression | undefined, string] {
    if (this.tokens[0] === ':') this.tokens.unshift('0');
    const inner = closers.includes(this.tokens[0] ?? '') ? undefined : this.expression();
    const closer = this.accept(...closers);
    if (!closer) throw new NotYq();
    return [inner, closer];
  }

  private postfixed(): Expression {
    let of = this.primary();
    for (;;) {
      if (this.tokens[0] === '.' && this.tokens[1] === '[') this.tokens.shift();
      if (this.accept('[')) {
        const [index, closer] = this.until(']', ']?');
        of = { kind: 'index', of, index, optional: closer === ']?' };
      } else if (/^\.[^.]/.test(this.tokens[0] ?? ''))
        of = { kind: 'binary', operator: '|', left: of, right: this.primary() };
      else if (this.tokens[0] === 'style')
        of = { kind: 'call', name: 'with', args: [of, this.expression(PRECEDENCES.get('='))] };
      else return of;
    }
  }

  private string(source: string): Expression {
    const parts = source.split(/\\\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/).map((part, at) => {
      if (at % 2 === 1) return new Parser(part.replaceAll('\\"', '"'), this.arities).parse();
      return part.replace(/\\["\\ntr]/g, (escape) => unescaped(escape));
    });
    return { kind: 'string', parts };
  }

  private primary(): Expression {
    const token = this.tokens.shift() ?? '';
    if (token === '.' || token === '..') return { kind: token === '.' ? 'self' : 'descendants' };
    if (token.startsWith('.'))
      return {
        kind: 'key',
        key: token
          .slice(1)
          .replace(/\?$/, '')
          .replace(/^"(.*)"$/, '$1'),
        optional: token.endsWith('?'),
      };
    if (/^"./s.test(token)) return this.string(token.slice(1, -1));
    if (/^\$./.test(token) && token !== '$ENV') return { kind: 'variable', name: token };
    if (/^(-?\d|true$|false$|null$|~)/i.test(token)) return { kind: 'literal', text: token };
    if (/^(str)?env\(/.test(token))
      return { kind: 'environment', name: token.slice(token.indexOf('(') + 1, -1), asText: token.startsWith('str') };
    if (token === '[' || token === '{')
      return { kind: token === '[' ? 'collect' : 'object', inner: this.until(token === '[' ? ']' : '}')[0] };
    const name = normalName(token);
    const inner = token === '(' || (this.arities(name) && this.accept('(')) ? this.until(')')[0] : undefined;
    if (token === '(' && inner) return inner;
    const parted = inner?.kind === 'binary' && (inner.operator === ';' || (inner.operator === ',' && name === 'sub'));
    const args = parted ? [inner.left, inner.right] : inner ? [inner] : [];
    if (!this.arities(name)?.includes(args.length)) throw new NotYq();
    return { kind: 'call', name, args };
  }
}

/** `arities` gives the numbers of arguments that a function takes. Throws `NotYq`. */
export function parseYq(source: string, arities: (name: string) => number[] | undefined): Expression {
  return new Parser(source, arities).parse();
}
