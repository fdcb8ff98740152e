import type { MatrixRow } from '../../explore/matrix/matrix';
import { doubtOf, DOUBTS } from '../../explore/matrix/verdict';
import type { Subject } from '../../explore/subject';
import { expectationLabels } from '../../scenario/expectation-name';
import { resolve } from '../../scenario/resolve';

export interface Mark {
  /** `unsure`: the release cannot be judged. */
  tone: 'good' | 'alarm' | 'unsure';
  word: string;
  /** Other timing gives another result. */
  race?: boolean;
}

/** One line of the grid, across the releases. */
export interface Line {
  /** The index of the expectation's step, or the name of the check, that it is about. */
  about?: number | string;
  label: string;
  markOf(row: MatrixRow): Mark;
}

function unknownMark(row: MatrixRow): Mark {
  return { tone: 'unsure', word: `unknown, since ${DOUBTS[doubtOf(row)]}` };
}

function expectationLine(index: number, label: string): Line {
  const markOf = (row: MatrixRow): Mark => {
    if (row.verdict === 'unknown') return unknownMark(row);
    const { held } = row.expectations.find(({ step }) => step === index) ?? {};
    const word = `${held ? 'holds' : 'breaks'}${row.race ? ', in a race' : ''}`;
    return { tone: held ? 'good' : 'alarm', word, race: !!row.race };
  };
  return { about: index, label, markOf };
}

function findingLine(check?: string): Line {
  const markOf = (row: MatrixRow): Mark => {
    if (row.verdict === 'unknown') return unknownMark(row);
    return row.findings.includes(check ?? '') ? { tone: 'alarm', word: 'found' } : { tone: 'good', word: 'none' };
  };
  return { about: check, label: check === undefined ? 'nothing to judge by' : `no ${check} finding`, markOf };
}

/** A line for each expectation. A scenario with none gets one for each check that finds something. */
export function linesOf({ scenario, variant }: Subject, rows: readonly (MatrixRow | undefined)[]): Line[] {
  const labels = expectationLabels(resolve(scenario, variant).steps);
  if (labels.size > 0) return [...labels].map(([index, label]) => expectationLine(index, label));
  const checks = [...new Set(rows.flatMap((row) => row?.findings ?? []))].sort();
  return checks.length > 0 ? checks.map((name) => findingLine(name)) : [findingLine()];
}
