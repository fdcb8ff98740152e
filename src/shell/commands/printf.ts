import { decode, unescaped } from '../text/bytes';
import {
  DIRECTIVE,
  exactDouble,
  exactLongDouble,
  formatInteger,
  formatReal,
  formatText,
  layoutOf,
  padded,
  type Exact,
} from '../text/format';
import { textTool, type Tool } from '../text/tool';

function integerIn(tool: Tool, word: string): bigint {
  if (/^['"]/.test(word)) return BigInt(word.charCodeAt(1) || 0);
  const [whole = '', sign, digits = '0'] = /^\s*([+-]?)(0x[\da-f]+|0[0-7]*|\d+)/i.exec(word) ?? [];
  if (whole !== word) tool.complain(`${word}: invalid number`);
  return BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
}

function realIn(tool: Tool, word: string): Exact {
  const value = exactLongDouble(word || '0');
  if (!value) tool.complain(`${word}: invalid number`);
  return value ?? exactDouble(parseFloat(word) || 0);
}

function shellQuoted(tool: Tool, word: string): string {
  if (/[^ -~]/.test(word)) tool.unsupported('%q of a control character');
  return word.replace(/[^\w%+./:=@~#-]|^[~#]/g, '\\$&') || "''";
}

function withEscapes(text: string): string {
  return unescaped(
    text.replace(/\\(\\)|\\[eE]/g, (whole, slash) => (slash ? whole : '\x1b')),
    (letter) => (`"'?`.includes(letter) ? letter : `\\${letter}`),
  );
}

/** One pass over the format, which takes the words that it needs. */
function fill(tool: Tool, format: string, words: string[]): string {
  const next = (): string => words.shift() ?? '';
  return format.replace(new RegExp(`${DIRECTIVE.source}|[^%]+`, 'g'), (whole, flags, width, precision, conversion) => {
    if (conversion === undefined) return withEscapes(whole);
    if (whole === '%%') return '%';
    const layout = layoutOf(flags, width, precision, () => Number(integerIn(tool, next())));
    if (conversion === 's') return formatText(next(), layout);
    if (conversion === 'b') return formatText(withEscapes(next().replace(/\\0([0-7]{3})/g, '\\$1')), layout);
    if (conversion === 'q') return formatText(shellQuoted(tool, next()), layout);
    if (conversion === 'c') return padded(next().charAt(0), layout);
    if (/[diuoxX]/.test(conversion)) return formatInteger(integerIn(tool, next()), conversion, layout);
    if (/[feg]/i.test(conversion)) return formatReal(realIn(tool, next()), conversion, layout);
    return tool.fail(`the format ${whole} is invalid, or not supported here`);
  });
}

export default textTool({
  names: ['printf'],
  options: '+ v:',
  async run(tool, options) {
    const [format = tool.fail('usage: printf [-v var] format [arguments]', 2), ...words] = options.operands;
    if (/\\[uU]/.test(format.replaceAll('\\\\', ''))) tool.unsupported('\\u');
    let text = '';
    for (let before = Infinity; words.length < before && (before === Infinity || words.length > 0);) {
      before = words.length;
      text = tool.bounded(text + fill(tool, format, words));
    }
    const [, variable, subscript] = /^([^[]+)(?:\[(.*)\])?$/.exec(options.last('v') ?? '') ?? [];
    if (variable) await tool.call.bash.assignShellVariable?.(variable, decode(text), subscript);
    else tool.write(text);
  },
});
