import { linesOf } from '../text/bytes';
import { textTool } from '../text/tool';

export default textTool({
  names: ['comm'],
  options: '1 2 3 nocheck-order',
  async run(tool, options) {
    if (options.operands.length !== 2) tool.fail('it takes two files');
    const files = (await tool.inputs(options.operands)).map(({ bytes }) => linesOf(bytes).reverse());
    const [left, right] = files;
    if (!left || !right) return;
    const shown = ['1', '2', '3'].filter((column) => !options.has(column));
    const unsorted = new Set<number>();
    let unpaired = false;
    while (left.length + right.length > 0) {
      const [a, b] = [left.at(-1), right.at(-1)];
      const column = a === b ? '3' : b === undefined || (a !== undefined && a < b) ? '1' : '2';
      if (shown.includes(column)) tool.print('\t'.repeat(shown.indexOf(column)) + (column === '2' ? b : a));
      unpaired ||= column !== '3';
      for (const [at, lines] of files.entries()) {
        const taken = column === '3' || Number(column) === at + 1 ? lines.pop() : undefined;
        if (unpaired && taken !== undefined && (lines.at(-1) ?? taken) < taken) unsorted.add(at + 1);
      }
    }
    if (!options.has('nocheck-order'))
      for (const file of unsorted) tool.complain(`file ${file} is not in sorted order`);
  },
});
