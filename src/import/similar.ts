import { count } from '../engine/order';
import { bundledNames, bundledScenario, catalogueNames } from '../scenario/bundled';
import type { Scenario } from '../scenario/format';
import type { Cluster } from './settings';

/** A bundled scenario that is like a ticket. */
export interface Similar {
  name: string;
  title: string;
  why: string;
}

/** What tickets and scenarios are about, each with the ways in which people say it. */
const TOPICS: [topic: string, words: RegExp][] = [
  [
    'the delete annotation',
    /delete-machine|delet\w+ (?:annotation|mark)|(?:annotated|marked) (?:\w+ )?(?:machine|one|node)|annotat\w+ (?:the |a |one |it\b)|marked for deletion/,
  ],
  ['a delete policy', /delet\w+ ?policy|\boldest\b|\bnewest\b/],
  [
    'machines over a year old',
    /\b(?:3[7-9]\d|[4-9]\d\d) ?d(?:ays)?\b|\b\dy\d*d?\b|(?:a|\d|two) years? old|long[ -]lived|old cluster/,
  ],
  ['scaling down', /scal\w+ ?-?(?:\w+ ){0,2}down|shr[iau]nk|scale-?in\b/],
  [
    'Failed machines',
    /\bfailed (?:\w+ )?machines?|machines? (?:\w+ ){0,3}fail|\bfailed +\d+[smh]|invalid instance ?type/,
  ],
  ['the autoscaler', /auto-?scal/],
  ['maxNodeProvisionTime', /max-?node-?provision|unregistered/],
  [
    "a group's minimum",
    /\bminimum of 1|min(?:imum|replicas)?\W{1,3}[1-9]\b|min size reached|\bmin +max +age\s+\S+ +\S+ +\S+ +[1-9]/,
  ],
  [
    'scaling from zero',
    /from[ -](?:zero|0)\b|\bmin(?:imum)?(?: is)?\W{1,3}0\b|empty (?:\w+ )?(?:node ?)?(?:pool|group)|first node|stay\w* at (?:0|zero)|capacity annotation/,
  ],
  ['pods that wait', /\bpending\b|unschedulable|pods? (?:\w+ )?wait|waiting pods|fit nowhere/],
  [
    'another instance type',
    /instance ?type (?:\w+ ){0,2}chang|(?:chang|set|new|larger|bigger|another)\w* \S*(?: \S+)? ?instance ?type|\bresiz/,
  ],
  ['an InPlace pool', /\bin-?place\b/],
  [
    'a rollout',
    /roll(?:ing|s|ed)?[ -]?(?:out|update)|\bupgrad|type change|chang\w+ (?:\w+ ){1,2}(?:instance type|template)/,
  ],
  [
    'completion that is reported too early',
    /(?:complete|finished|done)\w* (?:\w+ ){0,2}(?:while|too early|too soon|before|although)|prematur|machinedeploymentcomplete|updatingplatformmachinetemplate/,
  ],
  [
    'an update that never ends',
    /updating(?:version|config)|(?:says|stays|stuck|remains) (?:\w+ )?updating|never (?:\w+ )?(?:reported|complete)/,
  ],
  ['maxSurge and maxUnavailable', /max ?(?:surge|unavailable)|\bsurge\b/],
  ['a surge in percent', /surge\W{1,4}(?:of )?\d+%/],
  ['errors during a rollout', /invalid request to scale down|logs errors|one (?:\w+ ){0,2}at a time|only one old/],
  ['a health check', /health ?-?check|\bmhc\b|remediat/],
  ['maxUnhealthy', /max ?unhealthy|short-?circuit|remediation ?(?:is )?(?:restricted|not allowed)/],
  [
    'machines that are slow to join',
    /startup ?timeout|slow(?:ly)? (?:to )?(?:boot|join|start)|slow machines|before (?:\w+ ){1,4}join|minutes to (?:boot|join)/,
  ],
  [
    'machines that are replaced again and again',
    /round and round|over and over|again and again|in a loop|keeps? (?:on )?(?:getting|being) (?:deleted|re\w+)|deleted (?:in turn|for ever)|recycl/,
  ],
  ['Nodes that are not ready', /not ?ready|unready|unhealthy/],
  [
    'more machines deleted than asked',
    /(?:two|2|both|extra|second|more|too many) (?:\w+ )?machines? (?:\w+ ){0,2}(?:delet|remov)|deletes two/,
  ],
  ['authority between the two APIs', /authorit(?:y|ative)/],
  ['a migration', /migrat/],
  [
    'a migration that does not end',
    /(?:stuck|stays?|remains?|hangs?) (?:\w+ ){0,2}\W{0,2}migrating|synchronized ?generation|deadlock/,
  ],
  ['a set that stays paused', /\bpaused?\b|unpause/],
  ['mirrors', /\bmirror|\btwin\b|(?:capi|mapi) (?:copy|side|counterpart)/],
  ['deleting a set', /(?:delet|remov)\w* (?:\w+ ){0,3}(?:machine ?)?set\b(?!-)|deleted set/],
  ['a machine that comes back', /comes? back|re-?creat|left behind|launch\w* another|makes a new one|brand new/],
  ['a drain', /\bdrain|\bevict/],
  ['a disruption budget', /disruption ?budget|\bpdb\b/],
  [
    'an instance type that is sold out',
    /sold[ -]out|insufficient\w*capacity|out of (?:capacity|stock)|no capacity|\bquota\b|no provider ?id/,
  ],
  ['a fallback group', /expander|fall ?back|second-choice/],
  [
    'one group that holds up the others',
    /fix node group size|attempt to delete existing nodes|other (?:node )?groups?|stops? all|all scaling/,
  ],
  [
    'the control plane',
    /control[ -]?plane ?machine ?set|kubeadm ?control ?plane|\b(?:cpms|kcp)\b|\bmasters?\b(?!-| +\d|,)/,
  ],
  ['etcd', /\betcd|\bquorum/],
  ['NodePools', /node ?pool|hypershift/],
  ['a MachineDeployment', /machine ?deployment/],
  ['Azure', /\bazure\b/],
];

