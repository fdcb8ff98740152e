import { formatDuration } from '../../engine/duration';
import type { Fact } from '../shown/facts';
import { DURATION, durationOf, NUMBER, numberOf } from './amounts';

/**
 * What a ticket says about an object, by the field's own name. `instanceType`, `zone`, `min`, `max`, `cpu`, `memory`
 * and `timeout` stand for whatever the kind calls them. A key with a slash is an annotation.
 */
export type Fields = Record<string, string | undefined>;

/** A type that no cloud has. */
export const INVALID_TYPE = 'invalid';

const TYPE = String.raw`(?:[a-z]{1,3}\d[a-z0-9-]{0,6}\.[a-z0-9-]+|Standard_\w+|[a-z]\d[a-z]?-(?:standard|high[a-z]+|custom)(?:-\d+)+)`;
const TYPE_FIELD = String.raw`(?:instance[ -]?type|vm ?size|machine ?type|flavou?r)`;
const IS = String.raw`\s*(?:[:=]|\bof\b|\bis\b|(?:\bset )?\bto\b|\bas\b|\bat\b)?\s*["']?`;
const BAD = String.raw`(?:invalid|wrong|bad|bogus|non-?exist\w+|unknown|fake|unsupported|incorrect|made-up|misspel\w+)`;

const A_BAD_TYPE = String.raw`\b${BAD} (?:\w+ )?(?:${TYPE_FIELD}|type)|${TYPE_FIELD}(?:${IS}(?:an? |something |some )?${BAD}| (?:that|which) does ?n[o']?t exist)`;

const ALIASES: Record<string, string> = {
  vmSize: 'instanceType',
  machineType: 'instanceType',
  availabilityZone: 'zone',
  minReplicas: 'min',
  maxReplicas: 'max',
  parallelism: 'replicas',
  order: 'deletePolicy',
};

/** Fields that people also spell with spaces, or in another case. */
const SPELLED = (
  'deletePolicy maxSurge maxUnavailable minAvailable maxUnhealthy nodeStartupTimeout nodeDrainTimeout upgradeType ' +
  'nodeVolumeDetachTimeout minReadySeconds authoritativeAPI autoRepair maxNodeProvisionTime maxNodesTotal unneededTime ' +
  'delayAfterAdd delayAfterDelete delayAfterFailure utilizationThreshold'
).split(' ');

const VALUES = [
  'Oldest',
  'Newest',
  'Random',
  'InPlace',
  'Replace',
  'ClusterAPI',
  'MachineAPI',
  'OnDelete',
  'RollingUpdate',
];

export const TYPES_IN_TEXT = new RegExp(String.raw`(?<![\w./-])${TYPE}`, 'g');

export function tellsOfInvalidType(text: string): boolean {
  return new RegExp(A_BAD_TYPE, 'i').test(text);
}

function valueOf(text: string): string {
  const durationMs = /\s/.test(text) ? durationOf(text) : undefined;
  if (durationMs !== undefined) return formatDuration(durationMs);
  const word = text.replace(/[.,;]$/, '');
  return VALUES.find((value) => value.toLowerCase() === word.toLowerCase()) ?? String(numberOf(word) ?? word);
}

type Read = (...found: string[]) => Fields;
type Rule = [pattern: string, read: Read];

