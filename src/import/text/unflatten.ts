import { splitHeadless } from '../shown/shown';
import { findHeader, Placer } from '../shown/table';
import { callsIn } from '../steps/call';
import { splitCommand } from './command-end';
import type { Line } from './lines';
import { ERROR, FIELD, LOG, NOTHING_FOUND, REPLY } from './output';
import { INLINE_HEADING } from './sections';

// Jira and chat tools put a whole transcript on one line. This gives it its line breaks back.

const STEP_NUMBER = /(?<=\S) +(?=\d{1,2}[.)] ?[A-Z][a-z]+[ ,]|\d{1,2}[.)] [a-z]{2,} )/;
const OPENING_REPLY = new RegExp(`^${REPLY}`);
const REMARK_AFTER_VALUE = /(?<=\S) +(?=(?:We|I|Then|Next|Now|After|The|and then|then) [a-z]+ )/;
const NEXT_LOG = / (?=[IWEF]\d{4} \d\d:\d\d:\d\d\.|\{"level")/;

/** A number that ends a sentence, as in "scale it to 2. Then", is no step number. */
function splitAtSteps(text: string): string[] {
  const parts: string[] = [];
  for (const part of text.split(STEP_NUMBER)) {
    const last = parts.at(-1);
    if (last !== undefined && /\b(?:to|of|at|is|by|from|replicas|min|max|and|than|with|=)$/i.test(last))
      parts[parts.length - 1] = `${last} ${part}`;
    else parts.push(part);
  }
  return parts;
}

function headlessRows(text: string, command: string): { rows: string[]; rest: string } {
  const [call] = callsIn(command.replace(/^k /, 'kubectl '));
  const listed =
    call?.verb === 'get' && /^\s*[a-z]\S*-/.test(text) && !/jsonpath|template|\| *(?:awk|cut|wc|jq)/.test(command);
  return listed && call.noun ? splitHeadless(text, command, call.noun) : { rows: [], rest: text };
}

/** The lines that a text without prompts stands for. */
function textLines(text: string, command: string): string[] {
  const lines: string[] = [];
  for (let rest = text; ;) {
    const opening = OPENING_REPLY.exec(rest.trimStart())?.[0] ?? NOTHING_FOUND.exec(rest)?.[0];
    if (opening && rest.trim().length > opening.trim().length) {
      lines.push(opening);
      rest = rest.trimStart().slice(opening.trim().length).trimStart();
      continue;
    }
    const remarkAt =
      command && lines.length === 0 && !findHeader(rest) && !ERROR.test(rest) && !LOG.test(rest)
        ? rest.search(REMARK_AFTER_VALUE)
        : -1;
    const header = findHeader(rest);
    const { rows, rest: after } =
      lines.length === 0 && header?.start !== 0 ? headlessRows(rest, command) : { rows: [], rest };
    if (rows.length > 0) return [...rows, ...(after ? textLines(after, '') : [])];
    if (remarkAt > 0) return [...proseLines(rest.slice(0, remarkAt)), ...proseLines(rest.slice(remarkAt).trimStart())];
    const before = rest.slice(0, header?.start).trimEnd();
    const table =
      header && new Placer(header.headers, command.includes('custom-columns')).split(rest.slice(header.end));
    if (!header || !table || (table.rows.length === 0 && before.trim() === '')) return [...lines, ...proseLines(rest)];
    if (before.trim()) lines.push(...proseLines(before));
    lines.push(header.headers.join(' '), ...table.rows);
    rest = table.rest;
    if (!rest) return lines;
  }
}

function proseLines(text: string): string[] {
  if (/^\s/.test(text) && (FIELD.test(text) || !/^\s*\d/.test(text))) return [text];
  return text.split(NEXT_LOG).flatMap((part) => (LOG.test(part) || ERROR.test(part) ? [part] : splitAtSteps(part)));
}

export function splitAtHeadings(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) =>
    /\S .*:/.test(line.text.slice(0, 2000)) || line.text.length > 2000
      ? line.text.split(INLINE_HEADING).map((text) => ({ ...line, text }))
      : line,
  );
}

export function unflatten(lines: readonly Line[]): Line[] {
  return lines.flatMap((line): Line[] => {
    const [command, rest] = line.typed ? splitCommand(line.text) : ['', line.text];
    if (line.typed && !rest) return [{ ...line, text: command }];
    const others = textLines(rest, command).map((text) => ({ ...line, text, typed: false }));
    return line.typed ? [{ ...line, text: command }, ...others] : others;
  });
}
