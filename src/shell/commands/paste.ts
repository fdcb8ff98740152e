import { linesOf, unescaped } from '../text/bytes';
import { textTool } from '../text/tool';

export default textTool({
  names: ['paste'],
  options: 's|serial d|delimiters:',
  async run(tool, options) {
    const delimiters = [...unescaped(options.last('d') ?? '\t')].map((byte) => byte.replace('\0', ''));
    const print = (cells: string[]): void =>
      tool.print(
        cells.map((cell, at) => (at > 0 ? (delimiters[(at - 1) % delimiters.length] ?? '') : '') + cell).join(''),
      );
    const inputs = await tool.inputs(options.operands);
    if (options.has('s')) return inputs.forEach(({ bytes }) => print(linesOf(bytes)));
    // Each `-` takes the next line of the one standard input.
    const shared = linesOf(inputs.find(({ name }) => name === '-')?.bytes ?? '').reverse();
    const columns = inputs.map(({ name, bytes }) => (name === '-' ? shared : linesOf(bytes).reverse()));
    while (columns.some(({ length }) => length > 0)) print(columns.map((lines) => lines.pop() ?? ''));
  },
});
