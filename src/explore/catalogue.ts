import { SWITCHES } from '../controllers/all-switches';
import { bundledScenario, scenarioNames } from '../scenario/bundled';
import { ENTRIES, hasEntry, type Entry } from '../versions/ledger';
import { Profile } from '../versions/profile';
import { COMPONENTS, OPENSHIFT_RELEASES } from '../versions/releases';
import { commitUrl } from '../versions/switch';

/** A bug that the playground knows of: one that it can run, or a fix that it does not model. */
export interface KnownBug {
  /** Absent if nothing here shows it. */
  scenario?: string;
  title: string;
  summary: string;
  ids: string[];
  /** Such as `Cluster API 1.7.5, 1.8; OpenShift 4.18`. */
  fixedIn: string;
  url?: string;
  /** The OpenShift releases that lack its fix. */
  lackedBy: string[];
  /** All else that a search looks through: messages, components and commits. */
  words: string;
}

/** A behaviour that one OpenShift release has and another does not. */
export interface Difference {
  /** Its switch; absent if it is not modelled. */
  name?: string;
  before?: string;
  after: string;
  scenario?: string;
  url?: string;
}

const PROFILES = OPENSHIFT_RELEASES.map((openshift) => new Profile({ openshift }));

function fixOf(entry: Entry | undefined): Pick<KnownBug, 'fixedIn' | 'url' | 'lackedBy'> {
  if (!entry) return { fixedIn: '', lackedBy: [] };
  return {
    fixedIn: COMPONENTS.flatMap(({ component, title }) => {
      const first = entry.first[component];
      return first ? `${title} ${first.join(', ')}` : [];
    }).join('; '),
    url: commitUrl(entry),
    lackedBy: PROFILES.filter((profile) => !hasEntry(profile, entry)).map(({ versions }) => versions.openshift),
  };
}

function runnable(name: string): KnownBug[] {
  const {
    category,
    title = name,
    summary = '',
    about,
    tickets = [],
    components = [],
    steps = [],
  } = bundledScenario(name) ?? {};
  if (category !== 'bug') return [];
  const fixes = ENTRIES.filter(({ scenario }) => scenario === name);
  const said = steps.flatMap(({ name: step, matches, equals }) => [step, matches, equals]);
  const words = [
    name,
    about,
    ...components,
    ...said,
    ...fixes.flatMap((fix) => [fix.repo, fix.commit, fix.title, fix.switch, ...fix.ids]),
  ];
  return [{ scenario: name, title, summary, ids: tickets, ...fixOf(fixes.at(-1)), words: words.join(' ') }];
}

export function knownBugs(): KnownBug[] {
  const unmodelled = ENTRIES.filter(({ state }) => state === 'not-modelled').map((entry): KnownBug => {
    const { title, why = '', ids, repo, commit, stages = [] } = entry;
    return { title, summary: why, ids, ...fixOf(entry), words: [repo, commit, ...stages].join(' ') };
  });
  return [...scenarioNames().flatMap(runnable), ...unmodelled];
}

export function differences(from: string, to: string): Difference[] {
  const [older, newer] = [new Profile({ openshift: from }), new Profile({ openshift: to })];
  const modelled = SWITCHES.flatMap((which): Difference[] => {
    const [before, after] = [older, newer].map((profile) =>
      which.values.find(({ value }) => value === profile.peek(which)),
    );
    if (!before || !after || before === after) return [];
    // A value's sentence builds on those before it.
    const steps = which.values.slice(which.values.indexOf(before) + 1, which.values.indexOf(after));
    const change =
      which.changes.findLast((one) => one.to === after.value) ?? which.changes.find((one) => one.to === before.value);
    const { scenario } = ENTRIES.find((entry) => entry.switch === which.name && entry.scenario) ?? {};
    return [
      {
        name: which.name,
        before: before.means,
        after: [...steps, after].map(({ means }) => means).join(' Then: '),
        scenario,
        url: change && commitUrl(change),
      },
    ];
  });
  const others = ENTRIES.filter(
    (entry) => entry.state === 'not-modelled' && hasEntry(older, entry) !== hasEntry(newer, entry),
  );
  return [...modelled, ...others.map((entry) => ({ after: entry.title, url: commitUrl(entry) }))];
}
