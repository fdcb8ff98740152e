import type { FsStat } from 'just-bash/browser';
import { compareText } from '../../engine/order';
import { decode } from '../text/bytes';
import { textTool, type Tool } from '../text/tool';

const FILE_TESTS: Record<string, (file: FsStat) => boolean> = {
  '-e': () => true,
  '-f': ({ isFile }) => isFile,
  '-d': ({ isDirectory }) => isDirectory,
  '-s': ({ size, isDirectory }) => size > 0 || isDirectory,
  '-r': ({ mode }) => (mode & 0o400) > 0,
  '-w': ({ mode }) => (mode & 0o200) > 0,
  '-x': ({ mode }) => (mode & 0o100) > 0,
  '-L': ({ isSymbolicLink }) => isSymbolicLink,
  '-h': ({ isSymbolicLink }) => isSymbolicLink,
};
const UNARY = [...Object.keys(FILE_TESTS), '-n', '-z', '-v', '-t'];

/** The signs of a difference for which each comparison holds. */
const SIGNS = new Map(
  Object.entries({
    ...{ '=': [0], '==': [0], '!=': [-1, 1], '<': [-1], '>': [1] },
    ...{ '-eq': [0], '-ne': [-1, 1], '-lt': [-1], '-le': [-1, 0], '-gt': [1], '-ge': [0, 1] },
  }),
);

async function unary({ call }: Tool, operator: string, word: string): Promise<boolean> {
  const test = FILE_TESTS[operator];
  if (operator === '-v') return call.variable(word) !== undefined;
  if (!test) return operator !== '-t' && (word === '') === (operator === '-z');
  const { fs } = call.bash;
  return word !== '' && fs[/[Lh]/.test(operator) ? 'lstat' : 'stat'](call.pathOf(decode(word))).then(test, () => false);
}

function binary(tool: Tool, left: string, operator: string, right: string): boolean {
  const integer = (word: string): bigint =>
    /^\s*[+-]?\d+[ \t]*$/.test(word) ? BigInt(word) : tool.fail(`${word}: integer expression expected`);
  const order = operator.startsWith('-') ? Number(integer(left) - integer(right)) : compareText(left, right);
  return !!SIGNS.get(operator)?.includes(Math.sign(order));
}

async function term(tool: Tool, words: string[]): Promise<boolean> {
  const next = (): string => words.shift() ?? tool.fail('argument expected');
  const word = next();
  if (word === '!') return !(await term(tool, words));
  if (word === '(') {
    const inner = await joined(tool, words);
    return words.shift() === ')' ? inner : tool.fail("`)' expected");
  }
  if (words.length >= 2 && SIGNS.has(words[0] ?? '')) return binary(tool, word, next(), next());
  return words.length >= 1 && UNARY.includes(word) ? unary(tool, word, next()) : word !== '';
}

/** Every term is looked at, so that a bad one is an error wherever it stands. */
async function joined(tool: Tool, words: string[], operator: '-o' | '-a' = '-o'): Promise<boolean> {
  const results: boolean[] = [];
  do results.push(await (operator === '-o' ? joined(tool, words, '-a') : term(tool, words)));
  while (words[0] === operator && words.shift());
  return operator === '-o' ? results.some(Boolean) : results.every(Boolean);
}

/** As POSIX has it, the number of words decides what a short test means. */
async function holds(tool: Tool, words: string[]): Promise<boolean> {
  const [first = '', second = '', third = ''] = words;
  if (words.length <= 1) return first !== '';
  if (words.length === 3 && SIGNS.has(second)) return binary(tool, first, second, third);
  if (words.length <= 4 && first === '!') return !(await holds(tool, words.slice(1)));
  if (words.length === 2 && !UNARY.includes(first)) tool.fail(`${first}: unary operator expected`);
  const result = await joined(tool, words);
  return words.length === 0
    ? result
    : tool.fail(`${words[0]}: too many arguments, or an operator that is not supported here`);
}

export default textTool({
  names: ['test', '['],
  troubleCode: 2,
  async run(tool, { operands }) {
    if (tool.call.name === '[' && operands.pop() !== ']') tool.fail("missing `]'");
    tool.call.exitCode = (await holds(tool, operands)) ? 0 : 1;
  },
});
