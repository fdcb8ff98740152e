import { compareText } from '../../engine/order';
import { linesOf, upperCase } from '../text/bytes';
import { textTool, type Tool } from '../text/tool';

type Comparison = (a: string, b: string) => number;

const ORDERINGS = 'nghVfbr';
const KEY = /^([1-9]\d*)(?:\.([1-9]\d*))?([nghVfbr]*)(?:,([1-9]\d*)(?:\.(\d+))?([nghVfbr]*))?$/;

/** With `-h` the unit counts before the digits, and with `-g` what is no number comes first. */
function numbersIn(text: string, letters: string): number[] {
  if (letters.includes('g')) return Number.isNaN(parseFloat(text)) ? [0, 0] : [1, parseFloat(text)];
  const [, digits = '0', unit = ''] = /^[ \t]*(-?(?:\d+\.?\d*|\.\d+))([kKMGTPE]?)/.exec(text) ?? [];
  const rank = letters.includes('h') && unit ? 1 + 'KMGTPE'.indexOf(unit.toUpperCase()) : 0;
  return [Math.sign(Number(digits)) * rank, Number(digits)];
}

/** Debian's order of versions: `~`, the end, letters, other signs; and digits as numbers. */
function versionRanks(text: string): number[] {
  const rank = (byte: string): number => (byte === '~' ? -1 : byte.charCodeAt(0) + (/[a-z]/i.test(byte) ? 0 : 256));
  return [...text.matchAll(/(\D*)(\d*)/g)].flatMap(([, words = '', digits]) => [
    ...[...words].map(rank),
    0,
    Number(digits),
  ]);
}

function compareRanks(a: number[], b: number[]): number {
  const at = (a.length > b.length ? a : b).findIndex((_, place) => (a[place] ?? 0) !== (b[place] ?? 0));
  return (a[at] ?? 0) - (b[at] ?? 0);
}

function compareVersions(a: string, b: string): number {
  const stem = (text: string): string => text.replace(/(?<=.)(\.[A-Za-z~][A-Za-z\d~]*)+$/, '');
  return compareRanks(versionRanks(stem(a)), versionRanks(stem(b))) || compareRanks(versionRanks(a), versionRanks(b));
}

function ordering(letters: string): Comparison {
  const direction = letters.includes('r') ? -1 : 1;
  if (/[ngh]/.test(letters)) return (a, b) => direction * compareRanks(numbersIn(a, letters), numbersIn(b, letters));
  const folded = (text: string): string => (letters.includes('f') ? upperCase(text) : text);
  return (a, b) => direction * (letters.includes('V') ? compareVersions : compareText)(folded(a), folded(b));
}

/** Without a separator, a field begins with the blanks before it. */
function byKey(tool: Tool, spec: string, separator: string | undefined, general: string): Comparison {
  const [, from, offset = '1', own = '', to, endOffset = '0', more = ''] =
    KEY.exec(spec) ?? tool.unsupported(`the key '${spec}'`);
  const [startLetters, endLetters] = own + more ? [own, more] : [general, general];
  const compare = ordering(startLetters + endLetters);
  const keyOf = (line: string): string => {
    const fields = line.split(separator ?? /(?<=[^ \t])(?=[ \t])/);
    const endOf = (field: number): number => fields.slice(0, field).join(separator ?? '').length;
    const startOf = (field: number, letters: string): number => {
      const start = endOf(field - 1) + (separator && field > 1 ? 1 : 0);
      return letters.includes('b') ? start + line.slice(start).search(/[^ \t]|$/) : start;
    };
    const end = Number(endOffset) ? startOf(Number(to), endLetters) + Number(endOffset) : endOf(Number(to ?? Infinity));
    return line.slice(startOf(Number(from), startLetters) + Number(offset) - 1, end);
  };
  const keys = new Map<string, string>();
  const known = (line: string): string => keys.get(line) ?? keys.set(line, keyOf(line)).get(line) ?? '';
  return (a, b) => compare(known(a), known(b));
}

export default textTool({
  names: ['sort'],
  options:
    'n|numeric-sort g|general-numeric-sort h|human-numeric-sort V|version-sort f|ignore-case b|ignore-leading-blanks ' +
    'r|reverse u|unique s|stable c|check k|key: t|field-separator: o|output:',
  troubleCode: 2,
  async run(tool, options) {
    const separator = options.last('t');
    if (separator !== undefined && separator.length !== 1)
      tool.fail(`the separator '${separator}' is not one character`);
    const general = [...ORDERINGS].filter((letter) => options.has(letter)).join('');
    const comparisons = (options.has('k') ? options.all('k') : ['1']).map((key) =>
      byKey(tool, key, separator, general),
    );
    if (!options.has('s') && !options.has('u')) comparisons.push(ordering(options.has('r') ? 'r' : ''));
    const compare: Comparison = (a, b) => comparisons.reduce((order, next) => order || next(a, b), 0);
    const lines = (await tool.inputs(options.operands)).flatMap(({ bytes }) => linesOf(bytes));
    if (tool.call.exitCode !== 0) return;
    const kept = lines
      .toSorted(compare)
      .filter((line, at, sorted) => !options.has('u') || at === 0 || compare(sorted[at - 1] ?? '', line) !== 0);
    if (!options.has('c'))
      return tool.save(options.last('o') ?? '/dev/stdout', kept.map((line) => `${line}\n`).join(''));
    if (lines.some((line, at) => line !== kept[at])) tool.fail('disorder', 1);
  },
});
