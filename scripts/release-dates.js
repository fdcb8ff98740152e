// Writes src/versions/dates.json from upstream's history. docs/releases.md says how to run it.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';

const [clones] = process.argv.slice(2);
if (!clones?.includes('{name}')) throw new Error('Give the path of the clones, such as ~/src/{owner}/{name}');

const source = async (name) => (await runnerImport(`./src/${name}.ts`, { configFile: false })).module;
const { COMMITS } = await source('controllers/all-switches');
const { branchOf: releaseBranch, COMPONENTS, rankOf } = await source('versions/releases');
const { repoOf, UPSTREAMS } = await source('versions/timeline');

/** A cherry-pick is found by its subject. These were given another one, or squashed. */
const OTHER_SUBJECTS = {
  '005a42b9a': 'improve nodes listing in ClusterAPI provider',
  a55d734c3f: 'UPSTREAM: 8583: refactor cloud provider options',
  '81abee080': 'feat(clusterapi): implement machine phase check',
  '27fad9888': 'mapi2capi: Create new machine template when changing MAPI providerSpec',
  '64fd75d91': 'Fix conversion of Machines without MachineSet',
};
const TAG_PREFIXES = { capi: 'v', autoscaler: 'cluster-autoscaler-' };

function git(repo, ...args) {
  const [owner, name] = repo.split('/');
  const path = clones.replace('{owner}', owner).replace('{name}', name);
  return execFileSync('git', ['-C', path, ...args], { encoding: 'utf8', maxBuffer: Infinity }).trim();
}

function minuteOf(seconds) {
  return new Date(seconds * 1000).toISOString().slice(0, 16);
}

function minorsOf(component) {
  const { releases } = COMPONENTS.find((one) => one.component === component);
  return releases.filter((one) => one !== 'main' && releaseBranch(one) === one);
}

function branchOf(repo, minor) {
  if (minor === 'main') return 'HEAD';
  return `${repo === UPSTREAMS.autoscaler ? 'cluster-autoscaler-' : ''}release-${minor}`;
}

/** Every commit of a repository and, for each branch, the commit on its first-parent line that brought each. */
function readHistory(repo, component) {
  const commits = new Map();
  for (const line of git(repo, 'log', '--branches', '--format=%H|%P|%ct|%s').split('\n')) {
    const [hash, parents, seconds, ...subject] = line.split('|');
    commits.set(hash, {
      parents: parents ? parents.split(' ') : [],
      at: minuteOf(seconds),
      subject: subject.join('|'),
    });
  }
  const branches = new Map();
  for (const minor of ['main', ...minorsOf(component)]) {
    const line = git(repo, 'rev-list', '--first-parent', '--reverse', branchOf(repo, minor)).split('\n');
    const broughtBy = new Map();
    for (const merge of line)
      for (const waiting = [merge]; waiting.length > 0;) {
        const hash = waiting.pop();
        if (broughtBy.has(hash)) continue;
        broughtBy.set(hash, merge);
        waiting.push(...commits.get(hash).parents);
      }
    branches.set(minor, { line, broughtBy });
  }
  const onMain = new Set(branches.get('main').line);
  const lastShared = (minor) => branches.get(minor).line.findLast((hash) => onMain.has(hash));
  const branched = Object.fromEntries(minorsOf(component).map((minor) => [minor, commits.get(lastShared(minor)).at]));
  return { commits, branches, branched };
}

const histories = new Map();

function historyOf(repo, component) {
  if (!histories.has(repo)) histories.set(repo, readHistory(repo, component));
  return histories.get(repo);
}

