import { formOf, FREE_TEXT, LONG_HEADERS, OBJECT_NAME, type ColumnForm } from './columns';

/** By header. A blank cell is absent. */
export type Cells = Record<string, string | undefined>;

export interface Row {
  name: string;
  cells: Cells;
  /** Every way in which its values fit the columns, if its blanks were lost. The first is `cells`. */
  readings: Cells[];
  /** A watch prints an object that has gone just as it last was, so this row may stand for either. */
  mayBeGone?: boolean;
}

export interface Table {
  headers: string[];
  rows: Row[];
}

const HEADER_WORD = String.raw`(?:${LONG_HEADERS.join('|')}|[A-Z][A-Z0-9_()-]+)`;
const HEADER_RUN = new RegExp(String.raw`(?<=^|\s)NAME(?:SPACE)?(?:\s+${HEADER_WORD}(?=\s|$)){1,24}`);
const MOST_READINGS = 12;

/** The first run of column names in a text. */
export function findHeader(text: string): { headers: string[]; start: number; end: number } | undefined {
  const found = HEADER_RUN.exec(text);
  if (!found) return undefined;
  const headers = found[0].match(new RegExp(`${HEADER_WORD}(?=\\s|$)`, 'g')) ?? [];
  return { headers: [...headers], start: found.index, end: found.index + found[0].length };
}

export function isHeader(line: string): boolean {
  const found = findHeader(line);
  return !!found && line.trim().length === found.end - found.start;
}

function wordsOf(text: string): string[] {
  return text.replace(/ \(\w+ ago\)/g, '').match(/\S+/g) ?? [];
}

/** Reads values into columns by their forms. */
export class Placer {
  private readonly forms: ColumnForm[];

  /** With `custom` columns, every cell has a value and any may be of any form. */
  constructor(
    private readonly headers: readonly string[],
    custom: boolean = false,
  ) {
    this.forms = headers.map((header) => formOf(header, custom));
  }

  /** The ways to read a row from `start`, the longest first. Free text is left unread. */
  private *fits(words: readonly string[], start: number, column: number = 0): Generator<{ cells: Cells; end: number }> {
    const [header, form, word] = [this.headers[column], this.forms[column], words[start]];
    if (!header || !form || FREE_TEXT.includes(header)) return yield { cells: {}, end: start };
    if (word !== undefined && (word === '<none>' || form.form.test(word)))
      for (const { cells, end } of this.fits(words, start + 1, column + 1))
        yield { cells: { [header]: word === '<none>' ? undefined : word, ...cells }, end };
    if (!form.always) yield* this.fits(words, start, column + 1);
  }

  private rowsFrom(words: readonly string[], start: number): { cells: Cells; end: number }[] {
    const found = [];
    // A sentence must not pass for a row.
    const distinct =
      this.headers.includes('AGE') ||
      /[-\d]/.test(words[start] ?? '') ||
      /^(?:\d|True|False)/.test(words[start + 2] ?? words[start + 1] ?? '');
    if (!distinct || /^\d+$/.test(words[start] ?? '')) return [];
    for (const fit of this.fits(words, start)) {
      if (fit.end - start >= Math.min(2, this.headers.length)) found.push(fit);
      if (found.length > 200) break;
    }
    return found.sort((a, b) => b.end - a.end);
  }

  private get endsInText(): boolean {
    return this.headers.some((header) => FREE_TEXT.includes(header));
  }

  /** The readings of one whole line. */
  line(text: string): Cells[] {
    const words = wordsOf(text);
    const fits = this.rowsFrom(words, 0);
    const end = this.endsInText ? fits[0]?.end : words.length;
    return fits
      .filter((fit) => fit.end === end)
      .slice(0, MOST_READINGS)
      .map(({ cells }) => cells);
  }

  /** Cuts rows from the start of a text that has lost its line breaks, and returns what is left too. */
  split(text: string): { rows: string[]; rest: string } {
    const words = wordsOf(text);
    const rows: string[] = [];
    let start = 0;
    for (let fits = this.rowsFrom(words, 0); fits[0]; fits = this.rowsFrom(words, start)) {
      const opensRow = (at: number): boolean => this.rowsFrom(words, at).length > 0;
      let { end } = fits.find((fit) => opensRow(fit.end)) ?? fits[0];
      if (this.endsInText) end = textEnd(words, end, opensRow);
      rows.push(words.slice(start, end).join(' '));
      start = end;
    }
    return { rows, rest: words.slice(start).join(' ') };
  }
}

/** A message runs up to the next row. After the last row, it cannot be told from the author's next words, so they are kept. */
function textEnd(words: readonly string[], start: number, opensRow: (at: number) => boolean): number {
  for (let at = start; at < Math.min(words.length, start + 40); at++)
    if (/-/.test(words[at] ?? '') && opensRow(at)) return at;
  return start;
}

/** The cells of a row whose values stand under their headers. */
function underHeaders(headerLine: string, headers: readonly string[], line: string): Cells | undefined {
  if (!/\S {2,}\S/.test(headerLine)) return undefined;
  let from = 0;
  const starts = headers.map((header) => (from = headerLine.indexOf(header, from) + header.length) - header.length);
  const texts = starts.map((start, at) => line.slice(start, starts[at + 1]));
  const aligned = texts.every(
    (text, at) => text.trim() === '' || (!text.startsWith(' ') && (line[(starts[at] ?? 0) - 1] ?? ' ') === ' '),
  );
  const single = texts.every((text, at) => FREE_TEXT.includes(headers[at] ?? '') || wordsOf(text).length <= 1);
  if (!aligned || !single || !OBJECT_NAME.test(texts[0]?.trim() ?? '')) return undefined;
  return Object.fromEntries(
    headers.map((header, at) => [
      header,
      wordsOf(texts[at] ?? '')
        .join(' ')
        .replace('<none>', '') || undefined,
    ]),
  );
}

/** A line as a row under a header line, which may be only the headers with a space between. */
export function rowOf(headerLine: string, headers: readonly string[], line: string, custom: boolean): Row | undefined {
  const aligned = underHeaders(headerLine, headers, line);
  const readings = aligned ? [aligned] : new Placer(headers, custom).line(line);
  const [cells] = readings;
  return cells && { name: (cells.NAME ?? '').replace(/^.*\//, ''), cells, readings };
}
