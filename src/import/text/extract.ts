import { CommandReader, opensCommand } from '../../shell/shell-text';
import type { Excerpt, Source } from '../report';
import { findHeader, isHeader, rowOf } from '../shown/table';
import { splitCommand } from './command-end';
import { cleaned, indentOf, linesOf, type Line } from './lines';
import { FIRST_FIELD, isManifestFile, MANIFEST_LINE, manifestLength } from './manifest-lines';
import { ELLIPSIS, FIELD, isProgramLine, isSentence, LOG } from './output';
import { CALL, splitAtPrompts } from './prompts';
import { headingOf, type Section } from './sections';
import { splitAtHeadings, unflatten } from './unflatten';

interface Placed extends Excerpt {
  section: Section;
  /** The words just before it, which may say what it is. */
  lead: string;
}

export interface PastedCommand extends Placed {
  type: 'command';
  /** What the user's terminal showed. It is compared, and never run. */
  output: string;
  atMs?: number;
}

/** `table` and `fields` are output with no command. An `item` is prose with a number or a bullet. */
export type Piece =
  PastedCommand | (Placed & { type: 'manifests' | 'table' | 'fields' | 'log' | 'heading' | 'item' | 'prose' });

const SECOND_PROMPT = /^ {0,8}(?:heredoc|quote|dquote|pipe|for|pipe heredoc|cmdsubst|More\?|>)?> ?/;
const BULLET = /^\s*(?:(?:Step )?\d{1,2}[.):](?!\d)|[a-z]\)|[-*•·◦#]{1,2}(?=\s)|\(\d\))\s*(?:\[[ x]\] )?/;
const STARTS_CALL = new RegExp(String.raw`^(?:KUBECONFIG=\S+ |watch (?:-\S+ \d* ?)*)?${CALL}`);
const FLAG_LINE = /^\s*(?:>\s*)?(?:-{1,2}|[–—])[a-z][\w-]*(?:[ =]|$)|^\s*\| *[a-z]/;
const ROW_WITHOUT_HEADER = /^\s*[a-z0-9]+(?:-[a-z0-9]+)+\s+(?:\S+\s+){0,6}(?:\d+[smhd]){1,2}(?:\s|$)/;

/** Splits a source into manifests, commands, output and prose. */
export function extract({ name, text }: Source): Piece[] {
  if (isManifestFile(text))
    return [{ type: 'manifests', source: name, line: 1, text: cleaned(text), section: 'header', lead: '' }];
  return new Scanner(name, splitOutsideManifests(splitAtHeadings(linesOf(text)))).pieces();
}

/** A manifest's comments and scripts may look like prompts. */
function splitOutsideManifests(lines: Line[]): Line[] {
  const kept = new Set<number>();
  for (let at = 0; at < lines.length; at++) {
    const length = FIRST_FIELD.test(lines[at]?.text.trimStart() ?? '') ? manifestLength(lines, at) : 0;
    for (const { number, text } of lines.slice(at, at + length))
      if (/^\s/.test(text) && !/^\s*[$❯]/.test(text)) kept.add(number);
    at += Math.max(0, length - 1);
  }
  const others = unflatten(splitAtPrompts(lines.filter(({ number }) => !kept.has(number))));
  return [...others, ...lines.filter(({ number }) => kept.has(number))].sort((a, b) => a.number - b.number);
}

/** A line that is nothing but a command, perhaps as a list item or as inline code. */
function bareCommand(line: string): string | undefined {
  const item = line.replace(BULLET, '').trim();
  const text = /^(?:`([^`]+)`|\{\{(.+)\}\})$/.exec(item)?.slice(1).join('').replace(/^\$ /, '') ?? item;
  if (!STARTS_CALL.test(text) && !opensCommand(text)) return undefined;
  const [, rest] = splitCommand(text);
  return /[a-z][.?!:]$/.test(text) || (rest && isSentence(`. ${rest}`) && !findHeader(rest)) ? undefined : text;
}

class Scanner {
  private index = 0;
  private section: Section = 'header';
  private lead = '';
  private readonly found: Piece[] = [];

  constructor(
    private readonly source: string,
    private readonly lines: Line[],
  ) {}

  pieces(): Piece[] {
    for (let line = this.current; line; line = this.current) {
      if (line.typed) this.readCommand(line, line.text);
      else if (line.text.trim() === '' || /^\s*(?:-{3,}|={3,}|—)\s*$/.test(line.text)) this.index++;
      else this.readOther(line);
    }
    return this.found;
  }

  private get current(): Line | undefined {
    return this.lines[this.index];
  }

  private place({ number }: Line): Omit<Placed, 'text'> {
    return { source: this.source, line: number, section: this.section, lead: this.lead };
  }

  private add(type: Exclude<Piece['type'], 'command'>, first: Line, text: string): void {
    this.found.push({ type, ...this.place(first), text });
  }

  /** The next `length` lines, without their common margin. */
  private take(length: number): string {
    const texts = this.lines.slice(this.index, (this.index += length)).map(({ text }) => text);
    const margin = texts.reduce((least, text) => (text.trim() ? Math.min(least, indentOf(text)) : least), Infinity);
    return texts
      .map((text) => text.slice(margin))
      .join('\n')
      .trimEnd();
  }

  private readOther(line: Line): void {
    const { text } = line;
    const heading = line.fenced ? undefined : headingOf(text);
    const manifest = heading ? 0 : manifestLength(this.lines, this.index);
    const command = heading || manifest ? undefined : bareCommand(text);
    if (heading) {
      [this.section, this.lead] = [heading.section, ''];
      this.add('heading', line, heading.title);
      this.lines[this.index] = { ...line, text: heading.rest };
    } else if (manifest > 0) {
      const body = this.take(manifest);
      this.add(/^\s*\{/.test(body) && !/"(?:apiVersion|kind)"\s*:/.test(body) ? 'log' : 'manifests', line, body);
    } else if (command) this.readBareCommand(line, command);
    else if (isHeader(text) || ROW_WITHOUT_HEADER.test(text))
      this.add('table', line, this.take(this.tableLength(line, false)));
    else if (LOG.test(text)) this.add('log', line, this.take(1));
    else if (this.opensFields(line)) this.add('fields', line, this.take(this.fieldsLength(line)));
    else this.readProse(line);
  }

  private opensFields(line: Line): boolean {
    const next = this.lines[this.index + 1];
    if (/^\s*apiVersion: \S+ .*\bkind: /.test(line.text)) return true;
    return (
      FIELD.test(line.text) &&
      !BULLET.test(line.text) &&
      (line.fenced || /^\s*(?:spec|status|metadata|conditions):$/.test(line.text)) &&
      (line.fenced || FIELD.test(next?.text ?? ''))
    );
  }

  private readProse(line: Line): void {
    const { text } = line;
    this.index++;
    if (line.fenced && /^\s*#/.test(text) && !isSentence(text)) return;
    const item = BULLET.test(text) && !line.fenced;
    const last = this.found.at(-1);
    const words = text.replace(BULLET, '').trim();
    if (!words) return;
    // A sentence that was wrapped goes on in lower case.
    const wrapped =
      !item && /^[a-z]/.test(words) && /[^.:?!`}]$/.test(last?.text ?? '') && this.lines[this.index - 2]?.text.trim();
    if (wrapped && (last?.type === 'item' || (last?.type === 'prose' && last.text.length > 55)))
      last.text += ` ${words}`;
    else this.add(item || /^\s*\d{1,2}[.)]\s*[A-Za-z]/.test(text) ? 'item' : 'prose', line, words);
    this.lead = this.found.at(-1)?.text ?? '';
  }

  private readBareCommand(line: Line, text: string): void {
    const [command, ...rest] = unflatten([{ ...line, text, typed: true }]);
    this.lines.splice(this.index + 1, 0, ...rest);
    this.readCommand(line, command?.text ?? text);
  }

  /** Whether the line `ahead` of the current one can belong to what `first` began. */
  private continues(first: Line, ahead: number): Line | undefined {
    const line = this.lines[this.index + ahead];
    return line && !line.typed && line.block === first.block && (line.fenced || !headingOf(line.text))
      ? line
      : undefined;
  }

  private readCommand(first: Line, opening: string): void {
    const reader = new CommandReader();
    // PowerShell ends an unfinished line with a backtick, and cmd with a caret.
    const add = (text: string): void => reader.add(text.replace(/ [`^]$/, ' \\'));
    add(opening.trim());
    this.index++;
    const margin = first.typed ? undefined : indentOf(first.text);
    let text = '';
    for (let line = this.continues(first, 0); line; line = this.continues(first, 0)) {
      const marked = SECOND_PROMPT.test(line.text) && !/^\s*>>? ?[\w./~-]+\.(?:ya?ml|json|txt)$/.test(line.text);
      const bare = marked
        ? line.text.replace(SECOND_PROMPT, '')
        : line.text.slice(Math.min(margin ?? 0, indentOf(line.text)));
      if (reader.complete && !FLAG_LINE.test(line.text)) break;
      if (reader.complete) text += `${reader.restart()} \\\n`;
      add(reader.text === '' ? `  ${bare.trim()}` : bare);
      this.index++;
    }
    text = (text + reader.text).trim();
    const place = this.place(first);
    const output = this.take(this.outputLength(first, text));
    if (text && !text.startsWith('#')) this.found.push({ type: 'command', ...place, text, output, atMs: first.atMs });
  }

  /** `first` is `from` lines ahead. */
  private tableLength(first: Line, custom: boolean, from: number = 0): number {
    const headers = findHeader(first.text)?.headers;
    const isRow = ({ text }: Line): boolean =>
      headers
        ? !!rowOf(first.text, headers, text, custom) || ROW_WITHOUT_HEADER.test(text)
        : ROW_WITHOUT_HEADER.test(text);
    let length = 1;
    for (let at = 1, line = this.continues(first, from + 1); line; line = this.continues(first, from + ++at)) {
      // Some trackers put an empty line after every line.
      if (line.text.trim() === '' && at === length) continue;
      if (!isRow(line) && !ELLIPSIS.test(line.text)) break;
      length = at + 1;
    }
    return length;
  }

  private fieldsLength(first: Line): number {
    let length = 1;
    for (
      let line = this.continues(first, 1);
      line &&
      (FIELD.test(line.text) || ELLIPSIS.test(line.text) || /^\s+\S/.test(line.text)) &&
      !BULLET.test(line.text.replace(/^\s*- /, ''));
      line = this.continues(first, length)
    )
      length++;
    return length;
  }

  /** How many of the next lines a command printed. */
  private outputLength(first: Line, command: string): number {
    const printsObjects = /^cat\s|-o\s*=?\s*(?:yaml|json\b)|--output[ =](?:yaml|json\b)|--render|\bdescribe\b/.test(
      command,
    );
    const printsAnything =
      printsObjects ||
      /jsonpath|template|\||--no-headers|-o\s*=?name|\b(?:logs|version|events)\b|^(?!oc|kubectl|k |hypershift|hcp|sleep|export|vim?|\w+=)/.test(
        command,
      );
    // Output may have a fence of its own, after the command's.
    const next = this.lines.slice(this.index, this.index + 3).find(({ text }) => text.trim());
    const start = next && (isHeader(next.text) || isProgramLine(next.text)) ? next : first;
    let length = 0;
    for (let at = 0, line = this.continues(start, 0); line; line = this.continues(start, ++at)) {
      const { text } = line;
      if (text.trim() === '') continue;
      if (bareCommand(text) && !(printsObjects && /^\s/.test(text))) break;
      const adjoins = at === length || line.fenced;
      if (isHeader(text)) at += this.tableLength(line, command.includes('custom-columns'), at) - 1;
      else if (
        printsObjects &&
        (adjoins || length === 0 || /^\s|^---/.test(text)) &&
        MANIFEST_LINE.test(text) &&
        !isListItem(text)
      ) {
        // A manifest's own lines are never a sentence.
      } else if (FIRST_FIELD.test(text.trim())) break;
      else if (!isProgramLine(text) && !(ROW_WITHOUT_HEADER.test(text) && /\bget\b/.test(command))) {
        const described = /\bdescribe\b/.test(command) && /^\s|^[A-Z][\w ]*:(?: {2}|$)/.test(text);
        if (!described && (!printsAnything || !adjoins || isSentence(text) || isListItem(text))) break;
      }
      length = at + 1;
    }
    return length;
  }
}

function isListItem(text: string): boolean {
  return BULLET.test(text) && !FIELD.test(text) && /\w \w/.test(text) && !/^\s{2,}/.test(text);
}
