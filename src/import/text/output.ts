// What the lines of a terminal's output look like.

const DONE =
  'created|configured|unchanged|scaled|patched|annotated|labeled|unlabeled|deleted|edited|replaced|cordoned|' +
  'already cordoned|uncordoned|drained|tainted|untainted|evicted|condition met|restarted|paused|resumed|serverside-applied';

/** `machineset.machine.openshift.io/web scaled`, as a pattern's source. Its groups are the kind, the name and what was done. */
export const REPLY = String.raw`([a-z][a-z0-9.-]{1,80}|NodePool)(?:/| "|(?<=NodePool) )([a-z0-9][\w.-]{0,250})"? (?:force )?(${DONE})\b(?: \(no change\)| from \S+ namespace)?`;

export const ERROR =
  /^\s*(?:Error from server\b|[Ee]rror: |The \S+ "[^"]*" is invalid|Unable to connect|The connection to)/;
export const NOTHING_FOUND = /^\s*No resources found(?: in (\S+) namespace)?\.?/;
export const ELLIPSIS = /^\s*(?:\.{3,}|…|[[<(]\s*(?:\.{3}|…|snip\w*|truncated|output \w+|omitted)\s*[\]>)])\s*$/i;
export const LOG =
  /^\s*(?:[IWEF]\d{4} \d\d:\d\d|\{.{0,200}"(?:level|ts|msg)":|time="|\d{4}-\d\d-\d\dT[\d:.]+Z?\s+(?:INFO|ERROR|WARN|DEBUG)|panic: |goroutine \d)/;
export const FIELD = /^\s*(?:- )?(?:"?[a-z][\w./-]*"?:(?:\s|$)|[{}[\]],?$)/;

const REPLY_LINE = new RegExp(`^\\s*${REPLY}`);
const REMARK =
  /^\s*(?:W(?:arning|ARNING): |Now using project|Already on project|evicting pod|error when evicting|\* [\w.[\]]+: )/;

export function isReply(text: string): boolean {
  return REPLY_LINE.test(text);
}

/** A line that only a program prints. */
export function isProgramLine(text: string): boolean {
  return [REPLY_LINE, ERROR, NOTHING_FOUND, ELLIPSIS, LOG, REMARK].some((pattern) => pattern.test(text));
}

const PLAIN_WORD =
  /(?:^|\s)(?:the|a|an|is|are|was|were|it|we|i|and|but|then|after|before|later|still|should|that|this|no|not|now|to|of|has|have|minutes?)(?=[\s,.:]|$)/i;

/** It reads as a person's words, and not as a value that a program printed. */
export function isSentence(text: string): boolean {
  const line = text.trim();
  if (isProgramLine(line) || FIELD.test(line) || /\S {2,}\S.* {2,}\S/.test(line)) return false;
  return (
    /^\d{1,2}[.)]\s*[A-Za-z]/.test(line) || /^[A-Z][\w ]*:$/.test(line) || (/\s/.test(line) && PLAIN_WORD.test(line))
  );
}
