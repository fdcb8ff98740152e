import { compareText } from '../../engine/order';
import { compareNaturally } from '../natural-order';
import type { Command } from '../command';
import { Failure } from '../failure';
import { parseFlags, type Flags } from '../flags';

const ORDERINGS = {
  n: 'numeric-sort',
  g: 'general-numeric-sort',
  h: 'human-numeric-sort',
  V: 'version-sort',
  f: 'ignore-case',
  b: 'ignore-leading-blanks',
  r: 'reverse',
};

const FLAGS: Flags = {
  ...Object.fromEntries(
    Object.entries(ORDERINGS).map(([short, name]) => [name, { type: 'boolean', short, help: name }]),
  ),
  unique: { type: 'boolean', short: 'u', help: 'Keep the first of equal lines.' },
  stable: { type: 'boolean', short: 's', help: 'Keep equal lines in order.' },
  key: { type: 'repeated', short: 'k', help: 'Sort by these fields.' },
  'field-separator': { type: 'string', short: 't', help: 'What parts fields.' },
  output: { type: 'string', short: 'o', help: 'Write to a file.' },
};

type Comparison = (a: string, b: string) => number;

function numberIn(text: string, withUnit: boolean): number {
  const [, digits = '0', unit = ''] = /^\s*(-?(?:\d+\.?\d*|\.\d+))([kKMGT]?)/.exec(text) ?? [];
  return Number(digits + (withUnit && unit ? `e${3 * ' KMGT'.indexOf(unit.toUpperCase())}` : ''));
}

function ordering(letters: string): Comparison {
  const direction = letters.includes('r') ? -1 : 1;
  const human = letters.includes('h');
  if (/[ngh]/.test(letters)) return (a, b): number => direction * (numberIn(a, human) - numberIn(b, human));
  const trimmed = (text: string): string => (letters.includes('b') ? text.trimStart() : text);
  const folded = (text: string): string => (letters.includes('f') ? trimmed(text).toUpperCase() : trimmed(text));
  return (a, b): number => direction * (letters.includes('V') ? compareNaturally : compareText)(folded(a), folded(b));
}

/** Without a separator, a field begins with the blanks before it. */
function byKey(spec: string, separator: string | undefined, general: string): Comparison {
  const [, from, offset = '1', own = '', to, more = ''] =
    /^([1-9]\d*)(?:\.([1-9]\d*))?([nghVfbr]*)(?:,(\d+)([nghVfbr]*))?$/.exec(spec) ?? [];
  if (!from) throw new Failure(`sort: the key '${spec}' is not supported here`, 2);
  const compare = ordering(own + more || general);
  const keyOf = (line: string): string =>
    (separator ? line.split(separator) : line.split(/(?<=\S)(?=\s)/))
      .slice(Number(from) - 1, to ? Number(to) : undefined)
      .join(separator ?? '')
      .slice(Number(offset) - 1);
  return (a, b): number => compare(keyOf(a), keyOf(b));
}

/** As under `LC_ALL=C`, whatever the locale of the computer. */
export default {
  names: ['sort'],
  async run(call, words): Promise<void> {
    const args = parseFlags(
      words.flatMap((word) => (word === '-t=' ? ['-t', '='] : [word])),
      FLAGS,
      'sort',
    );
    const general = Object.entries(ORDERINGS)
      .map(([letter, name]): string => (args.boolean(name) ? letter : ''))
      .join('');
    const keys = args.has('key') ? args.list('key') : ['1'];
    const comparisons = keys.map((key): Comparison => byKey(key, args.string('field-separator'), general));
    if (!args.boolean('stable') && !args.boolean('unique'))
      comparisons.push(ordering(args.boolean('reverse') ? 'r' : ''));
    const compare: Comparison = (a, b) => comparisons.reduce((order, next): number => order || next(a, b), 0);
    let lines: string[] = [];
    for (const file of args.positionals.length > 0 ? args.positionals : ['-']) {
      const text = await call.readFile(file);
      if (text) lines = lines.concat(text.replace(/\n$/, '').split('\n'));
    }
    lines.sort(compare);
    const kept = lines.filter(
      (line, at) => !args.boolean('unique') || at === 0 || compare(lines[at - 1] ?? '', line) !== 0,
    );
    const text = kept.map((line): string => `${line}\n`).join('');
    const output = args.string('output');
    if (output) await call.writeFile(output, text);
    else call.stdout = text;
  },
} satisfies Command;
