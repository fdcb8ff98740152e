import { alignColumns } from '../../shell/oc/table';
import { readShown, tablesOf, type Listing } from '../shown/shown';
import { isComparable } from './cells';
import type { Observation, Trial } from './trial';
import { isSymptom } from './verdict';

/** One of the ticket's outputs beside ours. */
export interface Comparison {
  command: string;
  atMs: number;
  ticket: string;
  simulated: string;
  differences: string[];
  /** A word of each line that differs, on either side. */
  marks: string[];
  symptom: boolean;
}

/** Without the ids and addresses, which would push what is compared out of view. Undefined if there is no row. */
function laidOut(tables: readonly Listing[]): string | undefined {
  const texts = tables
    .filter(({ rows }) => rows.length > 0)
    .map(({ headers, rows }) => {
      const kept = headers.filter((header) => isComparable(header) || header === 'NAME' || header === 'AGE');
      return alignColumns([kept, ...rows.map(({ cells }) => kept.map((header) => cells[header] ?? ''))]);
    });
  return texts.length > 0 ? texts.join('\n') : undefined;
}

function sidesOf({ operation, output }: Observation): Pick<Comparison, 'ticket' | 'simulated'> {
  const theirs = operation.type === 'look' ? tablesOf(operation.shown) : [];
  const ours =
    operation.type === 'look' && theirs.length > 0
      ? tablesOf(readShown(output, operation.script, theirs[0]?.noun))
      : [];
  return {
    ticket: (laidOut(theirs) ?? (operation.step.type === 'typed' ? operation.step.output : '')).trimEnd(),
    simulated: (laidOut(ours) ?? output).trimEnd(),
  };
}

export function comparisonsOf({ observations }: Trial): Comparison[] {
  return observations.map((observation) => ({
    command: observation.operation.step.text,
    atMs: observation.atMs,
    ...sidesOf(observation),
    differences: observation.differences.map(({ text }) => text),
    marks: observation.differences.flatMap(({ rows }) => rows),
    symptom: isSymptom(observation, observations),
  }));
}
