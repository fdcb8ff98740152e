import { isHeader } from '../shown/table';
import type { PastedCommand } from '../text/extract';
import { isReply, NOTHING_FOUND } from '../text/output';

const PART = /(?:[^'"\\;&]|\\.|'[^']*'|"(?:[^"\\]|\\.)*"|&(?!&))+/gs;
const SIMPLE = /^(?:sleep |date$|echo$|(?:oc|kubectl|k) (?!.*\$\())/;
const DATE = /^\s*(?:[A-Z][a-z]{2},? |\d{4}).*\d\d:\d\d:\d\d.*$/;

function splitTables(lines: readonly string[]): string[][] {
  const tables: string[][] = [];
  for (const line of lines) {
    if (isHeader(line) || NOTHING_FOUND.test(line) || tables.length === 0) tables.push([]);
    tables.at(-1)?.push(line);
  }
  return tables;
}

/** `oc scale …; sleep 60; oc get …` is three steps, if it is clear which of them printed what. */
export function separated(command: PastedCommand): PastedCommand[] {
  const parts = (command.text.match(PART) ?? []).map((part) => part.trim()).filter(Boolean);
  if (parts.length < 2 || command.text.includes('<<') || !parts.every((part) => SIMPLE.test(part))) return [command];
  const lines = command.output
    .split('\n')
    .filter((line) => line.trim() && !(parts.includes('date') && DATE.test(line)));
  const [replies, others] = [lines.filter(isReply), lines.filter((line) => !isReply(line))];
  const looks = parts.filter((part) => /\s(?:get|describe)\s/.test(part));
  const outputs = looks.length === 1 ? [others] : splitTables(others);
  if (others.length > 0 && outputs.length !== looks.length) return [command];
  return parts
    .filter((part) => part !== 'date' && part !== 'echo')
    .map((text, at) => {
      const printed = looks.includes(text) ? outputs.shift() : text.startsWith('sleep') ? [] : replies.splice(0, 1);
      return { ...command, text, output: (printed ?? []).join('\n'), atMs: at === 0 ? command.atMs : undefined };
    });
}
