/** A table in etcdctl's frame: headers in the middle, and cells to the right. */
export function framed(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, at) => Math.max(title.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const line = (cell: (width: number, at: number) => string): string => `| ${widths.map(cell).join(' | ')} |`;
  const centred = (title: string, width: number): string =>
    title.padStart(Math.floor((width + title.length) / 2)).padEnd(width);
  const rule = `+${widths.map((width) => '-'.repeat(width + 2)).join('+')}+`;
  const body = rows.map((row) => line((width, at) => (row[at] ?? '').padStart(width)));
  return [rule, line((width, at) => centred(header[at] ?? '', width)), rule, ...body, rule].join('\n');
}