/** When the first of some commits reached main, and each branch that did not simply inherit it. Null if none did. */
function arrivalOf({ commits, branches, branched }, hashes) {
  const on = (minor) =>
    hashes.flatMap((hash) => commits.get(branches.get(minor).broughtBy.get(hash))?.at ?? []).sort()[0];
  const main = on('main');
  const own = Object.keys(branched).filter((minor) => on(minor) !== (main <= branched[minor] ? main : undefined));
  if (own.some((minor) => !on(minor))) throw new Error(`${hashes[0]} is older than a branch that lacks it`);
  return main || own.length > 0 ? { main, ...Object.fromEntries(own.map((minor) => [minor, on(minor)])) } : null;
}

function arrivalsOf(change) {
  const [hash, subject] = git(change.repo, 'log', '-1', '--format=%H%n%s', change.commit).split('\n');
  const subjects = [subject.replace(/^UPSTREAM: \S+ /, ''), OTHER_SUBJECTS[change.commit] ?? []].flat();
  const components = ['openshift', ...Object.keys(UPSTREAMS).filter((component) => change[component])];
  return components.map((component) => {
    const history = historyOf(repoOf(change, component), component);
    const copies = [...history.commits].filter(
      ([, one]) => one.parents.length === 1 && subjects.some((text) => one.subject.includes(text)),
    );
    return [component, arrivalOf(history, [hash, ...copies.map(([copy]) => copy)])];
  });
}

/** When OpenShift's fork took each minor release: the last commit that the release shares with upstream's main. */
function rebasesOf(component) {
  const repo = UPSTREAMS[component];
  const fork = historyOf(repoOf({ repo }, 'openshift'), 'openshift');
  const tags = git(repo, 'tag').split('\n');
  return minorsOf(component).flatMap((minor) => {
    const first = [0, 1]
      .map((patch) => `${TAG_PREFIXES[component]}${minor}.${patch}`)
      .find((tag) => tags.includes(tag));
    const arrival = first && arrivalOf(fork, [git(repo, 'merge-base', first, 'HEAD')]);
    return arrival ? [[minor, arrival]] : [];
  });
}

function taggedReleases(component) {
  const repo = UPSTREAMS[component];
  const prefix = TAG_PREFIXES[component];
  return git(repo, 'tag', '--list', ...minorsOf(component).map((minor) => `${prefix}${minor}.*`))
    .split('\n')
    .map((tag) => [tag.slice(prefix.length), minuteOf(git(repo, 'log', '-1', '--format=%ct', tag))]);
}

/** When each OpenShift release first entered an update channel, which is soon after its build and before its erratum. */
function offeredReleases() {
  const log = ['log', '--first-parent', '--reverse', '-p', '-U0', '--format=at %ct'];
  const offered = new Map();
  let seconds;
  for (const line of git('openshift/cincinnati-graph-data', ...log, '--', '*channels/*').split('\n')) {
    seconds = /^at (\d+)$/.exec(line)?.[1] ?? seconds;
    const tag = /^\+- (\d\.\d+\.\d+(?:-[ef]c\.\d+|-rc\.\d+)?)(?:\s|$)/.exec(line)?.[1];
    if (tag && rankOf(tag) >= rankOf(minorsOf('openshift')[0]) && !offered.has(tag))
      offered.set(tag, minuteOf(seconds));
  }
  return [...offered];
}

function inOrder(entries) {
  return Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true })));
}

function forUpstreams(entriesOf) {
  return Object.fromEntries(Object.keys(UPSTREAMS).map((component) => [component, inOrder(entriesOf(component))]));
}

const commits = COMMITS.map((change) => [`${change.repo}@${change.commit}`, Object.fromEntries(arrivalsOf(change))]);
const dates = {
  readOn: minuteOf(git('openshift/cincinnati-graph-data', 'log', '-1', '--format=%ct')),
  commits: inOrder(commits),
  rebases: forUpstreams(rebasesOf),
  branched: inOrder([...histories].map(([repo, { branched }]) => [repo, branched])),
  releases: { openshift: inOrder(offeredReleases()), ...forUpstreams(taggedReleases) },
};
writeFileSync('src/versions/dates.json', `${JSON.stringify(dates, null, 2)}\n`);
