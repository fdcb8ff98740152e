import { AXES, type Axis, type MatrixRow } from './matrix';
import type { Unmodelled } from './unmodelled';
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

function verdictsText(rows: readonly MatrixRow[], axis: Axis): string {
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

/** Which releases are affected, in a few sentences. */
export function affectedText(rows: readonly MatrixRow[], axis: Axis): string {
  const races = spansOf(rows, axis, ({ race }) => !!race);
  return verdictsText(rows, axis) + (races && ` It is a race on ${races}: other timing gives another result.`);
}

/** The unmodelled fixes that could make "not affected" wrong, each with the releases that lack it. The latest first. */
export function reservations(rows: readonly MatrixRow[], axis: Axis): (Unmodelled & { releases: string })[] {
  const lacks = ({ verdict, unmodelled }: MatrixRow, commit: string): boolean =>
    verdict === 'not-affected' && unmodelled.some((fix) => fix.commit === commit);
  const lastLacking = ({ commit }: Unmodelled): number => rows.findLastIndex((row) => lacks(row, commit));
  const fixes = new Map(rows.flatMap(({ unmodelled }) => unmodelled.map((fix) => [fix.commit, fix])));
  return [...fixes.values()]
    .sort((a, b) => lastLacking(b) - lastLacking(a))
    .map((fix) => ({ ...fix, releases: spansOf(rows, axis, (row) => lacks(row, fix.commit)) }))
    .filter(({ releases }) => releases);
}

/** What a release changed for the scenario, against the one before it. */
export function changeBetween(before: MatrixRow, row: MatrixRow): { broke: string[]; mended: string[] } {
  const [old, now] = [troublesOf(before), troublesOf(row)];
  return {
    broke: now.filter((name) => !old.includes(name)),
    mended: old.filter((name) => !now.includes(name)),
  };
}
