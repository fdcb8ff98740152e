import { AXES, type Axis, type MatrixRow } from './matrix';
import { doubtOf, DOUBTS, troublesOf } from './verdict';

/** `4.14, and 4.16 to main`. */
function spansOf(rows: readonly MatrixRow[], axis: Axis, belongs: (row: MatrixRow) => boolean): string {
  const spans: string[][] = [];
  let open = false;
  for (const row of rows) {
    const fits = belongs(row);
    if (fits && !open) spans.push([]);
    if (fits) spans.at(-1)?.push(row.versions[axis]);
    open = fits;
  }
  return spans.map((span) => (span.length > 1 ? `${span[0]} to ${span.at(-1)}` : span.join())).join(', and ');
}

/** Which releases are affected, in a sentence or three. */
export function affectedText(rows: readonly MatrixRow[], axis: Axis): string {
  const { title } = AXES[axis];
  if (rows.every(({ verdict }) => verdict === 'not-affected')) return `No ${title} release is affected.`;
  if (rows.every(({ verdict }) => verdict === 'affected')) return `Every ${title} release is affected.`;
  return [
    ['Affected', spansOf(rows, axis, ({ verdict }) => verdict === 'affected')],
    ['Not affected', spansOf(rows, axis, ({ verdict }) => verdict === 'not-affected')],
    ...Object.entries(DOUBTS).map(([doubt, since]) => [
      `Unknown, since ${since}`,
      spansOf(rows, axis, (row) => row.verdict === 'unknown' && doubtOf(row) === doubt),
    ]),
  ]
    .filter(([, spans]) => spans)
    .map(([heading, spans], index) => `${heading}: ${index === 0 ? `${title} ` : ''}${spans}.`)
    .join(' ');
}

/** What a release changed for the scenario, against the one before it. */
export function changeBetween(before: MatrixRow, row: MatrixRow): { broke: string[]; mended: string[] } {
  const [old, now] = [troublesOf(before), troublesOf(row)];
  return {
    broke: now.filter((name) => !old.includes(name)),
    mended: old.filter((name) => !now.includes(name)),
  };
}
