import { sum } from '../../engine/order';
import { textTool } from '../text/tool';

const COUNTERS: Record<string, (bytes: string) => number> = {
  l: (bytes) => bytes.split('\n').length - 1,
  w: (bytes) => bytes.split(/[ \t-\r]+/).filter((word) => /[!-~]/.test(word)).length,
  m: (bytes) => bytes.length,
  c: (bytes) => bytes.length,
};
/** GNU's makes room for the total size of its files, and this much if it cannot know that. */
const PIPE_WIDTH = 7;

export default textTool({
  names: ['wc'],
  options: 'l|lines w|words m|chars c|bytes',
  async run(tool, options) {
    const { operands, given } = options;
    const counters = Object.entries(COUNTERS).filter(([name]) => (given.length > 0 ? options.has(name) : name !== 'm'));
    const inputs = await tool.inputs(operands);
    const piped = inputs.some(({ name }) => name === '-' || name.startsWith('/dev/'));
    const sizeWidth = Math.max(String(sum(inputs, ({ bytes }) => bytes.length)).length, piped ? PIPE_WIDTH : 1);
    const width = counters.length === 1 && operands.length <= 1 ? 1 : sizeWidth;
    const print = (counted: typeof inputs, ...label: string[]): void => {
      const counts = counters.map(([, count]) => String(sum(counted, ({ bytes }) => count(bytes))).padStart(width));
      tool.print([...counts, ...label].join(' '));
    };
    for (const input of inputs) print([input], ...(operands.length > 0 ? [input.name] : []));
    if (operands.length > 1) print(inputs, 'total');
  },
});
