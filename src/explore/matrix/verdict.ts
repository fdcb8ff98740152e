import type { Verdicts } from './outcome';

export type Verdict = 'affected' | 'not-affected' | 'unknown';

/** Why a release cannot be judged, in the words of "Unknown, since …". */
export const DOUBTS = {
  lacking: 'a field or flag does not exist there',
  failed: 'a step fails there',
  nothing: 'the scenario has no expectation to judge by',
} as const;

export type Doubt = keyof typeof DOUBTS;

/** What went wrong in a run. A scenario with no expectations is judged by its findings. */
export function troublesOf({ expectations, findings }: Verdicts): string[] {
  return expectations.length > 0 ? expectations.filter(({ held }) => !held).map(({ label }) => label) : findings;
}

/** What keeps a run from going as written, if anything does. */
export function obstacleOf({ failed, lacking }: Verdicts): Doubt | undefined {
  return lacking.length > 0 ? 'lacking' : failed.length > 0 ? 'failed' : undefined;
}

/** For a row whose verdict is `unknown`. */
export function doubtOf(row: Verdicts): Doubt {
  return obstacleOf(row) ?? 'nothing';
}

/** With no expectations, a release without findings is clear only against another that has some. */
export function verdictOf(row: Verdicts, all: readonly Verdicts[]): Verdict {
  if (obstacleOf(row)) return 'unknown';
  if (troublesOf(row).length > 0) return 'affected';
  const comparable = row.expectations.length > 0 || all.some((one) => !obstacleOf(one) && one.findings.length > 0);
  return comparable ? 'not-affected' : 'unknown';
}
