import { compareText } from '../../engine/order';
import { Pattern } from '../text/pattern';
import { textTool, type Tool } from '../text/tool';

/** The loosest first. */
const LEVELS = [['|'], ['&'], ['<', '<=', '=', '==', '!=', '>=', '>'], ['+', '-'], ['*', '/', '%'], [':']];
const INTEGER = /^-?\d+$/;

function isTrue(value: string): boolean {
  return !/^(-?0+)?$/.test(value);
}

function apply(tool: Tool, left: string, operator: string, right: string): string {
  if (operator === '|') return [left, right].find(isTrue) ?? '0';
  if (operator === '&') return isTrue(left) && isTrue(right) ? left : '0';
  if (operator === ':') {
    const pattern = new Pattern(tool, [right], { syntax: 'basic', of: 'grep' });
    const { value: match } = pattern.matches(left).next();
    const groups = match?.start === 0 ? match.groups : [];
    return pattern.groupCount > 0 ? (groups[1] ?? '') : String(groups[0]?.length ?? 0);
  }
  const integers = INTEGER.test(left) && INTEGER.test(right);
  if (/[<=>]/.test(operator)) {
    const order = integers ? Number(BigInt(left) - BigInt(right)) : compareText(left, right);
    return String(Number(operator === '!=' ? order !== 0 : operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=')));
  }
  if (!integers) tool.fail('non-integer argument');
  const [a, b] = [BigInt(left), BigInt(right)];
  if ('/%'.includes(operator))
    return b === 0n ? tool.fail('division by zero') : String(operator === '/' ? a / b : a % b);
  return String(operator === '+' ? a + b : operator === '-' ? a - b : a * b);
}

function evaluate(tool: Tool, words: string[], level: number = 0): string {
  const operators = LEVELS[level];
  if (!operators) {
    const word = words.shift() ?? tool.fail('syntax error: missing argument');
    if (word === 'length') return String(evaluate(tool, words, level).length);
    if (['substr', 'index', 'match'].includes(word)) tool.unsupported(word);
    if (word !== '(') return word;
    const inner = evaluate(tool, words);
    return words.shift() === ')' ? inner : tool.fail("syntax error: expecting ')'");
  }
  let value = evaluate(tool, words, level + 1);
  while (operators.includes(words[0] ?? ''))
    value = apply(tool, value, words.shift() ?? '', evaluate(tool, words, level + 1));
  return value;
}

export default textTool({
  names: ['expr'],
  troubleCode: 2,
  run(tool, { operands }) {
    const value = evaluate(tool, operands);
    if (operands.length > 0) tool.fail(`syntax error: unexpected argument '${operands[0]}'`);
    tool.print(value);
    tool.call.exitCode = isTrue(value) ? 0 : 1;
  },
});
