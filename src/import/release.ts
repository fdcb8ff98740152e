import { COMPONENTS, refusalOf, type Versions } from '../versions/releases';
import { parseVersion } from '../versions/version';
import type { ImportReport } from './report';
import type { Piece } from './text/extract';

// A ticket names many versions. Only the affected one is a setting.

interface Candidate {
  component: keyof Versions;
  version: string;
  /** The lowest is believed. */
  rank: number;
  clue: string;
}

const NUMBER =
  /(?<![\w.]|\w-)v?(\d\.\d{1,2})(?:\.(?:[zx]\b|(\d{1,3})(-(?:0\.[a-z][\w.-]*\d|(?:ec|fc|rc|alpha|beta)\.\d+))?))?(?!\.?\d|\w|%)|(?<=\b(?:ocp|okd|openshift|release|capi|autoscaler)-?)v?(\d\.\d{1,2})(?:\.(\d{1,3}))?(?!\.?\d)/gi;
const NOT_A_VERSION = /^\s?(?:[KMGT]i?B?\b|s\b|sec|ms\b|min|hours?|cpus?|cores?|days?|-\d{2,}\.|\.el\d)/i;

const OWNERS: [RegExp, keyof Versions | undefined][] = [
  [/\b(?:capi|cluster[ -_]?api|clusterctl)(?![ -_](?:provider|operator|autoscaler))(?:[ -]controller)?/gi, 'capi'],
  [/autoscaler|\bCAS?\b/gi, 'autoscaler'],
  [/\b(?:openshift|ocp|okd|rosa|aro|hypershift|server version|ocp-release)/gi, 'openshift'],
  [
    /\b(?:kube\w*|k8s|cap[a-hj-z]\b|provider\S*|chart|helm|go(?:lang)?|client|kustomize|eks|aks|gke|rke2?|k3s|kind|kernel|rhel|rhcos|ubuntu|cri-o|containerd|mce|acm|cert-manager|etcd|rancher)/gi,
    undefined,
  ],
];

