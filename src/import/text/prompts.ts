import { escaped } from './escaped';
import type { Line } from './lines';

// A prompt is whatever comes again and again before `oc`. Once known, it also splits a line that has lost its breaks.

const VERBS =
  'get|create|apply|delete|scale|patch|annotate|label|wait|project|new-project|describe|logs|adm|replace|cordon|' +
  'uncordon|drain|taint|config|events|edit|rollout|run|process|explain|whoami|version|set|login|debug|exec|rsh|' +
  'extract|top|install|destroy|generate|upgrade|init|move|alpha';

/** The start of a command of the cluster's own tools, as a pattern's source. */
export const CALL = String.raw`(?:[\w.~/\\-]{0,60}[/\\])?(?:oc|kubectl|k|hypershift|hcp|clusterctl)(?:\.exe)?\s+(?:-{1,2}[a-z]|(?:${VERBS})(?![\w-]))`;

const PROGRAMS = String.raw`(?:${CALL}|(?:cat|vim?|nano|sleep|export|sed|watch|date|helm|aws|az|gcloud|rosa|cp|echo|bash|make|Start-Sleep|Get-Content|terraform|ansible\S*|python3?|ginkgo|go test|\S+\.(?:sh|py))(?:\s|$)|bin/\w|\./\w|[A-Z_]{2,40}=)`;

const SHAPES = [
  String.raw`\[[^[\]]{1,120}\] ?[$#%>]`,
  String.raw`[\w.-]{1,60}@[\w.-]{1,60}(?:[: ]{1,2}[^\s$#%>]{1,120})?(?: \([^()]{1,60}\))? ?[$#%>❯]`,
  String.raw`[\w.-]{1,60}:[^\s$]{1,80} [\w.-]{1,30}\$`,
  String.raw`(?:ba|z)?sh-[\d.]{1,8}[$#]`,
  String.raw`(?:PS )?[A-Z]:\\[^<>|]{0,120}>`,
  String.raw`PS (?:/[^\s>]{0,120})?>`,
  String.raw`➜ {1,3}\S{1,80}(?: git:\(\S{1,60}\))?(?: ✗)?`,
  String.raw`(?:[╰└]─{1,3}|~[^\s$#%>]{0,80} ?)[$#%>❯]`,
].join('|');
const NAMED = String.raw`(?:\([^()\s]{1,60}\) ?)?(?:${SHAPES})`;

const AT_START = new RegExp(String.raw`^(?:\^C)?\s{0,12}(${NAMED})(?= |$|oc|kubectl)`);
const AT_END = new RegExp(`(?:${NAMED})$`);
const BEFORE_CALL = new RegExp(
  String.raw`(?:[$%#>❯»λ✗]|➜ {1,3}\S{1,80}(?: git:\(\S{1,60}\))?(?= ))(?= {0,2}${CALL})`,
  'g',
);
const BARE = [
  String.raw`^(?:\^C)?\s{0,12}(?:[$%❯](?: |$)|(?:[#>»λ]|\+{1,3}) ?(?=${PROGRAMS}))`,
  String.raw`(?:\^C)?[$❯] ?(?=${CALL})|(?<=\s)(?:[$❯] (?=${PROGRAMS})|[%#>»λ+] (?=${CALL})|\$$)`,
].join('|');

/** The author goes on writing after an empty prompt. */
const WRITTEN_ON = /^(?:[A-Z][a-z']*[ ,:.]|\d|[^\s=]*[^ -~\s]|(?:and|then|the|after|so|but|we|it|i|now|as) )/;
const LONGEST_PROMPT = 200;
const NEVER_IN_PROMPT = /^(?:\d+[smhd]\w*|[a-z]+ed|[A-Z][a-z]+|.*[:.,])$/;

function commonEnding(texts: readonly string[]): string {
  const [first = [], ...others] = texts.map((text) => text.split(' ').reverse());
  const differs = first.findIndex(
    (word, at) => at > 4 || NEVER_IN_PROMPT.test(word) || others.some((words) => words[at] !== word),
  );
  return first
    .slice(0, differs < 0 ? undefined : differs)
    .reverse()
    .join(' ')
    .trim();
}

function learnedPrompts(lines: readonly Line[]): string[] {
  const prompts = new Set<string>();
  const unshaped = new Map<string, string[]>();
  for (const { text } of lines) {
    const opening = AT_START.exec(text)?.[1];
    if (opening) prompts.add(opening);
    for (const { 0: mark, index } of text.matchAll(BEFORE_CALL)) {
      const before = text.slice(Math.max(0, index - LONGEST_PROMPT), index + mark.length);
      const shaped = AT_END.exec(before)?.[0];
      if (shaped) prompts.add(shaped);
      else unshaped.set(mark, [...(unshaped.get(mark) ?? []).slice(-50), before]);
    }
  }
  for (const texts of unshaped.values()) {
    const alone = /(?:\([^()\s]+\) )?(?:\S*[:/~@]\S* )?\S+$/.exec(texts[0] ?? '')?.[0] ?? '';
    const prompt = texts.length > 1 ? commonEnding(texts) : /^[(~]|\w[:/@]\w/.test(alone) ? alone : '';
    if (prompt.length > 2) prompts.add(prompt);
  }
  // Output with no line break runs into the user's name.
  const known = [...prompts].slice(0, 200);
  return known
    .filter((prompt) => !known.some((other) => other !== prompt && /^\w+@/.test(other) && prompt.endsWith(other)))
    .sort((a, b) => b.length - a.length);
}

/** The upper line of a prompt that takes two, such as Git Bash's. */
function withoutUpperLines(lines: Line[]): Line[] {
  const above = lines.filter(
    (line, at) => !line.typed && lines[at + 1]?.typed && /^\S*[@~╭┌]|^\/\S* on /.test(line.text),
  );
  const repeated = new Set(above.filter((line) => above.some((other) => other !== line && other.text === line.text)));
  return lines.filter((line) => !repeated.has(line));
}

/** Starts a line at each prompt, and marks it as typed. */
export function splitAtPrompts(lines: readonly Line[]): Line[] {
  const learned = learnedPrompts(lines).map((prompt) => `(?:\\^C)?${escaped(prompt)} {0,2}`);
  const prompt = new RegExp([...learned, BARE].join('|'));
  const split = lines.flatMap((line): Line[] => {
    const [before = '', ...commands] = line.text.split(prompt);
    if (commands.length === 0) return [line];
    // zsh marks output that ends without a line break.
    const output = before.trimEnd().replace(/(?<=[a-z])%$/i, '');
    return [
      ...(output.trim() ? [{ ...line, text: output }] : []),
      ...commands.map((text) => ({ ...line, text: text.trim(), typed: !WRITTEN_ON.test(text.trim()) })),
    ];
  });
  return split.length < 20_000 ? withoutUpperLines(split) : split;
}
