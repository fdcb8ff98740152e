import type { Api, Noun } from '../noun';
import { withoutSuffix } from '../names';
import { NUMBER, numberOf } from './amounts';
import type { Choice, Subject } from './intent';

// What a sentence is about: kinds, names, and which of several machines.

const NOUNS: [kind: string, words: string][] = [
  ['ClusterAutoscaler', String.raw`cluster[ -]?auto-?scalers?|(?<!machine[ -]?)auto-?scaler`],
  ['MachineAutoscaler', String.raw`machine[ -]?auto-?scalers?`],
  ['MachineHealthCheck', String.raw`(?:machine[ -]?)?health[ -]?checks?|mhc`],
  ['KubeadmControlPlane', String.raw`kubeadm[ -]?control[ -]?planes?|kcp`],
  ['MachineDeployment', String.raw`machine[ -]?deployments?|md`],
  ['MachineSet', String.raw`mach\w{2,4}[ -]?sets?|ms|(?<=\b(?:the|an?|that|this|new|worker|api|capi|mapi|empty) )set`],
  ['NodePool', String.raw`node[ -]?pools?|np|pool`],
  ['HostedCluster', String.raw`(?:hosted|guest|hcp|hypershift)[ -]?cluster`],
  ['PodDisruptionBudget', String.raw`(?:pod[ -]?)?disruption[ -]?budget|pdb|budget`],
  ['Job', 'job'],
  ['Deployment', String.raw`deployment|workloads?|pods|app(?:lication)?|load`],
  ['Node', String.raw`nodes?`],
  ['Machine', String.raw`machines?|instances?|vms?|workers?`],
];

const ANY_NOUN = new RegExp(
  NOUNS.map(([, words]) => String.raw`(?<![\w./-])(${words})(?![\w/-]|\.\w)`).join('|'),
  'gi',
);
const HYPHENATED =
  /^(?:auto|non|pre|re|self|scale|in|long|tech|control|multi|single|one|two|three|on|cluster|machine|node|not|made|brand|up|mapi|capi)-[a-z-]+$|^(?:us|eu|ap|sa|ca|me|af|asia|europe)-|^\d+-/;
const NAME = /(?<![\w./=:-])[a-z][a-z0-9]*(?:(?:-[a-z0-9]+)+(?:\.[a-z0-9-]+)*|\d)(?![\w/=-]|\.\w)/g;
const NOT_A_NAME =
  /^(?:with|in|on|for|to|and|of|that|which|from|by|up|down|at|is|has|as|using|named|called|back|again|it|the|an?|whose|where|having|so|then|via|through|targeting|selecting|covering|running|requesting|first|too|itself|manifest|yaml|file|object|resource|template|below|above|replicas?|spec|[a-z]+(?:ing|ly|ed))$/;

export interface Mention extends Subject {
  noun: Noun;
  start: number;
  end: number;
}

function apiIn(words: string): Api | undefined {
  if (/\b(?:mapi|machine[ -]?api)\b|machine\.openshift/i.test(words)) return 'machine';
  return /\b(?:capi|cluster[ -]?api)\b|x-k8s/i.test(words) ? 'cluster' : undefined;
}

/** The words that look like objects' names. */
export function namesIn(text: string): string[] {
  return (text.match(NAME) ?? []).filter(
    (name) => !HYPHENATED.test(name) && !/^(?:ec2|k8s|s3|e2e|v\d)$|\.(?:ya?ml|json|sh)$/.test(name),
  );
}

/** Each kind that a sentence names, with the name beside it. `known` are the names that the rest of the ticket has. */
export function mentionsIn(text: string, known: ReadonlySet<string>): Mention[] {
  const plain = text.replace(/\b(machine|cluster)[ -]api\b/gi, (whole) =>
    (/^m/i.test(whole) ? 'mapi' : 'capi').padEnd(whole.length),
  );
  const found = [...plain.matchAll(ANY_NOUN)].map(({ index: start, ...groups }): Mention => {
    const end = start + (groups[0]?.length ?? 0);
    const kind = NOUNS.find((_, at) => groups[at + 1] !== undefined)?.[0] ?? '';
    const [, marker, after = ''] =
      /^\s+\(?(named |called )?["']?([a-z][a-z0-9.-]*[a-z0-9])(?![\w:=/])/.exec(plain.slice(end)) ?? [];
    const before = /([a-z][a-z0-9-]*)["']? $/.exec(plain.slice(0, start))?.[1] ?? '';
    const isName = (word: string): boolean => known.has(word) || namesIn(word).length > 0;
    const name = marker || (isName(after) && !NOT_A_NAME.test(after)) ? after : isName(before) ? before : undefined;
    const api =
      apiIn(/\S+ +(?:(?:worker|side|new|mirror\w*) )?$/.exec(plain.slice(Math.max(0, start - 40), start))?.[0] ?? '') ??
      apiIn(/^ (?:in|on|of|from|through) (?:the )?\S+/.exec(plain.slice(end))?.[0] ?? '');
    return { noun: { kind, api }, name, start, end };
  });
  // In "a worker machineset", the first noun only describes the second.
  const adjoins = (at: number): boolean =>
    !!found[at] && !!found[at + 1] && /^[ -]?$/.test(plain.slice(found[at].end, found[at + 1]?.start));
  // In "the deployment workers", the second is a name.
  const isNamedByNext = (at: number): boolean =>
    adjoins(at) && found[at]?.name === plain.slice(found[at + 1]?.start, found[at + 1]?.end);
  return found.filter((_, at) => (!adjoins(at) || isNamedByNext(at)) && !isNamedByNext(at - 1));
}

export function choiceIn(text: string): Choice {
  const names = namesIn(text).filter((name) => withoutSuffix(name) ?? /^ip-\d/.test(name));
  const suffixes = text.match(/(?<![\w.])(?<!\w-)(?=[a-z]*\d)[bcdfghjklmnpqrstvwxz2456789]{5}(?![\w.-])/g) ?? [];
  const amount = new RegExp(String.raw`(?<![\w.=-])(${NUMBER}|both)\b(?![.-]\w)`, 'i').exec(text)?.[1];
  const places = [
    ['newest', /\b(?:new|newer|newest|younger|youngest|latest|last|second|most recent\w*)\b/i],
    ['oldest', /\b(?:old|older|oldest|first|original)\b/i],
    ['failed', /\bfailed\b/i],
    ['all', /\b(?:all|every|each|both)\b|\bthe (?:machines|instances|nodes|vms)\b(?<!of the \w+)/i],
  ] as const;
  const place = places.find(([, words]) => words.test(text))?.[0];
  const counted = place === 'all' && amount !== undefined && !/\b(?:all|both)\b/i.test(text);
  return { names: [...names, ...suffixes], place: counted ? undefined : place, count: numberOf(amount ?? '1') ?? 1 };
}
