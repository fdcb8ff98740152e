import { splitCommand } from '../text/command-end';
import { CALL } from '../text/prompts';
import { DURATION, durationOf } from './amounts';
import type { Intent } from './intent';
import { givenIn } from './given';
import { refusalIn } from './refusal';
import { flagsIn, SHAPES } from './shapes';
import { respelled } from './spelling';
import { mentionsIn } from './subjects';
import { inActiveVoice } from './voice';

/** One thing that a sentence says to do: in words, or as a command within it. */
export type Told = { text: string } & ({ intent: Intent } | { command: string });

const READERS = SHAPES.map(([verbs, ...readers]) => ({ opens: new RegExp(`^(?:${verbs})\\b`, 'i'), readers }));
/** Verbs that change a cluster in a way that no shape covers. */
const OTHER_VERBS = String.raw`re(?:start|boot|creat|install|deploy|try|tri|peat|plac|vert|name|vok)\w*|roll(?:ed)?|trigger\w*|disabl\w+|block\w*|break|broke|inject\w*|taint\w*|evict\w*|execut\w+|detach\w*|attach(?:ed)?|rotat\w+|throttl\w+|ssh\w*|forc\w+|cut`;
const VERB = `(?:${[...SHAPES.map(([verbs]) => verbs), OTHER_VERBS].join('|')})\\b`;
const PERSON = String.raw`(?:i|we|they|you|he|she|some(?:one|body)|(?:(?:the|our|my|an?|their|another) )?(?:\w+ )??(?:customer|user|cu|colleague|co-?worker|admin\w*|engineer|team(?:mate)?|tester|reporter|intern))`;
const FILLER = String.raw`(?:(?:and|right then|then|now|next|first|also|finally|just|simply|manually|quickly|immediately|again|so|later|afterwards|after that|please|try(?:ing)? to|tried to|go ahead and|went to|accidentally|${PERSON}(?:(?: have| has| had|'ve)(?= \w+ed\b))?),?\s+)*`;
const BREAK = new RegExp(
  String.raw`(?:,\s+|\s+(?=and\s|then\s))(?=${FILLER}${VERB}(?! of\b| (?:is|are|was|were)\b|\s*[:=]))|;\s+|\s+->\s+(?=[A-Za-z]{3})`,
  'i',
);
const SENTENCE_END = /(?<=[^\s.]{2}[.!?]|\d\.)\s+(?=[A-Z])/;
const OPENING = new RegExp(`^${FILLER}`, 'i');
const OPENS_WITH_VERB = new RegExp(`^${VERB}`, 'i');
const SETTING_FIRST =
  /^(?:(?:then )?(?:in|on|inside|with) (?:the|an?|any|your) (?:[^\s,]+ ){0,5}(?:cluster|console|portal),? +(?!with |that |of |which |named |called )|(?:once|when|after|as soon as|while|in|on|from|with|using|via)\b[^,]{1,120},\s+)(?=\S)/i;

const TIME_PASSES = new RegExp(
  String.raw`\b(?:after|for) (?:\w+ ){0,3}?~?${DURATION}|(?<![\w.-])${DURATION} (?:later|after\w*|on\b|in\b|(?:has |have )?pass)`,
  'i',
);
const AT_ONCE =
  /\b(?:immediately|right (?:away|then|after\w*)|(?:in|at) the same moment|very next second|straight (?:away|after)|at once|without waiting|as soon as)\b/i;
