import { linesOf } from '../text/bytes';
import { textTool } from '../text/tool';

/** util-linux's. */
export default textTool({
  names: ['column'],
  options: 't|table s|separator: o|output-separator: N|table-columns:',
  async run(tool, options) {
    if (!options.has('t')) tool.fail("without -t the layout depends on a terminal's width. Use column -t.", 2);
    const separators = options.last('s');
    const cellsOf = (line: string): string[] =>
      separators === undefined
        ? line.split(/[ \t]+/).filter(Boolean)
        : [...separators].reduce((cells, separator) => cells.flatMap((cell) => cell.split(separator)), [line]);
    const lines = (await tool.inputs(options.operands)).flatMap(({ bytes }) => linesOf(bytes));
    const body = lines.filter((line) => /[^ \t-\r]/.test(line)).map(cellsOf);
    const rows = [...(body.length > 0 ? options.all('N').map((names) => names.split(',')) : []), ...body];
    // What continues a UTF-8 character takes no room.
    const widthOf = (cell: string = ''): number => cell.replace(/[\x80-\xbf]/g, '').length;
    const widths: number[] = [];
    for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
    for (const row of rows) {
      const cells = widths.map(
        (width, at) => (row[at] ?? '') + ' '.repeat(at < widths.length - 1 ? width - widthOf(row[at]) : 0),
      );
      tool.print(cells.join(options.last('o') ?? '  '));
    }
  },
});