const PATTERNS = TOPICS.map(([topic, words]) => [topic, new RegExp(words, 'g')] as const);

/** How much a text is about each topic that it has. */
type Topics = Map<string, number>;

/** Every table of NodePools has these headings, whatever it is shown for. */
const ALWAYS_PRINTED = /\b(?:AUTOSCALING|UPDATINGVERSION|UPDATINGCONFIG)\b/g;

/** The catalogue is eight times the size of the gallery, so each has places of its own. */
const MOST = { gallery: 3, catalogue: 2 };
const LEAST_LIKENESS = 0.2;
/** A lesson is suggested only where no bug is as near. */
const LESSON_WEIGHT = 0.8;
/** The gallery has the bugs that are met most often. */
const CATALOGUE_WEIGHT = 0.6;
const OTHER_CLUSTER_WEIGHT = 0.7;

/** How often each topic comes up, flattened, so that a long table counts little more than a sentence. */
function topicsIn(text: string): Topics {
  const lower = text.slice(0, 200_000).replace(ALWAYS_PRINTED, '').toLowerCase();
  const counts = PATTERNS.map(([topic, words]) => [topic, lower.match(words)?.length ?? 0] as const);
  return new Map(
    counts.filter(([, times]) => times > 0).map(([topic, times]) => [topic, Math.sqrt(Math.sqrt(Math.min(times, 9)))]),
  );
}

/** The title and the summary say what a scenario is about, and count more. */
function textOf({ title, summary, about, steps = [] }: Scenario): string {
  return [...Array<string>(3).fill(`${title}. ${summary}`), about, ...steps.map(({ say }) => say)]
    .join('\n')
    .replace(/\s+/g, ' ');
}

function joined(topics: readonly string[]): string {
  return topics.length > 1 ? `${topics.slice(0, -1).join(', ')} and ${topics.at(-1)}` : (topics[0] ?? '');
}

type Ranked = Similar & { likeness: number };

function byLikeness(a: Ranked, b: Ranked): number {
  return b.likeness - a.likeness;
}

/** The gallery or the catalogue. */
interface Shelf {
  entries: { name: string; scenario: Scenario; weights: Topics }[];
  /** A topic that is rare on this shelf counts more. */
  weighed(topics: Topics): Topics;
}

function shelfOf(names: readonly string[]): Shelf {
  const library = names
    .flatMap((name) => {
      const scenario = bundledScenario(name);
      return scenario ? [{ name, scenario }] : [];
    })
    .filter(({ scenario }) => scenario.category !== 'fleet')
    .map((one) => ({ ...one, topics: topicsIn(textOf(one.scenario)) }));
  const rarities = new Map(
    TOPICS.map(([topic]) => [
      topic,
      Math.log2(1 + library.length / (1 + count(library, ({ topics }) => topics.has(topic)))),
    ]),
  );
  const weighed = (topics: Topics): Topics => {
    const weights = [...topics].map(([topic, amount]) => [topic, amount * (rarities.get(topic) ?? 0)] as const);
    const length = Math.hypot(...weights.map(([, weight]) => weight));
    return new Map(weights.map(([topic, weight]) => [topic, weight / length]));
  };
  return { entries: library.map(({ topics, ...one }) => ({ ...one, weights: weighed(topics) })), weighed };
}

interface Sought {
  text: string;
  topics: Topics;
  cluster: Cluster;
}

let shelves: Record<keyof typeof MOST, Shelf> | undefined;

/** By the topics that they share with a ticket. */
function ranked({ entries, weighed }: Shelf, share: number, { text, topics, cluster }: Sought): Ranked[] {
  const own = weighed(topics);
  return entries
    .map(({ name, scenario, weights }) => {
      const shared = [...weights]
        .map(([topic, weight]) => ({ topic, weight: weight * (own.get(topic) ?? 0) }))
        .filter(({ weight }) => weight > 0);
      const cited = scenario.tickets?.find((id) => text.includes(id));
      const sameCluster = [cluster, 'empty'].includes(scenario.cluster ?? 'openshift');
      const likeness =
        shared.reduce((total, { weight }) => total + weight, 0) *
        (scenario.category === 'bug' ? 1 : LESSON_WEIGHT) *
        share *
        (sameCluster ? 1 : OTHER_CLUSTER_WEIGHT);
      const topTopics = shared
        .sort((a, b) => b.weight - a.weight)
        .slice(0, 3)
        .map(({ topic }) => topic);
      const why = cited ? `It reproduces ${cited}, which the ticket names.` : `Both are about ${joined(topTopics)}.`;
      return { name, title: scenario.title ?? name, why, likeness: likeness + (cited ? 1 : 0) };
    })
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort(byLikeness);
}

/** The closest bundled scenarios, the best first. */
export function similarTo(text: string, cluster: Cluster): Similar[] {
  shelves ??= { gallery: shelfOf(bundledNames()), catalogue: shelfOf(catalogueNames()) };
  const sought = { text, topics: topicsIn(text), cluster };
  return [
    ...ranked(shelves.gallery, 1, sought).slice(0, MOST.gallery),
    ...ranked(shelves.catalogue, CATALOGUE_WEIGHT, sought).slice(0, MOST.catalogue),
  ]
    .sort(byLikeness)
    .map(({ likeness, ...similar }) => similar);
}
