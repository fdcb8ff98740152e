import type { MatrixRow } from '../../explore/matrix/matrix';
import type { Subject } from '../../explore/subject';
import { expectationName } from '../../scenario/expectation-name';
import { resolve } from '../../scenario/resolve';

export interface Mark {
  /** `unsure`: a step failed first, so the verdict says little. */
  tone: 'good' | 'alarm' | 'unsure';
  word: string;
}

/** One line of the grid, across the releases. */
export interface Line {
  /** The expectation or the check that it is about. */
  name?: string;
  label: string;
  markOf(row: MatrixRow): Mark;
}

function expectationLine(name: string): Line {
  const markOf = ({ held, broken, failed }: MatrixRow): Mark => {
    if (!broken.includes(name) && !held.includes(name)) return { tone: 'unsure', word: 'not reached' };
    const word = broken.includes(name) ? 'breaks' : 'holds';
    if (failed.length > 0) return { tone: 'unsure', word: `${word}, but a step fails` };
    return { tone: word === 'holds' ? 'good' : 'alarm', word };
  };
  return { name, label: name, markOf };
}

function findingLine(name?: string): Line {
  const markOf = ({ findings, failed }: MatrixRow): Mark => {
    const found = name === undefined ? findings.length > 0 : findings.includes(name);
    if (failed.length > 0) return { tone: 'unsure', word: 'a step fails' };
    return found ? { tone: 'alarm', word: 'found' } : { tone: 'good', word: 'none' };
  };
  return { name, label: name === undefined ? 'no findings' : `no ${name} finding`, markOf };
}

/** A line for each expectation. A scenario with none gets one for each check that finds something. */
export function linesOf({ scenario, variant }: Subject, rows: readonly (MatrixRow | undefined)[]): Line[] {
  const names = resolve(scenario, variant).steps.flatMap(({ expect, name }): string[] =>
    expect === undefined ? [] : [expectationName({ name, command: expect })],
  );
  if (names.length > 0) return [...new Set(names)].map(expectationLine);
  const checks = [...new Set(rows.flatMap((row): string[] => row?.findings ?? []))].sort();
  return checks.length > 0 ? checks.map((name): Line => findingLine(name)) : [findingLine()];
}
