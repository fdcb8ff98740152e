// The dialect of k8s.io/client-go v0.36, util/jsonpath/parser.go.

export class JsonPathError extends Error {}

export type Step =
  | { type: 'field'; name: string }
  | { type: 'wildcard' | 'descend' }
  | { type: 'literal'; value: string | number | boolean }
  | { type: 'index'; index: number }
  | { type: 'slice'; start?: number; end?: number; stride?: number }
  | { type: 'union'; paths: Path[] }
  | { type: 'filter'; left: Path; operator?: string; right?: Path };

export type Path = readonly Step[];

/** Text to print, a path whose results are printed, or a body to repeat for each of them. */
export type Template = (string | { path: Path; body?: Template })[];

const QUOTED = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/y;
const FIELD = /\.((?:[^\s.,[\]$@{}\\]|\\[^])*)/y;
const LITERAL = /[+-]?\d+(?:\.\d+)?|true\b|false\b/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };
const MAX_LENGTH = 10_000;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where one of `stops` next stands outside quotes and brackets; -1 if nowhere. */
function findOutside(text: string, from: number, stops: string): number {
  for (let at = from, depth = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (depth === 0 && stops.includes(character)) return at;
    if (character === '\\') at++;
    else if (character === '[') depth++;
    else if (character === ']') depth--;
    else if (character === '"' || character === "'") at += quotedAt(text, at).length - 1;
  }
  return -1;
}

function quotedAt(text: string, at: number): string {
  const quoted = matchAt(QUOTED, text, at)?.[0];
  if (!quoted) throw new JsonPathError('unterminated quoted string');
  return quoted;
}

function parseFilter(text: string): Step {
  const at = findOutside(text, 0, '!<>=');
  if (at < 0) return { type: 'filter', left: parseSteps(text) };
  const operator = /^[!<>=]+~?/.exec(text.slice(at))?.[0] ?? '';
  if (!['==', '!=', '<', '<=', '>', '>='].includes(operator))
    throw new JsonPathError(`unrecognized filter operator ${operator}`);
  return {
    type: 'filter',
    left: parseSteps(text.slice(0, at)),
    operator,
    right: parseSteps(text.slice(at + operator.length)),
  };
}

function parseBracket(text: string): Step[] {
  if (text.startsWith('?(')) {
    if (!text.endsWith(')')) throw new JsonPathError('unterminated filter');
    return [parseFilter(text.slice(2, -1))];
  }
  if (text.includes(','))
    return [{ type: 'union', paths: text.split(',').map((part): Path => parseBracket(part.trim())) }];
  // As upstream, a dot within a quoted key still needs its backslash.
  if (/^'[^']*'$/.test(text)) return parseSteps(`.${text.slice(1, -1)}`);
  if (/^-?\d+$/.test(text)) return [{ type: 'index', index: Number(text) }];
  if (!/^(\*|(-?\d+)?(:(-?\d+)?){1,2})$/.test(text)) throw new JsonPathError(`invalid array index ${text}`);
  const [start, end, stride] = text.split(':').map((part) => (part === '' || part === '*' ? undefined : Number(part)));
  if (stride !== undefined && stride <= 0) throw new JsonPathError('step must be > 0');
  return [{ type: 'slice', start, end, stride }];
}

/** The steps that begin at `at`, and how many characters they take. */
function stepsAt(text: string, at: number): [Step[], number] {
  const character = text.charAt(at);
  if (/[\s$@]/.test(character)) return [[], 1];
  if (text.startsWith('..', at)) return [[{ type: 'descend' }], 1];
  if (character === '[') {
    const end = findOutside(text, at + 1, ']');
    if (end < 0) throw new JsonPathError('unterminated array');
    return [parseBracket(text.slice(at + 1, end)), end + 1 - at];
  }
  if (character === '"' || character === "'") {
    const quoted = quotedAt(text, at);
    const value = quoted.slice(1, -1).replace(/\\([^])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
    return [[{ type: 'literal', value }], quoted.length];
  }
  const [field, name] = matchAt(FIELD, text, at) ?? [];
  if (field && name === '*') return [[{ type: 'wildcard' }], field.length];
  if (field) return [name ? [{ type: 'field', name: name.replaceAll('\\', '') }] : [], field.length];
  const literal = matchAt(LITERAL, text, at)?.[0];
  if (literal)
    return [[{ type: 'literal', value: /\d/.test(literal) ? Number(literal) : literal === 'true' }], literal.length];
  const word = /^\w+/.exec(text.slice(at))?.[0];
  throw new JsonPathError(
    word ? `unrecognized identifier ${word}` : `unrecognized character in action: '${character}'`,
  );
}

function parseSteps(text: string): Step[] {
  const steps: Step[] = [];
  for (let at = 0; at < text.length;) {
    const [found, length] = stepsAt(text, at);
    steps.push(...found);
    at += length;
  }
  return steps;
}

function requireShort(text: string): void {
  if (text.length > MAX_LENGTH) throw new JsonPathError(`it is longer than ${MAX_LENGTH} characters`);
}

/** One path, with or without its braces and its first dot, as `--sort-by` and custom columns take it. */
export function parsePath(text: string): Path {
  requireShort(text);
  const bare = /^\{(.*)\}$/s.exec(text)?.[1] ?? text;
  return parseSteps(/^\w/.test(bare) ? `.${bare}` : bare);
}

/** The text of `-o jsonpath=`. Throws `JsonPathError`. */
export function parseTemplate(text: string): Template {
  requireShort(text);
  const root: Template = [];
  const open = [root];
  for (let at = 0; at < text.length;) {
    const current = open.at(-1) ?? root;
    const start = text.includes('{', at) ? text.indexOf('{', at) : text.length;
    current.push(text.slice(at, start));
    if (start === text.length) break;
    const end = findOutside(text, start + 1, '}');
    if (end < 0) throw new JsonPathError(text.includes('}', start) ? 'unterminated array' : 'unclosed action');
    const action = text.slice(start + 1, end).trim();
    if (action === 'end') {
      if (open.pop() === root) throw new JsonPathError('not in range, nothing to end');
    } else if (/^range\b/.test(action)) {
      const body: Template = [];
      current.push({ path: parseSteps(action.slice('range'.length)), body });
      open.push(body);
    } else current.push({ path: parseSteps(action) });
    at = end + 1;
  }
  return root;
}
