import { DAY, SECOND } from '../../engine/duration';
import { CommandReader } from '../../shell/shell-text';
import { asTyped } from '../../shell/typing';
import { withUsualHeaders } from './custom-headers';

/** A line of a source, or a part of one that stands for a line of its own. */
export interface Line {
  text: string;
  number: number;
  /** Counts the fences before it. A change ends whatever was being read. */
  block: number;
  fenced: boolean;
  /** It came after a prompt, which is cut off. */
  typed?: boolean;
  /** The time that a CI log gives it. */
  atMs?: number;
}

const ENTITIES: Record<string, string> = { nbsp: ' ', quot: '"', lt: '<', gt: '>', amp: '&', '#39': "'", '#x27': "'" };
const FENCE =
  /(`{3,}(?:[\w+-]{1,20}(?=\s*$)|(?:ya?ml|json|(?:ba|z)?sh|shell|console|text)\b)?|^\s*~{3,}[\w+-]{0,20}|~{3,}\s*$|\{(?:code|noformat)(?::[^}]{0,200})?\}|<\/?pre>)/;
const DECORATION =
  /<\/?(?:details|summary|code|p|b|br ?\/?)(?: open)?>|\{(?:quote|color(?::[^}]{0,20})?|panel(?::[^}]{0,200})?)\}/g;
const LOG_TIME =
  /^\s*\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?(\d\d):(\d\d):(\d\d)(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d| UTC)?\]?:?(?: |$)/;
const QUOTED = /^ {0,4}>(?: |$|(?=>))/;

/** Undoes what terminals, trackers and Windows do to text. */
export function cleaned(text: string): string {
  return (
    asTyped(text)
      .replace(/[\0\u200B\u2060]/g, '')
      // eslint-disable-next-line no-control-regex -- a terminal's colours
      .replace(/\x1b\[[\d;?]*[A-Za-z]/g, '')
  );
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** A template's hints are in HTML comments. Their line breaks stay, so that lines keep their numbers. */
function withoutComments(text: string): string {
  const [first = '', ...others] = text.split('<!--');
  return others.reduce((kept, part) => {
    const end = part.indexOf('-->');
    return end < 0 ? `${kept}<!--${part}` : kept + part.slice(0, end).replace(/[^\n]/g, '') + part.slice(end + 3);
  }, first);
}

function isUnfinishedCommand(line: string): boolean {
  const reader = new CommandReader();
  reader.add(line);
  return (
    /\b(?:oc|kubectl|k|hypershift|hcp|cat|for|while|until)\s/.test(line) && /[$#%❯]/.test(line) && !reader.complete
  );
}

/** Mail quotes with `> `. After an unfinished command, the same mark is the shell's second prompt, and stays. */
function unquoted(lines: readonly string[]): string[] {
  let secondPrompt = false;
  return lines.map((line, at) => {
    if (!QUOTED.test(line)) return line;
    const before = lines[at - 1] ?? '';
    if (!QUOTED.test(before)) secondPrompt = isUnfinishedCommand(before);
    return secondPrompt ? line : line.replace(QUOTED, '');
  });
}

/** Takes the time off each line of a CI log. */
function timed(lines: Line[]): Line[] {
  const isLog = lines.some(({ text }) => /^\++ \S|^(?:\$ )?(?:oc|kubectl) /.test(text.split(LOG_TIME)[4] ?? ''));
  let lastMs = 0;
  return lines.map((line) => {
    const [stamp, hours, minutes, seconds] = (isLog && LOG_TIME.exec(line.text)) || [];
    if (stamp === undefined) return line;
    let atMs = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * SECOND;
    while (atMs < lastMs - DAY / 2) atMs += DAY;
    lastMs = atMs;
    return { ...line, text: line.text.slice(stamp.length), atMs };
  });
}

/** Under `set -x`, each line that starts with `+` is a command, of whatever program. */
function untraced(lines: Line[]): Line[] {
  const isTrace = lines.some(({ text }) => /^\++ (?:oc|kubectl|hypershift|hcp) /.test(text));
  return isTrace ? lines.map((line) => ({ ...line, text: line.text.replace(/^\++ (?=\S)/, '$ ') })) : lines;
}

/** The lines of a ticket without their wrappers: comments, mail quotes, fences, tags and a log's times. */
export function linesOf(text: string): Line[] {
  let raw = withUsualHeaders(withoutComments(cleaned(text)))
    .replace(/&(nbsp|quot|lt|gt|amp|#39|#x27);/g, (_, name: string) => ENTITIES[name] ?? '')
    .split('\n');
  for (let depth = 0; depth < 3; depth++) raw = unquoted(raw);
  const lines: Line[] = [];
  let block = 0;
  raw.forEach((whole, index) => {
    const parts = whole.replace(DECORATION, '').split(FENCE);
    parts.forEach((part, at) => {
      if (at % 2 === 1) block++;
      else if (parts.length === 1 || part.trim())
        lines.push({ text: part.trimEnd(), number: index + 1, block, fenced: block % 2 === 1 });
    });
  });
  return untraced(timed(lines));
}
