import { COMPANION_KINDS, GROUP_KINDS } from '../noun';
import { durationOf, NUMBER, numberOf } from './amounts';
import { fieldsIn, TYPES_IN_TEXT } from './fields';
import type { Choice, Intent, MachineVerb, Subject } from './intent';
import { MASTER_VERBS, onMasters } from './masters';
import { choiceIn, mentionsIn, namesIn, type Mention } from './subjects';

// The shapes of step that recur in tickets. Each reads one clause, which starts with its verb.

export interface Clause {
  /** All of it, from the verb on. */
  text: string;
  mentions: Mention[];
  known: ReadonlySet<string>;
}

/** Undefined if the clause is not of this shape after all. An empty list is a step that needs nothing done. */
type Reader = (clause: Clause) => Intent[] | undefined;

const MADE = [...GROUP_KINDS, ...COMPANION_KINDS];
const OF_ANOTHER =
  /\b(?:for|of|on|in|to|from|at|with|selects?|selecting|targets?|targeting|covers?|covering|protects?|protecting|watch\w*|match\w*|over|than|that|so|requests?|whose)\b(?!.*(?:,|\b(?:and|by|plus)\b)\s*(?:an?|one|some) )/i;
const A_CLUSTER =
  /^\S+(?: up)?\s+(?:(?:an?|the|one)\s+)?(?:[\w./-]+\s+){0,5}(?:cluster|ocp|openshift|okd)\b(?! ?-?(?:api|auto))/i;

