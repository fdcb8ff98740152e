import { DURATION, durationOf } from './amounts';
import type { Intent } from './intent';
import { create, onMachines, type Clause } from './shapes';
import { mentionsIn } from './subjects';

// Items of a list of steps that give no order, and yet are a part of the set-up.

const FINITE_VERB =
  /\b(?:is|are|was|were|gets?|got|goes|go|went|stays?|remains?|shows?|becomes?|became|does|never|not|still|will)\b/i;
const OF_A_CLUSTER = /\b(?:cluster|ocp|okd|openshift|[iu]pi|tech ?preview\w*|rosa|aro|self-managed)\b/i;
const TURNS_UNREADY = /\b(?:went|go(?:es)?|bec[ao]mes?|turn(?:ed|s)?|was|were|flapp?\w*) (?:\w+ ){0,2}not ?ready\b/i;
const FOR_A_WHILE = new RegExp(String.raw`\bfor (?:\w+ )?~?(${DURATION})`, 'i');
const A_MOMENT_MS = 20_000;

/** "The Node went NotReady for 20 seconds" is nothing that a step or a controller does, so it is a fault to bring about. */
function briefFault(clause: Clause): Intent[] | undefined {
  const { text } = clause;
  const forMs =
    durationOf(FOR_A_WHILE.exec(text)?.[1] ?? '') ?? (/\bbriefly\b|for a moment/i.test(text) ? A_MOMENT_MS : undefined);
  const subject = text.slice(0, text.search(TURNS_UNREADY));
  return forMs
    ? onMachines('not-ready')({ ...clause, text: subject })?.map((intent) => ({ ...intent, forMs }))
    : undefined;
}

/** "A MachineSet with 3 replicas", or "self-managed cluster on AWS". Undefined for any other statement. */
export function givenIn(text: string, known: ReadonlySet<string>): Intent[] | undefined {
  const mentions = mentionsIn(text, known);
  if (TURNS_UNREADY.test(text)) return briefFault({ text, mentions, known });
  if (FINITE_VERB.test(text)) return undefined;
  const having = `have ${text}`;
  const opensWithNoun = /^(?:(?:an?|one|the|existing|\w?api|worker|empty|new)\s+)*$/i.test(
    text.slice(0, mentions[0]?.start),
  );
  const made = opensWithNoun ? create({ text: having, mentions: mentionsIn(having, known), known }) : undefined;
  if (made?.some((intent) => 'fields' in intent && Object.keys(intent.fields).length > 0)) return made;
  return OF_A_CLUSTER.test(text.split(/\s+/).slice(0, 4).join(' ')) && !/^\S+ (?:the|an?) /i.test(text)
    ? []
    : undefined;
}
