import { CONTROL_PLANE } from '../names';
import { CONTROL_PLANE_SET, GROUP_KINDS } from '../noun';
import { fieldsIn, TYPES_IN_TEXT, type Fields } from './fields';
import type { Intent, MachineVerb } from './intent';
import { choiceIn, namesIn, type Mention } from './subjects';

// Steps in prose on OpenShift's masters. Their subject is the ControlPlaneMachineSet, whether or not they name it.

const THE_SET = /\bcontrol[ -]?plane[ -]?machine[ -]?set\b|\bcpms\b/i;
const MASTERS = /\b(?:masters?|(?<!hosted )control[ -]?plane)\b/i;
/** The masters are what the verb acts on, and not a remark that follows. */
const OBJECT = new RegExp(String.raw`^(?:\S+ ){1,6}\S*?${MASTERS.source}`, 'i');
const SOMETHING_ELSE =
  /\b(?:workers?|controller|operator|pods?|hooks?|finalizers?|annotations?|labels?|taints?|secrets?|members?)\b/i;
const CHANGES = String.raw`activat(?:e[sd]?|ing)|set|chang\w+|updat(?:e[sd]?|ing)|edit\w*|patch\w*|switch\w*|modif\w+|resiz\w+|increas\w+|bump\w*|ma[kd]e`;
const ON_MACHINES: [string, MachineVerb][] = [
  ['delet(?:e[sd]?|ing)(?![ -]policy|-machine)', 'delete-machine'],
  ['stop(?:ped)?|shut ?down|power(?:ed)? ?(?:off|down)', 'stop'],
  ['start(?:ed)?|power(?:ed)? on', 'start'],
  [String.raw`terminat\w+`, 'terminate'],
];

/** The verbs that open such a step. */
export const MASTER_VERBS = [CHANGES, ...ON_MACHINES.map(([verbs]) => verbs)].join('|');

function opensWith(verbs: string, text: string): boolean {
  return new RegExp(`^(?:${verbs})\\b`, 'i').test(text);
}

function settingsIn(text: string): Fields {
  const strategy = text.match(/\b(?:on ?delete|rolling ?update)\b/gi)?.at(-1);
  const all = {
    ...fieldsIn(text).fields,
    instanceType: text.match(TYPES_IN_TEXT)?.at(-1),
    state: /^activat|\bactive\b/i.test(text) ? 'Active' : undefined,
    strategy: strategy && (/^on/i.test(strategy) ? 'OnDelete' : 'RollingUpdate'),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

/** An index stands as a name's last part. */
function mastersNamed(text: string): string[] {
  const names = namesIn(text).filter((name) => CONTROL_PLANE.test(name));
  return names.length > 0 ? names : (text.match(/(?<=\b(?:master|index)[ -]?)\d\b/gi) ?? []);
}

export function onMasters({ text, mentions }: { text: string; mentions: readonly Mention[] }): Intent[] | undefined {
  const named = THE_SET.test(text);
  const noun = { kind: CONTROL_PLANE_SET, api: named ? ('machine' as const) : undefined };
  const ofAnother =
    SOMETHING_ELSE.test(text) || (!named && mentions.some((one) => GROUP_KINDS.includes(one.noun.kind)));
  if (ofAnother || !(named || MASTERS.test(text))) return undefined;
  if (opensWith(CHANGES, text)) {
    const fields = settingsIn(text);
    return named || fields.instanceType ? [{ verb: 'set', noun, fields }] : undefined;
  }
  const rest = text.replace(THE_SET, 'set');
  if (!OBJECT.test(rest)) return named && /^delet/i.test(text) ? [{ verb: 'delete', noun }] : undefined;
  let verb = ON_MACHINES.find(([verbs]) => opensWith(verbs, text))?.[1];
  if (verb === 'delete-machine' && /\b(?:instances?|vms?|console|portal)\b/i.test(text)) verb = 'terminate';
  if (verb === 'delete-machine' && /\bnodes?\b/i.test(text) && !/\bmachines?\b/i.test(rest)) return undefined;
  const names = mastersNamed(text);
  return verb && !/\bwith\b/i.test(OBJECT.exec(rest)?.[0] ?? '')
    ? [{ verb, noun, choice: { ...choiceIn(rest.replace(/\b(?:master|index) \d/gi, '')), names } }]
    : undefined;
}
