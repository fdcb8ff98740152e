import { headersOf, kindsLike, nounNamed, nounOf, nounWithHeaders, type Noun } from '../noun';
import { ELLIPSIS, ERROR, NOTHING_FOUND } from '../text/output';
import { ageOf } from './age';
import { usualHeader } from './columns';
import { factsIn, type Fact } from './facts';
import { isLeaving } from './states';
import { findHeader, isHeader, Placer, rowOf, type Row } from './table';
import { humanDuration } from '../../api/human-duration';

export interface Listing {
  /** Undefined for a kind that is not modelled. */
  noun?: Noun;
  headers: string[];
  rows: Row[];
}

/** What a command printed, in the form in which it is compared. */
export type Shown =
  | { form: 'tables'; tables: Listing[]; partial: boolean }
  | { form: 'fields'; facts: Fact[] }
  | { form: 'text' | 'error'; text: string };

const RESHAPED = /\|\s*(?:awk|cut|wc|sed|tr|jq|xargs|uniq|paste|grep\s+-\w*[co])\b|jsonpath|template/;
const AS_FIELDS = /-o[ =]*['"]?(?:yaml|json)\b(?!path)|--output[ =](?:yaml|json)\b|\bdescribe\b/;
const ONLY_NAMES = /(?:-o[ =]*|--output[ =])name\b/;

/** The path of each custom column, under its usual name. */
export function customColumns(command: string): Map<string, string> | undefined {
  const spec = /custom-columns=("[^"]*"|'[^']*'|\S+)/.exec(command)?.[1]?.replace(/^['"]|['"]$/g, '');
  const columns = spec?.split(/,(?=['"]?[\w -]+['"]?:)/).map((column) => column.split(/:(.*)/));
  return (
    columns &&
    new Map(columns.map(([header = '', path = '']) => [usualHeader(header.replace(/['"]/g, ''), path), path]))
  );
}

/** The headers that rows without any may stand under. */
function possibleHeaders(command: string, noun: Noun | undefined): Pick<Listing, 'noun' | 'headers'>[] {
  const custom = customColumns(command);
  if (custom || ONLY_NAMES.test(command)) return [{ noun, headers: custom ? [...custom.keys()] : ['NAME'] }];
  const before = /\s(?:-A|--all-namespaces)\b/.test(command) ? ['NAMESPACE'] : [];
  const machineApiFirst = kindsLike(noun).sort(
    (a, b) => Number(nounOf(b).api === 'machine') - Number(nounOf(a).api === 'machine'),
  );
  return machineApiFirst.flatMap((kind) =>
    headersOf(kind).map((headers) => ({ noun: nounOf(kind), headers: [...before, ...headers] })),
  );
}

/** Cuts rows from the start of a text that has lost its line breaks, and has no header either. */
export function splitHeadless(text: string, command: string, noun: Noun): { rows: string[]; rest: string } {
  const splits = possibleHeaders(command, noun).map(({ headers }) =>
    new Placer(headers, !!customColumns(command)).split(text),
  );
  return splits.sort((a, b) => a.rest.length - b.rest.length)[0] ?? { rows: [], rest: text };
}

function headless(lines: readonly string[], command: string, noun: Noun | undefined): Listing | undefined {
  const fitting = possibleHeaders(command, noun).flatMap(({ noun: own, headers }): Listing[] => {
    const rows = lines.map((line) => rowOf('', headers, line, !!customColumns(command)));
    return headers.includes('NAME') && rows.every((row) => row !== undefined) ? [{ noun: own, headers, rows }] : [];
  });
  // Of one kind's layouts, the narrowest leaves the fewest cells blank.
  return fitting
    .filter((one) => one.noun?.kind === fitting[0]?.noun?.kind && one.noun?.api === fitting[0]?.noun?.api)
    .sort((a, b) => a.headers.length - b.headers.length)[0];
}

function withHeader(
  [headerLine = '', ...lines]: readonly string[],
  command: string,
  noun: Noun | undefined,
): Listing | undefined {
  const printed = findHeader(headerLine)?.headers ?? [];
  const custom = customColumns(command);
  const headers = custom?.size === printed.length ? [...custom.keys()] : printed;
  // The usual names must stand where the printed ones did.
  const read = lines.map((line) => rowOf(headerLine, printed, line, !!custom));
  if (!read.every((row) => row !== undefined)) return undefined;
  const renamed = (cells: Row['cells']): Row['cells'] =>
    Object.fromEntries(printed.map((header, at) => [headers[at], cells[header]]));
  const rows = read.map(({ name, cells, readings }) => ({
    name,
    cells: renamed(cells),
    readings: readings.map(renamed),
  }));
  const prefixed = nounNamed(/^(.*)\//.exec(rows[0]?.cells.NAME ?? '')?.[1] ?? '');
  const own = custom ? noun : (nounWithHeaders(printed, prefixed ?? noun) ?? nounWithHeaders(printed) ?? noun);
  return { noun: prefixed ?? own, headers, rows };
}

/** A watch prints an object at each change. This is the state of each at the moment of the very last row. */
function lastStates(listing: Listing): Listing {
  const { rows } = listing;
  const keyOf = ({ name, cells }: Row): string => `${cells.NAMESPACE}/${name}`;
  const last = rows.at(-1);
  if (!last || new Set(rows.map(keyOf)).size === rows.length) return listing;
  const bornMs = new Map<string, number>();
  let nowMs = 0;
  for (const row of rows) {
    const ageMs = ageOf(row.cells.AGE)?.ms ?? 0;
    bornMs.set(keyOf(row), bornMs.get(keyOf(row)) ?? nowMs - ageMs);
    nowMs = Math.max(nowMs, (bornMs.get(keyOf(row)) ?? 0) + ageMs);
  }
  const first = new Map(rows.toReversed().map((row) => [keyOf(row), row]));
  const states = [...new Map(rows.map((row) => [keyOf(row), row])).values()].map((row): Row => {
    const AGE = humanDuration(nowMs - (bornMs.get(keyOf(row)) ?? 0));
    const readings = row.readings.map((cells) => ({ ...cells, ...(cells.AGE && { AGE }) }));
    const mayBeGone = row !== last && row !== first.get(keyOf(row)) && isLeaving(row);
    return { ...row, cells: readings[0] ?? row.cells, readings, mayBeGone };
  });
  return { ...listing, rows: states };
}

function readListings(lines: readonly string[], command: string, noun: Noun | undefined): Listing[] | undefined {
  const blocks: string[][] = [];
  for (const line of lines) {
    const repeats = isHeader(line) && blocks.at(-1)?.[0]?.replace(/\s+/g, ' ') === line.replace(/\s+/g, ' ');
    if (blocks.length === 0 || (isHeader(line) && !repeats)) blocks.push([line]);
    else if (!repeats) blocks.at(-1)?.push(line);
  }
  const tables = blocks.map((block) => (isHeader(block[0] ?? '') ? withHeader : headless)(block, command, noun));
  return tables.every((table) => table !== undefined) ? tables.map(lastStates) : undefined;
}

/** Reads the output of a command that looks at `noun`. With no command, the output must say what it is. */
export function readShown(output: string, command: string, noun: Noun | undefined): Shown {
  const all = output
    .split('\n')
    .filter((line) => line.trim() && !/^\s*(?:W(?:arning|ARNING): |W\d{4} |\^C$)/.test(line));
  const lines = all.filter((line) => !ELLIPSIS.test(line) && !NOTHING_FOUND.test(line) && !/\(NotFound\)/.test(line));
  const text = lines.join('\n');
  if (ERROR.test(text)) return { form: 'error', text };
  const facts = AS_FIELDS.test(command) ? factsIn(text) : [];
  if (facts.length > 0) return { form: 'fields', facts };
  const reshaped = RESHAPED.test(command) || AS_FIELDS.test(command);
  const tables = reshaped && text ? undefined : readListings(lines, command, noun);
  if (!tables) return { form: 'text', text };
  const partial = all.some((line) => ELLIPSIS.test(line));
  return { form: 'tables', tables: tables.length > 0 ? tables : [{ noun, headers: ['NAME'], rows: [] }], partial };
}

export function tablesOf(shown: Shown | undefined): Listing[] {
  return shown?.form === 'tables' ? shown.tables : [];
}
