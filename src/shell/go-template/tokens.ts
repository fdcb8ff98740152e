// The words of Go's text/template (Go 1.24, text/template/parse/lex.go).

export class TemplateError extends Error {
  constructor(
    message: string,
    /** The offset in the template. */
    readonly at: number = 0,
  ) {
    super(message);
  }
}

const WORDS = [
  ['string', /"(?:[^"\\\n]|\\.)*"|`[^`]*`/y],
  ['character', /'(?:[^'\\\n]|\\.)*'/y],
  ['number', /[+-]?\.?\d(?:[eE][+-]|[\w.])*/y],
  ['field', /\.[\p{L}\p{Nd}_]+/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['name', /[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['sign', /:=|[=|(),.]/y],
] as const;

export interface Token {
  type: (typeof WORDS)[number][0] | 'text' | 'open' | 'close' | 'eof';
  text: string;
  at: number;
  /** White space comes before it. */
  spaced?: boolean;
}

const SPACE = /[ \t\r\n]*/y;
const OPEN = /\{\{(?:-[ \t\r\n])?/y;
const CLOSE = /[ \t\r\n]-\}\}[ \t\r\n]*|\}\}/y;
const SPACED_CLOSE = new RegExp(`[ \\t\\r\\n]*?(?:${CLOSE.source})`, 'y');
const AFTER_NAME = /[ \t\r\n.,|:()]|\}\}|$/y;
const UNTERMINATED: Record<string, string> = {
  '"': 'quoted string',
  '`': 'raw quoted string',
  "'": 'character constant',
};

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0];
    at += text?.length ?? 0;
    return text;
  };
  const refuse = (problem: string): never => {
    throw new TemplateError(problem, at);
  };
  const refuseLetter = (lead: string): never => {
    const code = source.charCodeAt(at).toString(16).toUpperCase().padStart(4, '0');
    return refuse(`${lead} U+${code} '${source[at]}'`);
  };
  const word = (): Token => {
    const [spaced, start] = [!!take(SPACE), at];
    for (const [type, pattern] of WORDS) {
      const text = take(pattern);
      if (text === undefined) continue;
      AFTER_NAME.lastIndex = at;
      if (/field|variable|name/.test(type) && !AFTER_NAME.test(source)) refuseLetter('bad character');
      return { type, text, at: start, spaced };
    }
    const letter = source[at] ?? refuse('unclosed action');
    return UNTERMINATED[letter] ? refuse(`unterminated ${UNTERMINATED[letter]}`) : refuseLetter('bad character');
  };
  while (at < source.length) {
    const found = source.indexOf('{{', at);
    const text = source.slice(at, found < 0 ? undefined : found);
    at += text.length;
    const open = take(OPEN);
    let end = text.length;
    while (open && open.length > 2 && end > 0 && ' \t\r\n'.includes(text.charAt(end - 1))) end--;
    if (end > 0) tokens.push({ type: 'text', text: text.slice(0, end), at });
    if (!open) break;
    if (source.startsWith('/*', at)) {
      if (!take(/\/\*[^]*?\*\//y)) refuse('unclosed comment');
      if (!take(CLOSE)) refuse('comment ends before closing delimiter');
      continue;
    }
    tokens.push({ type: 'open', text: '{{', at });
    while (!take(SPACED_CLOSE)) tokens.push(word());
    tokens.push({ type: 'close', text: '}}', at });
  }
  return [...tokens, { type: 'eof', text: '', at }];
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' };

/** As strconv.Unquote. A single byte beyond ASCII is refused, since text here is Unicode. */
export function unquoted({ text, at }: Token): string {
  const inner = text.slice(1, -1);
  if (text.startsWith('`')) return inner.replaceAll('\r', '');
  return inner.replace(/\\(x[0-7][\da-fA-F]|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[01][0-7]{2}|.)/g, (_, code: string) => {
    if (code.length > 1)
      return String.fromCodePoint(/^\d/.test(code) ? parseInt(code, 8) : parseInt(code.slice(1), 16));
    const letter = code === text[0] ? code : ESCAPES[code];
    if (letter === undefined) throw new TemplateError('invalid syntax', at);
    return letter;
  });
}
