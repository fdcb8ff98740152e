import { wholeLines } from '../text/bytes';
import { textTool } from '../text/tool';

/** `head` and `tail`. */
export default textTool({
  names: ['head', 'tail'],
  options: '# n|lines: c|bytes: q|quiet|silent v|verbose',
  async run(tool, options) {
    const isHead = tool.call.name === 'head';
    const { operands, given } = options;
    if (!isHead && /^\+\d+$/.test(operands[0] ?? '')) given.push(['n', operands.shift() ?? '']);
    const unit = options.latest('#', 'n', 'c') ?? 'n';
    const typed = options.last(unit) ?? '10';
    const count = tool.count(typed.replace(/^-/, ''), `number of ${unit === 'c' ? 'bytes' : 'lines'}`);
    const range = (length: number): [number, number] => {
      const allBut = Math.max(length - count, 0);
      if (isHead) return [0, typed.startsWith('-') ? allBut : count];
      return [typed.startsWith('+') ? Math.max(count - 1, 0) : allBut, length];
    };
    const titled = (options.latest('q', 'v') ?? (operands.length > 1 ? 'v' : 'q')) === 'v';
    for (const [at, { name, bytes }] of (await tool.inputs(operands)).entries()) {
      if (titled) tool.print(`${at > 0 ? '\n' : ''}==> ${name === '-' ? 'standard input' : name} <==`);
      const lines = wholeLines(bytes);
      tool.write(unit === 'c' ? bytes.slice(...range(bytes.length)) : lines.slice(...range(lines.length)).join(''));
    }
  },
});
