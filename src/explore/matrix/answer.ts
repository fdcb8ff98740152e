import { troublesOf } from './cause';
import { AXES, type Axis, type MatrixRow } from './matrix';

type Standing = 'holds' | 'breaks' | 'fails';

/** Where a step cannot run, the scenario does not happen as written, so its verdicts say little. */
function standingOf(row: MatrixRow): Standing {
  return row.failed.length > 0 ? 'fails' : troublesOf(row).length > 0 ? 'breaks' : 'holds';
}

/** `4.14, and 4.16 to main`. */
function spansOf(rows: readonly MatrixRow[], axis: Axis, standing: Standing): string {
  const spans: string[][] = [];
  let open = false;
  for (const row of rows) {
    const fits = standingOf(row) === standing;
    if (fits && !open) spans.push([]);
    if (fits) spans.at(-1)?.push(row.versions[axis]);
    open = fits;
  }
  return spans.map((span): string => (span.length > 1 ? `${span[0]} to ${span.at(-1)}` : span.join())).join(', and ');
}

/** Which releases are affected, in a sentence or three. */
export function affectedText(rows: readonly MatrixRow[], axis: Axis): string {
  const [breaks, holds, fails] = (['breaks', 'holds', 'fails'] as const).map((one) => spansOf(rows, axis, one));
  const { title } = AXES[axis];
  if (!breaks && !fails) return `No ${title} release is affected.`;
  if (!holds && !fails) return `Every ${title} release is affected.`;
  return [
    breaks && `Affected: ${title} ${breaks}.`,
    holds && `Not affected: ${breaks ? '' : `${title} `}${holds}.`,
    fails && `Unknown, since a step fails there: ${breaks || holds ? '' : `${title} `}${fails}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What a release changed for the scenario, against the one before it. */
export function changeBetween(before: MatrixRow, row: MatrixRow): { broke: string[]; mended: string[] } {
  const [old, now] = [troublesOf(before), troublesOf(row)];
  return {
    broke: now.filter((name): boolean => !old.includes(name)),
    mended: old.filter((name): boolean => !now.includes(name)),
  };
}
