import { DURATION } from './amounts';
import { mentionsIn } from './subjects';

// A step may be told in the passive, but so are a controller's doings. Only what a person must have done counts.

const DONE =
  'annotated|stopped|shut down|powered off|terminated|scaled|deleted|removed|created|added|deployed|applied|copied|changed|switched|set|patched';
const HELPER = String.raw`(?:was|were|is|are|got|gets|ha(?:s|ve|d) been) (?:then |also |manually |now )?`;
const PASSIVE = new RegExp(
  String.raw`^(?:(?:then|next|after that|later|first),? )?(.{3,160}?) (?:${HELPER}(${DONE})|(created|added))\b(.*)$`,
  'i',
);
const WAITED = new RegExp(String.raw`(${DURATION}) (?:was|were) waited`, 'i');
const BY_HAND =
  /\b(?:console|portal|manually|by hand|by mistake|by (?:me|us|(?:an?|the|our) (?:\w+ )?(?:admin\w*|customer|user|colleague|engineer)))\b/i;
const BY_ITSELF =
  /\b(?:not|never|too|again|as well|automatically|itself|by the (?:\w+ )?(?:controller|operator|autoscaler|sync)|mirror\w*|twin|new)\b/i;
const NO_SUBJECT = /,|\b(?:that|which|if|when|once|until|after|but|no|i|we|they|you)\b/i;
const A_SETTING = /\b(?:instance ?type|vm ?size|delete ?policy|authoritativeAPI|max(?:Surge|Unavailable|Unhealthy))\b/i;
const MADE_BY_CONTROLLERS = ['Machine', 'Node'];

function isPersonsDoing(subject: string, verb: string, rest: string, known: ReadonlySet<string>): boolean {
  const [first] = mentionsIn(subject, known);
  if (/^(?:stopped|shut|powered)/.test(verb) || BY_HAND.test(`${subject} ${rest}`)) return !/\bnot\b/.test(subject);
  if (verb === 'annotated') return first?.noun.kind === 'Machine' || /\bwith \S+\//.test(rest);
  if (BY_ITSELF.test(`${subject} ${rest.split(/[,.;]| and /)[0]}`) || /^(?:scaled|terminated)/.test(verb)) return false;
  if (/^(?:changed|switched|set|patched)/.test(verb)) return A_SETTING.test(subject);
  const { kind = 'Machine', api } = first?.noun ?? {};
  // A deployment makes sets, and a mirror may follow its original.
  const isSet = kind === 'MachineSet' && api !== 'machine' && !/\bwith\b/.test(rest) && !/^(?:copied)/.test(verb);
  return !MADE_BY_CONTROLLERS.includes(kind) && !/\bpods?\b/i.test(subject) && !isSet;
}

/** The sentence in the first person, if it tells of a step. */
export function inActiveVoice(sentence: string, known: ReadonlySet<string>): string {
  const text = sentence.replace(WAITED, 'waited $1').replace(/\b(I|[Ww]e)'ve(?: got)? (?=an? |one |two )/, '$1 have ');
  const [, subject = '', helped, bare, rest = ''] = PASSIVE.exec(text) ?? [];
  const verb = (helped ?? bare)?.toLowerCase();
  if (!verb || NO_SUBJECT.test(subject) || !isPersonsDoing(subject, verb, rest, known)) return text;
  return `I ${verb} ${subject.replace(/^(?:The|An?|Its) /, (word) => word.toLowerCase())}${rest}`;
}