const BEFORE_OTHER =
  /\b(?:fix(?:ed|es)?|target\w*|backport\w*|plan(?:s|ned|ning)?|will|intend\w*|going to|next|works?|worked|working|green|fine|pass(?:es|ed)|ok|good|never (?:saw|seen|happened)|not (?:yet )?(?:seen|tried|tested|affected|reproduc\w+|happen\w*|an issue|in|on|with)|(?:ca|could|did|does|have|was)n[o']?t \w+|cannot \w+|unaffected|no (?:issue|problem)s?|(?:first |originally |initially )installed|was installed|upgrad\w+ from|from|previous\w*|older|unlike|since before|before|until|regression (?:from|against))\b/i;
const AFTER_OTHER =
  /^\S*\s*[(:,-]?\s*(?:(?:it|this|that|all|everything)\s+)?(?:(?:is|was|are|were|still)\s+)*(?:works?|worked|fine|ok|green|good|unaffected|pass(?:es|ed)|not (?:affected|tried|tested)(?! (?:on|with|in) )|untested|planned|(?:does|did) ?n[o']?t (?:have|show|do)|has the fix|gives|->|→|to v?\d)/i;

function ownerIn(text: string): { component: keyof Versions | undefined } | undefined {
  const ends = OWNERS.map(([pattern, component]) => {
    const last = [...text.matchAll(pattern)].at(-1);
    return { component, end: last ? last.index + last[0].length : -1 };
  });
  const nearest = ends.reduce((best, one) => (one.end >= best.end ? one : best));
  return nearest.end < 0 ? undefined : nearest;
}

function rankOf({ type, section, text }: Piece, clause: string): number {
  if (section === 'version') return 0;
  if (type === 'command') return /clusterversion|\bversion\b/.test(text) ? 2 : /release-image/.test(text) ? 3 : 6;
  if (/affect\w*|^\W*(?:product )?version\W*$|\bversion\s*[:|]\W*$|found in/i.test(clause)) return 1;
  if (/^v?\d\.\d+[\w.-]*(?:, .*)?$/.test(text)) return 1.5;
  return type === 'manifests' ? 3 : section === 'header' && !/\b(?:ocp|openshift|okd)\b/i.test(clause) ? 5 : 4;
}

function candidatesIn(piece: Piece, heading: string, aboutAutoscaler: boolean): Candidate[] {
  const whole = piece.type === 'command' ? `${piece.text}\n${piece.output}` : piece.text;
  const text =
    piece.type === 'manifests'
      ? (whole
          .match(/^.*(?:release:\S|autoscaler:v).*$/gm)
          ?.slice(0, 20)
          .join('\n') ?? '')
      : whole.slice(0, 20_000);
  return [...text.matchAll(NUMBER)].flatMap((found): Candidate[] => {
    const minor = found[1] ?? found[4] ?? '';
    const patch = found[2] ?? found[5];
    const after =
      text.slice(found.index + found[0].length, found.index + found[0].length + 60).split(/\n|[.;] /)[0] ?? '';
    const before =
      text
        .slice(Math.max(0, found.index - 120), found.index)
        .split(/\n|[.;!?] |\b(?:but|while|whereas|now|however)\b|\d\.\d+\S*(?:,| and\b(?= \w+ \w)| to\b| ?(?:->|→))|\)/)
        .at(-1) ?? '';
    const label = before.trim().length < 3 && piece.lead.length < 50 ? piece.lead : '';
    // The autoscaler's template asks for the version of "the component".
    const implied =
      aboutAutoscaler &&
      /component/i.test(`${before} ${piece.section === 'version' ? heading : label}`) &&
      Number(minor.slice(2)) > 20
        ? { component: 'autoscaler' as const }
        : undefined;
    const owner =
      ownerIn(before) ?? implied ?? ownerIn(label) ?? (piece.section === 'version' ? ownerIn(heading) : undefined);
    const isOpenShift =
      /^4\.\d{1,2}$|^5\.[01]$/.test(minor) && !/client|kernel|chart|helm|rhel|kustomize/i.test(before.slice(-24));
    const component = isOpenShift
      ? 'openshift'
      : owner?.component === 'openshift' || (!minor.startsWith('1.') && owner?.component !== 'capi')
        ? undefined
        : owner?.component;
    if (
      !component ||
      NOT_A_VERSION.test(after) ||
      BEFORE_OTHER.test(
        `${/:$|version/i.test(label) ? label : ''} ${before}`.replace(/(?:scal\w+|image) from/gi, ''),
      ) ||
      AFTER_OTHER.test(after)
    )
      return [];
    if (
      isOpenShift &&
      /^4\.\d$/.test(minor) &&
      owner?.component !== 'openshift' &&
      piece.section !== 'version' &&
      text.trim() !== minor
    )
      return [];
    const full = patch === undefined ? minor : `${minor}.${patch}`;
    const day = isOpenShift ? /^ nightly (?:build )?(?:of |from )?(\d{4}-\d\d-\d\d)\b/.exec(after)?.[1] : undefined;
    const version =
      [day ? `${minor}.0-0.nightly-${day}-000000` : full + (found[3] ?? ''), full].find(parseVersion) ?? minor;
    return [
      { component, version, rank: rankOf(piece, before), clue: `${piece.source} names it on line ${piece.line}` },
    ];
  });
}

function impliedByKubelet(text: string): Candidate[] {
  const [, version, minor] = /(?:kubeletVersion"?: ?"?|\bReady\b.{1,80}\s)(v1\.(\d+))\./.exec(text) ?? [];
  return version
    ? [
        {
          component: 'openshift',
          version: `4.${Number(minor) - 13}`,
          rank: 9,
          clue: `its Nodes run Kubernetes ${version}`,
        },
      ]
    : [];
}

export interface StatedVersions {
  versions: Versions;
  /** Why the model cannot take one that is stated. */
  refusals: string[];
}

/** Every version that the ticket states as affected, the likeliest first. */
export function versionsNamed(pieces: readonly Piece[]): Candidate[] {
  let heading = '';
  const aboutAutoscaler = pieces.slice(0, 30).some(({ text }) => /cluster[ -]autoscaler/i.test(text.slice(0, 500)));
  return pieces
    .flatMap((piece) => {
      if (piece.type === 'heading') heading = piece.text;
      const isClue =
        piece.type !== 'log' &&
        !(piece.type === 'command' && piece.text.startsWith('helm ')) &&
        piece.section !== 'expected' &&
        piece.section !== 'workaround';
      return isClue ? candidatesIn(piece, heading, aboutAutoscaler) : [];
    })
    .sort((a, b) => a.rank - b.rank);
}

export function chooseVersions(named: readonly Candidate[], kubelets: string, report: ImportReport): StatedVersions {
  const candidates = [...named, ...impliedByKubelet(kubelets)];
  const stated: StatedVersions = { versions: {}, refusals: [] };
  for (const { component, title } of COMPONENTS) {
    const [first, ...others] = candidates.filter((one) => one.component === component);
    if (!first) continue;
    // A header says 4.18, and the transcript which build of it.
    const exact = others.find(({ version, rank }) => rank <= 2 && version.startsWith(`${first.version}.`));
    const { version, clue } = exact ?? first;
    const refusal = refusalOf(component, version);
    if (refusal) stated.refusals.push(`${refusal.split(';')[0]}.`);
    else {
      stated.versions[component] = version;
      report.assumed.push(`${title} is ${version}, because ${clue}.`);
    }
  }
  if (Object.keys(stated.versions).length > 0) return stated;
  if (stated.refusals.length === 0) report.assumed.push('The release is main, since nothing names one.');
  return { ...stated, versions: { openshift: 'main' } };
}