function groupIn({ mentions, text, known }: Clause): Subject {
  const { noun, name } = mentions.find(({ noun: { kind } }) => MADE.includes(kind)) ?? {};
  return {
    noun,
    name:
      name ??
      text
        .split(/[\s,"']+/)
        .find((word) => known.has(word.replace(/\.$/, '')))
        ?.replace(/\.$/, ''),
  };
}

/** The group that a clause names, other than the machines that it does. */
function groupBeside(clause: Clause, { names }: Choice): Subject {
  return groupIn({ ...clause, known: new Set([...clause.known].filter((name) => !names.includes(name))) });
}

export function flagsIn(text: string): string[] {
  return text.match(/(?<![\w-])--[a-z][\w-]*(?:=[^\s"'`,]*[^\s"'`,.])?/g) ?? [];
}

function amountAfter(word: string, text: string): number | undefined {
  return numberOf(new RegExp(String.raw`(?:\b${word}) ?(${NUMBER})\b(?![.-]\w)`, 'i').exec(text)?.[1] ?? '');
}

/** "a clusterautoscaler, a machineautoscaler for that set and a workload" makes three things, each with its own words. */
export const create: Reader = ({ text, mentions, known }) => {
  const made = mentions.filter(
    ({ noun, start }, at) =>
      MADE.includes(noun.kind) &&
      (!OF_ANOTHER.test(
        text
          .slice(mentions[at - 1]?.end ?? 0, start)
          .replace(
            /^(?:start\w*|beg\w+) (?:with|from)|^\w+ (?:an? )?(?:copy|clone) of(?: (?:one|any) of)?|^\w+ (?:one|any) of/i,
            '',
          ),
      ) ||
        (at === 0 && /\bwith (?:an?|one) /.test(text.slice(0, start)))),
  );
  const aboutCluster = A_CLUSTER.test(text) || mentions[0]?.noun.kind === 'HostedCluster';
  if (/^(?:copied|took|used)\b.*\b(?:definition|manifest|yaml|file)s?\b/i.test(text)) return [];
  if (made.length === 0) return aboutCluster ? [] : undefined;
  const exists =
    /^(?:ha[vsd]|start\w* with|beg[iau]n|given|us(?:e|ed|ing)|take|took|pick|choose|chose|select|find|there)/i.test(
      text,
    );
  const copy = /\b(?:cop(?:y|ied)|clon|duplicat|based on)/i.test(text);
  const starts = made.map(({ start }, at) =>
    at === 0 ? 0 : text.slice(0, start).search(/(?:,|\band\b|\bplus\b)(?!.*(?:,|\band\b))|$/),
  );
  return made.map(({ noun, name }, at): Intent => {
    const words = text.slice(starts[at], starts[at + 1]);
    const other = mentionsIn(words, known).find((mention) => mention.name !== name && MADE.includes(mention.noun.kind));
    const target = GROUP_KINDS.includes(noun.kind)
      ? undefined
      : (other?.name ?? namesIn(words).find((word) => word !== name && known.has(word)));
    const clusterName = mentionsIn(words, known).find((mention) => mention.noun.kind === 'HostedCluster')?.name;
    const renamed = /\b(?:as|named|called|name it) ([a-z][a-z0-9-]*[a-z0-9])\b(?<=[\d-].*)/.exec(words)?.[1];
    const fields = { ...fieldsIn(words).fields, ...(target && { target }), ...(clusterName && { clusterName }) };
    return { verb: 'create', noun, name: copy ? renamed : (name ?? renamed), fields, exists, copy };
  });
};

const scale: Reader = (clause) => {
  const { text } = clause;
  const up = /\b(?:up|out|increas\w+|grow|grew|rais\w+|bump\w*|add\w*)\b/i.test(text);
  const down = /\b(?:down|decreas\w+|reduc\w+|shr[iau]nk|lower\w*|remov\w+)\b|^scal\w+ (?:it )?in\b/i.test(text);
  const [to, from, by] = ['to|replicas ?[=:]?|->', 'from', 'by'].map((word) => amountAfter(`(?:${word})`, text));
  const others = Object.keys(fieldsIn(text).fields).filter((key) => key !== 'replicas');
  if (others.length > 0 && !/^(?:re)?scal/i.test(text)) return undefined;
  if (
    clause.mentions.length > 0 &&
    !clause.mentions.some(({ noun }) => [...MADE, 'Machine', 'Node'].includes(noun.kind))
  )
    return undefined;
  if (/\b(?:operator|controller|cvo)\b/i.test(text)) return undefined;
  const back = /\b(?:and|then) (?:back )?(?:down |up )?to (\w+)/i.exec(text.slice(text.search(/\bto\b/) + 2))?.[1];
  const first: Intent = { verb: 'scale', ...groupIn(clause), to, from, by, direction: up ? 1 : down ? -1 : undefined };
  return numberOf(back ?? '') === undefined
    ? [first]
    : [first, { verb: 'scale', ...groupIn(clause), to: numberOf(back ?? '') }];
};

const set: Reader = (clause) => {
  const { text } = clause;
  const { fields } = fieldsIn(
    text.replace(/(?<=type|size|policy|authoritativeAPI|replicas) (?:of|on|in|for) .{1,80}?(?= (?:from|to) )/i, ''),
  );
  const types = text.match(TYPES_IN_TEXT) ?? [];
  if (types.length > 1) fields.instanceType = types.at(-1);
  if (/^(?:migrat|mov|hand)/i.test(text)) {
    const api = /\bto (?:the )?(cluster ?api|capi|machine ?api|mapi)\b/i.exec(text)?.[1];
    if (api) fields.authoritativeAPI = /^c/i.test(api) ? 'ClusterAPI' : 'MachineAPI';
  }
  if (/^upgrad/i.test(text)) fields.version = /\bto (v?\d\.\d+\.\d+)/.exec(text)?.[1];
  if (/^(?:un)?pause|^resume/i.test(text)) fields.paused = String(/^pause/i.test(text));
  if (/\bscal\w+[ -]from[ -](?:zero|0)\b/i.test(text) && /^(?:enabl|turn)/i.test(text))
    return [{ verb: 'scale-from-zero' }];
  if (/autoscaling\b/i.test(text) && !/^(?:disabl|turn\w* off)/i.test(text)) fields.min ??= '';
  const subject = groupIn(clause);
  const keys = Object.keys(fields);
  if (keys.join() === 'replicas')
    return [
      {
        verb: 'scale',
        ...subject,
        to: amountAfter('to', text) ?? Number(fields.replicas),
        from: amountAfter('from', text),
      },
    ];
  if (/^(?:enabl|turn|us)/i.test(text) && /tech ?preview|feature ?(?:set|gate)/i.test(text)) return [];
  if (keys.length === 0)
    return /autoscaler\b/i.test(text) && /^(?:enabl|turn)/i.test(text) ? create(clause) : undefined;
  const onMachine =
    !subject.noun &&
    clause.mentions.some(({ noun, end }) => noun.kind === 'Machine' && !/^ ?(?:type|size)/i.test(text.slice(end)));
  return onMachine || (/^upgrad/i.test(text) && !subject.noun) ? undefined : [{ verb: 'set', ...subject, fields }];
};

const mark: Reader = (clause) => {
  const { text, mentions } = clause;
  const { fields, rest } = fieldsIn(text);
  const [key] = Object.keys(fields).filter((name) => name.includes('/'));
  const verb = /\blabel/i.test(text) ? 'label' : 'annotate';
  const pair = key && `${key}=${fields[key] || 'true'}`;
  const [first] = mentions;
  if (first && GROUP_KINDS.includes(first.noun.kind))
    return key && verb === 'annotate' ? [{ verb: 'set', ...groupIn(clause), fields }] : undefined;
  const forDeletion = /delet|remov/i.test(text) || (/^(?:annotat|mark)/i.test(text) && !/\bwith\b|=/.test(text));
  if (first?.noun.kind === 'Node' || (!pair && (verb === 'label' || !forDeletion))) return undefined;
  const choice = choiceIn(rest);
  return [
    {
      verb,
      ...groupBeside(clause, choice),
      ...(first?.noun.api && { noun: { kind: 'MachineSet', api: first.noun.api } }),
      choice,
      pair,
    },
  ];
};

export function onMachines(verb: MachineVerb): Reader {
  return (clause) => {
    const choice = choiceIn(clause.text);
    const [first] = clause.mentions;
    const aboutMachines = first
      ? ['Machine', 'Node'].includes(first.noun.kind)
      : choice.names.length > 0 || /\b(?:it|them|one|kubelet)\b/.test(clause.text);
    if (!aboutMachines || /\b(?:master|control[ -]plane|controller|operator)/i.test(clause.text)) return undefined;
    const api = first?.noun.api;
    return [{ verb, ...groupBeside(clause, choice), ...(api && { noun: { kind: 'MachineSet', api } }), choice }];
  };
}

const remove: Reader = (clause) => {
  const [first] = clause.mentions;
  if (
    /\b(?:annotation|label|finalizer|hook|taint|secret|pods?|template|field)s?\b/i.test(
      clause.text.slice(0, first?.end),
    )
  )
    return undefined;
  if (
    /^\S+ (?:the )?(?:\w+ )?(?:instances?|vms?)\b|\b(?:console|portal)\b(?<!(?:web|openshift) console)/i.test(
      clause.text,
    )
  )
    return onMachines('terminate')(clause);
  if (first?.noun.kind === 'Node') return onMachines('delete-node')(clause);
  if (first?.noun.kind === 'Machine' || (!first && choiceIn(clause.text).names.length > 0))
    return onMachines('delete-machine')(clause);
  const subject = groupIn(clause);
  return subject.noun || subject.name || /^\S+ it\b/.test(clause.text) ? [{ verb: 'delete', ...subject }] : undefined;
};

const wait: Reader = (clause) => {
  const { text } = clause;
  const ms = durationOf(text);
  if (/^g[ai]ve/i.test(text) && ms === undefined && !/\b(?:time|while|moment)\b/.test(text)) return undefined;
  const [, condition, status] =
    /(?:\b([A-Z][a-z]+[A-Z]\w+|(?<=condition )[A-Z]\w+|[A-Z]\w+(?= condition))\b.{0,40}?|\b(?:it|the condition)\b.{0,24}?)(?:=|\b)(True|False|Unknown|true|false)\b/.exec(
      text,
    ) ?? [];
  const [, then] =
    /\b(?:True|False|true|false)\b.{0,30}\b(?:then|after that|afterwards|again|back to)\b.{0,40}?\b(True|False|true|false)\b/.exec(
      text,
    ) ?? [];
  if (status)
    return [status, ...(then ? [then] : [])].map((one) => ({
      verb: 'until',
      ...groupIn(clause),
      condition,
      status: one.replace(/^./, (letter) => letter.toUpperCase()),
    }));
  return [ms === undefined ? { verb: 'settle' } : { verb: 'wait', ms }];
};

const look: Reader = ({ text }) => {
  const ms = /\b(?:after|for|in|later)\b/.test(text) ? durationOf(text) : undefined;
  return ms === undefined ? [] : [{ verb: 'wait', ms }];
};

const apply: Reader = (clause) => {
  const { text } = clause;
  if (/\b(?:attach\w+|script|helm|chart|kustomiz\w+|terraform)\b/i.test(text)) return undefined;
  const pointed = /^\S+ (?:it|them)\b|\b(?:th(?:is|ese)|following|below|above|manifests?|ya?ml)\b/i.test(text);
  return (pointed ? undefined : create(clause)) ?? (pointed ? [{ verb: 'apply' }] : undefined);
};

const run: Reader = (clause) => {
  const { text } = clause;
  if (/autoscaler\b/i.test(text) && /\b(?:args?|arguments|flags?|options)\b|\s--\w/.test(text))
    return [{ verb: 'autoscaler', flags: flagsIn(text) }];
  const { fields } = fieldsIn(text);
  if (
    /^deploy/i.test(text) &&
    (fields.cpu ?? fields.memory) &&
    !clause.mentions.some(({ noun }) => MADE.includes(noun.kind))
  )
    return [
      {
        verb: 'create',
        noun: { kind: 'Deployment' },
        name: /^\S+ "?([a-z][a-z0-9-]+)[",]/.exec(text)?.[1],
        fields,
        exists: false,
        copy: false,
      },
    ];
  if (/\b(?:test|e2e|script|suite|playbook|helm|ci)s?\b/i.test(text)) return undefined;
  if (/^install.*\bscal\w+[ -]from[ -](?:zero|0)\b(?! (?:turned )?(?:off|disabled))/i.test(text))
    return [{ verb: 'scale-from-zero' }];
  return /^install/i.test(text) &&
    /\b(?:hypershift|operator|cluster[ -]api|capi|capa)\b/i.test(text) &&
    !/autoscaler|scale[ -]from/i.test(text)
    ? []
    : undefined;
};

/** By the verbs that open them. The first that reads a clause has it. */
export const SHAPES: [verbs: string, ...readers: Reader[]][] = [
  [MASTER_VERBS, onMasters],
  ['wait(?:ed|ing)?|sleep|slept|let|leave|left|give it|gave it', wait],
  [
    'check\\w*|look\\w*|list(?:ed)?|observ\\w+|watch(?:ed)?|verif\\w+|confirm\\w*|not(?:e|ed|ice|iced)|see|saw|get|got|describe|inspect\\w*|monitor\\w*|compare|view|ensure|make sure|log ?(?:in|on)|expect',
    look,
  ],
  [
    '(?:re)?scal(?:e|ed|ing)|resiz\\w+|increas\\w+|decreas\\w+|reduc\\w+|shr[iau]nk|gr[oe]w|rais\\w+|lower\\w*|bump\\w*|(?:go|went) (?:back|down|up)(?= (?:\\w+ )?to )',
    scale,
    set,
  ],
  [
    'annotat\\w+|label\\w*|mark(?:ed)?|(?:add(?:ed)?|put|set|appl(?:y|ied))(?= .{0,60}(?:annotation|label|/delete-machine))',
    mark,
  ],
  ['appl(?:y|ied)', apply],
  [
    '(?:add|added|remove|removed)(?= (?:an?|one|two|\\d+|another) (?:more )?(?:replicas?|machines?|nodes?) (?:to|from))',
    (clause) =>
      scale({
        ...clause,
        text: clause.text.replace(
          /^(\w+) (\w+)/,
          (_, verb: string, amount: string) => `${verb} by ${numberOf(amount)}`,
        ),
      }),
  ],
  ['r[ua]n|install(?:ed)?|deploy(?:ed)?|start(?:ed)?|configur\\w+', run, create],
  [
    'creat\\w+|add(?:ed)?|ma[kd]e|cop(?:y|ied)|clon\\w+|duplicat\\w+|ha(?:ve|d|s)|beg[iau]n|given|set ?up|provision\\w*|defin\\w+|prepar\\w+|us(?:e|ed|ing)|take|took|pick(?:ed)?|cho(?:o)?se|select(?:ed)?|find|launch\\w*|s[pt][iua]n?\\w* up|bring up|submit\\w*|schedul\\w+|generat\\w+|there (?:is|are)',
    create,
    (clause) => (/not ?ready|unhealthy/i.test(clause.text) ? onMachines('not-ready')(clause) : undefined),
    (clause) => (/^(?:creat|add)/i.test(clause.text) ? apply(clause) : undefined),
  ],
  [
    'set(?:ting)?|chang\\w+|updat(?:e[sd]?|ing)|edit\\w*|patch\\w*|switch\\w*|modif\\w+|configur\\w+|enabl\\w+|turn\\w*|migrat\\w+|mov\\w+|hand\\w*|upgrad\\w+|(?:un)?paus\\w+|resum\\w+|flip\\w*|ma[kd]e|add(?:ed)?|give|gave',
    set,
  ],
  ['delet(?:e[sd]?|ing)(?![ -]policy|-machine)|remov\\w+|destroy\\w*', remove],
  ['stop(?:ped)?|shut ?down|shut|power(?:ed)? ?(?:off|down)|halt(?:ed)?', onMachines('stop')],
  ['terminat\\w+|kill(?:ed)?', onMachines('terminate')],
  ['start(?:ed)?|power(?:ed)? on', onMachines('start')],
  ['cordon(?:ed)?', onMachines('cordon')],
  ['uncordon(?:ed)?', onMachines('uncordon')],
  ['drain(?:ed)?', onMachines('drain')],
];
