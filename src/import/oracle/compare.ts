import { isMachine } from '../noun';
import type { Look } from '../script/operation';
import { INCIDENTAL, TELLING, type Fact } from '../shown/facts';
import { readShown, tablesOf, type Shown } from '../shown/shown';
import { sameKind } from '../steps/step';
import { isMadeUp, isNothing } from './cells';
import { TableComparison, type Findings } from './compare-tables';
import type { Tracker } from './tracker';

/** With no more fields than this, each was picked to be shown. */
const EXCERPT_FIELDS = 12;
const LISTS_MANY = /items|custom-columns|--no-headers|\|/;

export interface Judged extends Findings {
  /** What the ticket shows that nothing here has a counterpart of. */
  unmodelled: string[];
}

/** The facts of an output that say something about the run. */
export function tellingFacts(facts: readonly Fact[]): Fact[] {
  const telling = ({ key, value }: Fact): boolean =>
    TELLING.test(key) || (facts.length <= EXCERPT_FIELDS && !INCIDENTAL.test(key) && !isMadeUp(value));
  return facts.filter(telling).map((fact) => (fact.key === 'deletionTimestamp' ? { ...fact, value: 'set' } : fact));
}

function compareFacts(theirs: readonly Fact[], shown: Shown, judged: Judged): void {
  const all = shown.form === 'fields' ? shown.facts : [];
  const ours = all.map((fact) => (fact.key === 'deletionTimestamp' ? { ...fact, value: 'set' } : fact));
  for (const { key, value } of tellingFacts(theirs)) {
    const place = ours.findIndex((own) => own.key === key && own.value === value);
    const others = all.filter((own) => own.key === key).map((own) => own.value);
    const modelled = others.length > 0 || (TELLING.test(key) && !key.startsWith('condition '));
    if (place >= 0) ours.splice(place, 1);
    else if (!modelled) judged.unmodelled.push(key);
    else if (!isNothing(value) || !others.every(isNothing))
      judged.differences.push({
        text: `${key} is ${value} in the ticket, and ${others.length > 0 ? [...new Set(others)].join(' or ') : 'absent'} here`,
        rows: [key.replace(/^condition /, '')],
      });
    if (place >= 0 || modelled) judged.compared++;
  }
}

/** A text's words, line by line, with what a cluster makes up reduced to its sort. */
export function stableWords(text: string, script: string, tracker: Tracker): string[] {
  const stable = (word: string): string => {
    const owner = tracker.inventory.ownerOf(word.replace(/^.*\//, ''), { kind: 'Machine' });
    return owner ? `${owner.name}-*` : isMadeUp(word) || /^\d+[smhd]$/.test(word) ? '*' : word;
  };
  const lines = text
    .split('\n')
    .map((line) => (line.match(/[^\s"',[\]{}]+/g) ?? []).map(stable))
    .filter((words) => words.length > 0);
  if (!LISTS_MANY.test(script)) return lines.flat();
  return lines.length === 1 ? lines.flat().sort() : lines.map((words) => words.join(' ')).sort();
}

function errorClass(text: string): string {
  return /NotFound|not found|doesn't have a resource/.test(text)
    ? 'missing'
    : /AlreadyExists|already exists/.test(text)
      ? 'exists'
      : 'refused';
}

/** For a command that failed in the ticket: whether it fails here in the same way. */
export function compareErrors(theirs: string, stderr: string, failed: boolean): Judged {
  const said =
    stderr
      .trim()
      .split('\n')
      .find((line) => !line.startsWith('Warning')) ?? '';
  const text = !failed
    ? 'it fails in the ticket, and succeeds here'
    : errorClass(theirs) === errorClass(stderr)
      ? undefined
      : `it fails here for another reason: ${said}`;
  return { differences: text ? [{ text, rows: [] }] : [], pairs: [], notices: [], unmodelled: [], compared: 1 };
}

/** Holds what the ticket shows against what the same command prints here. */
export function compare({ shown, script, command: step }: Look, stdout: string, tracker: Tracker): Judged {
  const judged: Judged = { differences: [], pairs: [], notices: [], unmodelled: [], compared: 0 };
  const noun = tablesOf(shown)[0]?.noun ?? step.calls[0]?.noun;
  const ours = readShown(stdout, script, noun);
  if (shown.form === 'fields') compareFacts(shown.facts, ours, judged);
  else if (shown.form === 'tables' && ours.form === 'tables') {
    const at = tracker.inventory.steps.indexOf(step);
    for (const table of shown.tables) {
      const own =
        ours.tables.length === 1 && shown.tables.length === 1
          ? ours.tables[0]
          : ours.tables.find((other) => sameKind(other.noun, table.noun));
      new TableComparison(table, own, tracker, at, judged).run(shown.partial);
      const lacking = own?.rows.length ? table.headers.filter((header) => !own.headers.includes(header)) : [];
      if (lacking.length > 0)
        judged.notices.push(
          `This release prints no ${lacking.join(', ')} for ${table.noun?.kind}, so that was not compared.`,
        );
      if (lacking.includes('PHASE') && noun && isMachine(noun)) judged.unmodelled.push('PHASE');
    }
  } else {
    const text = shown.form === 'tables' ? step.output.replace(/^\s*(?:No resources|Error from).*$/gm, '') : shown.text;
    const [a, b] = [text, stdout].map((one) => stableWords(one, script, tracker).join(' '));
    judged.compared = a?.replace(/[* ]/g, '') || !a ? 1 : 0;
    const same = a === b || (isNothing(a || undefined) && isNothing(b || undefined));
    if (!same)
      judged.differences.push({
        text: `it prints ${JSON.stringify(a?.slice(0, 120))} in the ticket, and ${JSON.stringify(b?.slice(0, 120))} here`,
        rows: [],
      });
  }
  return judged;
}
