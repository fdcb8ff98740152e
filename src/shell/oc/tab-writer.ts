/**
 * As Go's text/tabwriter: a tab ends a cell, and cells line up within each run of lines that have that column.
 * The defaults are those of `kubectl describe`.
 */
export function tabbed(lines: readonly string[], padding: number = 2, leastWidth: number = 0): string {
  const rows = lines.flatMap((line) => line.split('\n')).map((line) => line.split('\t'));
  const widthOf = (cell: string = ''): number => [...cell].length;
  const align = (block: string[][], column: number): void => {
    for (let start = 0, end: number; start < block.length; start = end + 1) {
      for (end = start; (block[end]?.length ?? 0) > column + 1;) end++;
      const run = block.slice(start, end);
      const width = run.reduce((most, row) => Math.max(most, widthOf(row[column]) + padding), leastWidth);
      for (const row of run) row[column] += ' '.repeat(width - widthOf(row[column]));
      align(run, column + 1);
    }
  };
  align(rows, 0);
  return rows.map((row) => `${row.join('')}\n`).join('');
}