const NOT_DONE =
  /\?\s*$|\b(?:(?:have|has|did|do|does|ca|could|was|were)(?: ?n[o']?t)|not (?:yet )?(?:tried|run)|never (?:tried|ran|run|did)|(?:can|could|would) (?:you|we|i)|will|plan(?:ning|ned)? to|going to|next time|should|would|might|suggest\w*|recommend\w*|advis\w+|workaround|want(?:ed)? to|about to|consider\w*|if you|you (?:can|could|may|need))\b|^(?:please|try|pls)\b/i;
const PAST_VERB = String.raw`(?:\w+ed|ran|made|set|put|took|shut|left|gave|broke|cut|grew|shrank|slept|ha[dv]e?|(?:start|begin)(?= with))\b`;
const PAST = new RegExp(`^${PAST_VERB}`, 'i');
const FIRST_PERSON = new RegExp(
  String.raw`\b(?!you)${PERSON}(?:'ve| has)? (?:(?:then|also|just|\w+ly) )?${PAST_VERB}`,
  'i',
);
const STATEMENT =
  /^(?:the|an?|all|both|no|none|nothing|it|its|this|that|these|those|there|only|each|every|some|one|two|three|four|five|\d+|new|old|more|after|about|within|when|once|but|as|at|n\/a|same|see|result|step|tbd|machine\w*|nodes?|pods?|\w+ (?:is|are|was|were|has|have|goes|go|gets?|stays?|remains?|shows?)\b|[^a-z])/i;

const INLINE_CALL = new RegExp(String.raw`(?<![\w-])${CALL}`);

/** Whether the words around a command say that it was asked for, planned or left out. */
export function wasNotRun(sentence: string): boolean {
  return NOT_DONE.test(sentence);
}

/** Whether the sentence before a command that shows no output asks for it, or only plans it. */
export function onlyProposes(lead: string): boolean {
  return (
    wasNotRun(lead) &&
    /\b(?:i|we|you|please|pls|try|tried|next time|workaround|suggest\w*|recommend\w*|advis\w+)\b|\?\s*$/i.test(lead)
  );
}

/** It opens with a verb in the imperative. */
export function isOrder(text: string): boolean {
  const words = respelled(withoutMarkup(text), new Set())
    .replace(SETTING_FIRST, '')
    .replace(/^(?:(?:and|right|then|now|next|first|later|afterwards|finally),? )+/i, '');
  // "Scale down ignores the annotation" is a title.
  const isTitle =
    /^\w+(?:ing|ion|s)\b|^(?:\S+ ){1,3}(?:of|is|are|does|doesn't|never|fails|ignores|hangs)\b(?<!(?:one|any|copy|set|deployment|pool|instances?|type) of)/i.test(
      words,
    );
  return OPENS_WITH_VERB.test(words) && !isTitle && !PAST.test(words.replace(/^(?:set|have|put)\b/i, ''));
}

export function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_END);
}

export function withoutMarkup(text: string): string {
  return text
    .replace(/\{\{|\}\}|`|\*{1,2}(?=\w)|(?<=\w)\*{1,2}|\[\^|(?<=\.\w{2,4})\]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** The commands in a sentence: in inline code, or else from the tool's name to where the sentence goes on. */
function commandsIn(sentence: string): string[] {
  const quoted = [...sentence.matchAll(/`([^`]+)`|\{\{(.+?)\}\}(?!\})/g)].map(([, a, b]) =>
    (a ?? b ?? '').replace(/^\$ /, ''),
  );
  const calls = quoted.filter((code) => INLINE_CALL.exec(code)?.index === 0);
  const start = INLINE_CALL.exec(sentence)?.index;
  if (calls.length > 0 || start === undefined) return calls;
  return [splitCommand(sentence.slice(start))[0].replace(/(?<=\w)[.,;:)]$/, '')];
}

function timeIn(text: string): Told[] {
  if (/\b(?:expect\w*|should|supposed)\b/i.test(text)) return [];
  const ms = durationOf(TIME_PASSES.exec(text)?.[0] ?? '');
  if (ms !== undefined) return [{ text, intent: { verb: 'wait', ms } }];
  return AT_ONCE.test(text) ? [{ text, intent: { verb: 'at-once' } }] : [];
}

/** What a remark between two outputs says about the time between them. */
export function timeTold(text: string): Told[] {
  return sentencesOf(withoutMarkup(text)).flatMap(timeIn).slice(-1);
}

function readClause(whole: string, known: ReadonlySet<string>, listed: boolean): Told[] {
  const setting = OPENS_WITH_VERB.test(whole.replace(OPENING, ''))
    ? ''
    : (SETTING_FIRST.exec(whole)?.[0] ?? TIME_PASSES.exec(whole)?.[0] ?? '');
  const opened = whole.startsWith(setting) ? whole.slice(setting.length).trimStart() : whole;
  const text = opened.replace(OPENING, '').replace(/[.:!]$/, '');
  const inConsole = /\b(?:console|portal)\b/i.test(setting) ? ' in the console' : '';
  const waited = timeIn(setting || (AT_ONCE.test(whole) ? 'immediately' : ''));
  const before: Told[] =
    waited.length === 0 && /^(?:once|when|after)\b/i.test(setting)
      ? [{ text: whole, intent: { verb: 'settle' } }]
      : waited;
  if (!OPENS_WITH_VERB.test(text) || (!listed && !PAST.test(text))) {
    const given = listed ? givenIn(text, known) : undefined;
    if (given)
      return [
        ...(AT_ONCE.test(whole) ? timeIn('immediately') : before),
        ...given.map((intent) => ({ text: whole, intent })),
      ];
    const isStep = listed && !STATEMENT.test(text) && /[a-z]{2}.* /i.test(text) && timeIn(whole).length === 0;
    return isStep ? [{ text: whole, intent: { verb: 'unknown' } }] : timeIn(whole);
  }
  const clause = { text: text + inConsole, mentions: mentionsIn(text, known), known };
  for (const { opens, readers } of READERS)
    for (const read of opens.test(text) ? readers : []) {
      const intents = read(clause);
      if (intents) return [...before, ...intents.map((intent) => ({ text: whole, intent }))];
    }
  // In a story, only some verbs tell of something done to the cluster.
  const harmless =
    !listed &&
    /^(?:ha[dv]|copied|used|took|made|set up|picked|chose|found|left|prepared|started|moved|raised|added|gave|attached|updated the (?:ticket|case|issue))/i.test(
      text,
    );
  return harmless ? [] : [...before, { text: whole, intent: { verb: 'unknown' } }];
}

