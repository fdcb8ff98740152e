import { RE2JS } from 're2js';
import { messageOf } from '../../engine/message-of';
import { CONTROLS } from './bytes';
import type { Tool } from './tool';

export interface Dialect {
  syntax: 'fixed' | 'basic' | 'extended' | 'perl';
  /** Whose backslashes: in grep `\t` is a `t`, and only awk has escapes throughout a bracket. */
  of: 'grep' | 'sed' | 'awk';
  ignoreCase?: boolean;
  multiline?: boolean;
  whole?: 'word' | 'line';
}

export interface Match {
  start: number;
  end: number;
  /** The whole match, then each group. */
  groups: string[];
}

const INTERVAL = /^(\d*)(,\d*)?\\?\}/;
const ESCAPES: Record<string, string> = {
  ...{ w: '\\w', W: '\\W', s: '[[:space:]]', S: '[^[:space:]]', b: '\\b', B: '\\B' },
  ...{ '<': '\\b(?<!\\w)', '>': '\\b(?<=\\w)', '`': '\\A', "'": '\\z' },
};

function literal(byte: string): string {
  return /\w/.test(byte) ? byte : `\\x{${byte.charCodeAt(0).toString(16)}}`;
}

/** The length of the bracket expression that `text` begins with; 0 if it is not closed. */
export function bracketLength(text: string, withEscapes: boolean = false): number {
  const bracket = withEscapes ? /^\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]/ : /^\[\^?\]?(?:\[:\w+:\]|[^\]])*\]/;
  return bracket.exec(text)?.[0].length ?? 0;
}

function bracket(inside: string, { of }: Dialect): string {
  const member = { grep: /\[:\w+:\]|[^]/g, sed: /\[:\w+:\]|\\[ntr]|[^]/g, awk: /\[:\w+:\]|\\?[^]/g }[of];
  return `[${inside.replace(member, (item, at) => {
    if (item.length > 2 || item === '-' || (item === '^' && at === 0)) return item;
    return literal(item.length === 2 ? (CONTROLS[item.charAt(1)] ?? item.charAt(1)) : item);
  })}]`;
}

/** POSIX's syntax, with GNU's additions, in RE2's. */
function fromPosix(tool: Tool, source: string, dialect: Dialect): string {
  const basic = dialect.syntax === 'basic';
  const open: number[] = [];
  let result = '';
  /** Where the thing that a quantifier would repeat begins. */
  let atom: number | undefined;
  const push = (text: string, repeatable: boolean = true): void => {
    atom = repeatable ? result.length : undefined;
    result += text;
  };
  const repeat = (quantifier: string): string =>
    (result = `${result.slice(0, atom)}(?:${result.slice(atom)})${quantifier}`);
  for (let at = 0; at < source.length;) {
    const escaped = source[at] === '\\';
    const byte = source[escaped ? at + 1 : at] ?? tool.fail('Trailing backslash');
    at += escaped ? 2 : 1;
    const rest = source.slice(at);
    const operator = '(){|+?'.includes(byte) ? escaped === basic : !escaped;
    const [interval, least, most = ''] = (operator && byte === '{' && INTERVAL.exec(rest)) || [];
    const hex = escaped && dialect.of !== 'grep' && /^x[\da-f]{2}/i.exec(byte + rest)?.[0];
    if (operator && byte === '(') {
      open.push(result.length);
      push('(', false);
    } else if (operator && byte === ')' && open.length > 0) {
      result += ')';
      atom = open.pop();
    } else if (operator && byte === ')' && (basic || dialect.of !== 'grep')) tool.fail('Unmatched ) or \\)');
    else if (operator && byte === '|') push('|', false);
    else if (operator && '*+?'.includes(byte) && atom !== undefined) repeat(byte);
    else if (operator && '*+?'.includes(byte) && !basic) tool.fail('Invalid preceding regular expression');
    else if (interval && atom !== undefined) {
      repeat(`{${least || 0}${most}}`);
      at += interval.length;
    } else if (operator && byte === '{' && dialect.of === 'sed') tool.fail('Invalid content of \\{\\}');
    else if (operator && byte === '^' && (!basic || atom === undefined)) push('^', false);
    else if (operator && byte === '$' && (!basic || /^($|\\[)|])/.test(rest))) push('$');
    else if (operator && byte === '.') push('.');
    else if (operator && byte === '[') {
      const length = bracketLength(byte + rest, dialect.of === 'awk') || tool.fail('Unmatched [, [^, [:, [., or [=');
      if (/^:\w+:\]/.test(rest)) tool.fail('character class syntax is [[:space:]], not [:space:]');
      push(bracket(rest.slice(0, length - 2), dialect));
      at += length - 1;
    } else if (!escaped) push(literal(byte));
    else if (/\d/.test(byte)) tool.unsupported(`\\${byte} inside a pattern`);
    else if (hex) {
      push(`\\${hex}`);
      at += 2;
    } else if (dialect.of === 'awk' && 'yb'.includes(byte)) push(byte === 'y' ? '\\b' : literal('\b'));
    else push(ESCAPES[byte] ?? literal((dialect.of !== 'grep' && CONTROLS[byte]) || byte));
  }
  return open.length > 0 ? tool.fail('Unmatched ( or \\(') : result;
}