/** Each rule takes its words out of the text, so that no number is read twice. */
const RULES: Rule[] = [
  [
    String.raw`((?:[a-z0-9-]+\.)+[a-z]+/[\w.-]*\w)(?:\s*[:=]\s*["']?([\w.-]*\w)?)?`,
    (key, value) => ({ [key]: value ?? '' }),
  ],
  ...SPELLED.map((field): Rule => [
    String.raw`\b(?:spec\.)?${field
      .replace(/(?<=[a-z])[A-Z]/g, '[ -]?$&')
      .replace(/^node/, '(?:node)?')
      .replace(
        'delete',
        'delet(?:e|ion)',
      )}${IS}(${DURATION}|${NUMBER}\b(?![%.\w])|\d[\w.%]*|${VALUES.join('|')}|true|false)`,
    (value: string) => ({ [field]: valueOf(value) }),
  ]),
  [
    String.raw`\b(oldest|newest|random)(?: as(?: its| the)?)? (?:delet\w+ )?policy|policy${IS}(oldest|newest|random)`,
    (a, b) => ({ deletePolicy: valueOf(a ?? b) }),
  ],
  [String.raw`\bauto-?repair\b(?! (?:off|disabled))`, () => ({ autoRepair: 'true' })],
  [
    String.raw`\bin-?place\b|\breplace(?= (?:node ?)?pool| upgrade)()`,
    (replace) => ({ upgradeType: replace === undefined ? 'InPlace' : 'Replace' }),
  ],
  [
    String.raw`\bauthorit\w+(?: api)?\b.{0,40}?\b(cluster ?api|capi|machine ?api|mapi)\b|\b(cluster ?api|capi|machine ?api|mapi)[ -](?:is |as )?(?:the )?authorit\w+`,
    (a, b) => ({ authoritativeAPI: /^c/i.test(a ?? b) ? 'ClusterAPI' : 'MachineAPI' }),
  ],
  [String.raw`\bfrom ${TYPE}(?= to)`, () => ({})],
  [
    String.raw`${TYPE_FIELD}${IS}(${TYPE}|[a-z0-9]+[._][\w.-]*\w)|(?<![\w./-])(${TYPE})`,
    (a, b) => ({ instanceType: a ?? b }),
  ],
  [A_BAD_TYPE, () => ({ instanceType: INVALID_TYPE })],
  [
    String.raw`(?<![\w-])([a-z]{2}(?:-[a-z]+)+-\d[a-z]|[a-z]+-[a-z]+\d-[a-z])\b|\bzone${IS}(\d)\b`,
    (a, b) => ({ zone: a ?? b }),
  ],
  [
    String.raw`(?<![\w-])min(?:imum|Replicas)?(?![a-z])(?:[ -](?:size|replicas))?${IS}(${NUMBER})\b`,
    (min) => ({ min: valueOf(min) }),
  ],
  [
    String.raw`(?<![\w-])max(?:imum|Replicas)?(?![a-z])(?:[ -](?:size|replicas))?${IS}(${NUMBER})\b`,
    (max) => ({ max: valueOf(max) }),
  ],
  [
    String.raw`(?<=autoscal.{0,80})(?<![\w.-])(${NUMBER}) ?(?:to|and|-|\.\.) ?(${NUMBER})\b(?![\w-])`,
    (min, max) => ({ min: valueOf(min), max: valueOf(max) }),
  ],
  [
    String.raw`\btime-?outs?${IS}(${DURATION})|(${DURATION}) time-?out|\b(?:not ?ready|unhealthy|unknown) for (${DURATION})`,
    (...found) => ({ timeout: formatDuration(durationOf(found.find(Boolean) ?? '') ?? 0) }),
  ],
  [
    String.raw`\b(\d+m|\d+\.\d+|${NUMBER}) ?(?:v?cpus?|cores?)\b|\bcpus?(?: requests?)?${IS}(\d+m|\d+(?:\.\d+)?)`,
    (a, b) => ({ cpu: valueOf(a ?? b) }),
  ],
  [String.raw`\b(\d+(?:\.\d+)?) ?([GM])(?:i?B|i)\b`, (amount, unit) => ({ memory: `${amount}${unit.toUpperCase()}i` })],
  [
    String.raw`\b(?:replicas?(?: count)?|parallelism|size)${IS}(${NUMBER})\b|(?<![\w.-])(${NUMBER}|single)[ -]+(?:\w+ +)??(?:replicas?|machines?|nodes?|workers?|pods?)\b|(?:set|pool|deployment) of (${NUMBER})\b|\b(empty|no(?= replicas))\b`,
    (...found) => ({ replicas: valueOf(found.find(Boolean) ?? '') }),
  ],
  [String.raw`\b(?:version|release|kubernetes)${IS}(v?\d\.\d+\.\d+)`, (version) => ({ version })],
];

const ANY_FIELD = /\b(?:spec\.)?([a-z]+[A-Z]\w*|paused)\s*(?:[:=]|\bto\b)\s*["']?([\w.%-]*[\w%])/g;

const READERS: [RegExp, Read][] = [
  ...RULES.map(([source, read]): [RegExp, Read] => [new RegExp(source, 'gi'), read]),
  [ANY_FIELD, (key, value) => ({ [ALIASES[key] ?? key]: value })],
];

/** The fields that a sentence gives, and what is left of it. */
export function fieldsIn(sentence: string): { fields: Fields; rest: string } {
  const fields: Fields = {};
  let rest = sentence;
  for (const [pattern, read] of READERS)
    rest = rest.replace(pattern, (_, ...found: string[]) => {
      for (const [key, value] of Object.entries(read(...found.slice(0, -2)))) fields[key] ??= value;
      return ' ';
    });
  return { fields, rest };
}

const SETTING = new RegExp(
  `^(?:${[...SPELLED, ...Object.keys(ALIASES)].join('|')}|replicas|instanceType|zone|min|max|cpu|memory|timeout|version|clusterName)$|hook\\.machine|node-group-m..-size$|^capacity\\.|/(?:vCPU|memoryMb|delete-machine)$`,
);

/** The settings among an object's fields. The first of a name counts, since `spec` is printed before `status`. */
export function fieldsOfFacts(facts: readonly Fact[]): Fields {
  const fields: Fields = {};
  for (const { key, value } of facts) if (SETTING.test(key)) fields[ALIASES[key] ?? key] ??= value;
  return fields;
}