/**
 * The steps in a list's item, or, unless `listed`, in a story: there only what the writer says was done counts.
 * `known` are the names of objects elsewhere in the ticket.
 */
export function toldIn(text: string, known: ReadonlySet<string>, listed: boolean): Told[] {
  return sentencesOf(text.slice(0, 4000)).flatMap((sentence, at): Told[] => {
    const commands = commandsIn(sentence);
    const plain = inActiveVoice(respelled(withoutMarkup(sentence).trim(), known), known);
    if (commands.length > 0) {
      const words = commands.reduce((rest, command) => rest.replace(command, ''), sentence);
      const done = listed
        ? !/\b(?:do ?n[o']?t|not tried|without)\b/i.test(words)
        : /\b(?:ran|(?:i|we|they)(?: \w+)? did|used|typed|executed|issued|running|with|via|using)\b/i.test(words) &&
          !wasNotRun(words);
      const [before = '', after = ''] = sentence.split(commands[0] ?? '');
      const waitIn = (part: string): Told[] =>
        /\bwait/i.test(part)
          ? toldIn(part.slice(part.search(/\bwait/i)).split(INLINE_CALL)[0] ?? '', known, true).slice(0, 1)
          : timeIn(part);
      return done
        ? [...waitIn(before), ...commands.map((command) => ({ text: sentence, command })), ...waitIn(after)]
        : [];
    }
    const flags =
      /autoscaler\b/i.test(plain) &&
      !wasNotRun(plain) &&
      /\b(?:is|was|runs?|running|with|args|flags)\b/.test(plain) &&
      !isOrder(plain)
        ? flagsIn(plain)
        : [];
    if (flags.length > 0)
      return [{ text: plain, intent: { verb: 'autoscaler', flags } }, ...timeIn(plain.slice(plain.lastIndexOf('--')))];
    const refusal = refusalIn(plain);
    if (refusal && listed) return [{ text: plain, intent: refusal }];
    const opensWithVerb = OPENS_WITH_VERB.test(plain.replace(SETTING_FIRST, '').replace(OPENING, ''));
    const isStory = !(listed && (at === 0 || opensWithVerb));
    const person = plain.search(FIRST_PERSON);
    if (isStory && person < 0 && !(opensWithVerb && PAST.test(plain.replace(OPENING, ''))))
      return listed ? timeIn(plain) : [];
    const told = isStory && person > 0 ? plain.slice(person) : plain;
    const clauses = told
      .split(BREAK)
      .filter((clause) => !isStory || !wasNotRun(clause.split(/,| but | and | that | which /)[0] ?? ''));
    const earlier = isStory && person > 0 ? timeIn(plain.slice(0, person)) : [];
    return [...earlier, ...rejoined(clauses).flatMap((clause) => readClause(clause.trim(), known, !isStory))];
  });
}

const NARRATOR = String.raw`(?:it|i|we|(?:the|our|my) (?:\w+ )?(?:pipeline|job|script|test|automation|playbook|tool))`;
const HABIT = new RegExp(
  String.raw`^((?:(?:and|then|next|first|finally|immediately|afterwards|after that),? )*)${NARRATOR} (?:first |then |just )?(?=[a-z])`,
  'i',
);

/**
 * A routine that is told in the present: "It creates a pool and waits. Then it changes the type."
 * A controller's doings are told so too, so the telling must start with what only a person creates.
 */
export function routineIn(text: string, known: ReadonlySet<string>): Told[] {
  const sentences = sentencesOf(text.slice(0, 4000)).map((sentence) =>
    HABIT.test(sentence) ? imperative(sentence.replace(HABIT, '$1')) : undefined,
  );
  const told = sentences.map((sentence) => (sentence ? toldIn(sentence, known, true) : []));
  const first = told.findIndex(
    ([one]) => one && 'intent' in one && one.intent.verb === 'create' && !one.intent.exists && !PAST.test(one.text),
  );
  return first < 0 ? [] : told.slice(first).flat();
}

function imperative(sentence: string): string {
  const isVerb = new RegExp(`^${VERB}$`, 'i');
  return sentence.replace(
    /(?<=^|, |\b(?:and|then|afterwards) )(?:it )?(\w+s)\b/gi,
    (whole, verb: string) =>
      [verb.slice(0, -1), verb.slice(0, -2), verb.replace(/ies$/, 'y')].find((stem) => isVerb.test(stem)) ?? whole,
  );
}

/** "Once it runs, scale it" was cut at its comma, but is one clause. */
function rejoined(clauses: readonly string[]): string[] {
  const joined: string[] = [];
  for (const clause of clauses) {
    const last = joined.at(-1);
    if (last !== undefined && SETTING_FIRST.test(`${last}, x`) && !last.includes(','))
      joined[joined.length - 1] = `${last}, ${clause}`;
    else joined.push(clause);
  }
  return joined;
}