/** RE2 has neither `\K` nor lookahead, so at the two ends of a pattern they become context around a group. */
function fromPerl(tool: Tool, source: string): [before: string, kept: string, after: string] {
  const [, rest = source, after = ''] = /^(.*)\(\?=((?:\\.|\[[^\]]*\]|[^\\()]|\([^()]*\))*)\)$/s.exec(source) ?? [];
  const [, before = '', kept = rest] = /^((?:\\.|[^\\])*)\\K(.*)$/s.exec(rest) ?? [];
  const bare = (before + kept).replace(/\\.|\[[^\]]*\]/g, '');
  if (/\(\?[=!]/.test(bare)) tool.unsupported('a lookahead that is negative, or not at the end of the pattern,');
  if ((before || after) && bare.replace(/\([^()]*\)/g, '').includes('|'))
    tool.unsupported('| outside parentheses, beside \\K or a lookahead,');
  return [before, kept, after];
}

/** A regular expression, matched in linear time. POSIX's take the longest match, and Perl's the first. */
export class Pattern {
  private readonly compiled: RE2JS;
  /** The group that counts as the match. */
  private readonly kept: 'kept' | 0;

  /** It matches where any of `sources` does. */
  constructor(tool: Tool, sources: readonly string[], dialect: Dialect) {
    const { syntax, whole, ignoreCase, multiline } = dialect;
    const translate = (source: string): string =>
      syntax === 'fixed' ? source.replace(/[^]/g, literal) : fromPosix(tool, source, dialect);
    if (syntax === 'perl' && sources.length > 1) tool.fail('the -P option only supports a single pattern');
    const [before, kept, after] =
      syntax === 'perl' ? fromPerl(tool, sources[0] ?? '') : ['', sources.map(translate).join('|'), ''];
    const [left, right] = whole ? { word: ['(?<!\\w)', '(?:\\W|$)'], line: ['^', '$'] }[whole] : ['', ''];
    this.kept = before || after || whole ? 'kept' : 0;
    const source = this.kept ? `${left}(?:${before})(?P<kept>${kept})(?:${after})${right}` : kept;
    const flags =
      (source.includes('(?<') ? RE2JS.LOOKBEHINDS : 0) |
      (syntax === 'perl' ? 0 : RE2JS.LONGEST_MATCH) |
      (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0) |
      (multiline ? RE2JS.MULTILINE : RE2JS.DOTALL);
    try {
      this.compiled = RE2JS.compile(source, flags);
    } catch (error) {
      tool.fail(`the pattern ${sources.join('|')} is invalid, or not supported here: ${messageOf(error)}`);
    }
  }

  get groupCount(): number {
    return this.compiled.groupCount();
  }

  test(bytes: string): boolean {
    return this.compiled.matcher(bytes).find();
  }

  /** From left to right. An empty match straight after another is none. */
  *matches(bytes: string): Generator<Match, undefined> {
    const matcher = this.compiled.matcher(bytes);
    for (let from = 0, lastEnd = -1; from <= bytes.length && matcher.find(from);) {
      const [start, end] = [matcher.start(this.kept), matcher.end(this.kept)];
      const groups = Array.from({ length: this.groupCount + 1 }, (_, at) => matcher.group(at || this.kept) ?? '');
      if (end !== lastEnd) yield { start, end, groups };
      from = end > matcher.start() ? end : end + 1;
      lastEnd = end;
    }
  }

  /** `replacement` is given each match and its number, and leaves one alone by giving undefined. */
  replace(bytes: string, replacement: (match: Match, ordinal: number) => string | undefined): [string, count: number] {
    let [result, copied, ordinal, count] = ['', 0, 0, 0];
    for (const match of this.matches(bytes)) {
      const text = replacement(match, ++ordinal);
      if (text === undefined) continue;
      result += bytes.slice(copied, match.start) + text;
      copied = match.end;
      count++;
    }
    return [result + bytes.slice(copied), count];
  }
}
