// Writes src/versions/dates.json from upstream's history. docs/ledger.md says how to run it.
import { writeFileSync } from 'node:fs';
import { arrivalOf, git, histories, historyOf, minorsOf, minuteOf, source } from './upstream.js';

const { COMMITS } = await source('controllers/all-switches');
const { rankOf } = await source('versions/releases');
const { repoOf, UPSTREAMS } = await source('versions/timeline');

/** A cherry-pick is found by its subject. These were given another one, or squashed. */
const OTHER_SUBJECTS = {
  '5d1ada4a8': 'ensure ordering in member health checks',
  c34a1f6cef: 'Validate NP CPU arch is supported by HC payload',
  '3e8737e84a': 'delete terminated MCD pods to retry in-place upgrades',
  '8b03698447': 'reflect NodePool replica count 0 in status',
  '005a42b9a': 'improve nodes listing in ClusterAPI provider',
  a55d734c3f: 'UPSTREAM: 8583: refactor cloud provider options',
  '54d3a4c714': 'Allow overriding the kubernetes.io/arch label set by the scale from zero method',
  f4c2fdebeb: 'Process apiGroup in capi provider',
  '81abee080': 'feat(clusterapi): implement machine phase check',
  '27fad9888': 'mapi2capi: Create new machine template when changing MAPI providerSpec',
  '0908bfc666': "MachineSet should allow scale down operations to proceed when templates don't exist",
  b7e557bdd9: "MachineHealthCheck should take Machine's InfraReady condition for startup time",
  '9517bba96c': 'Machine Controller should try to retrieve node on delete',
  '9c05c5d266': 'Add MachineDrainRule "WaitCompleted"',
  '4a0900c5e7': 'When infrastructureRef is nil, set InfrastructureReadyCondition to true',
  '518fce7f3f': 'KCP: remove etcd member in pre-terminate hook',
  c88e464bcc: 'Delete out of date machines with unhealthy control plane component conditions',
  '2d86cc0cff': 'Improve KCP remediation of multiple failures',
  '963fbffa37': 'Improve KCP scale up when using failure domains',
  '3db18fb824': 'kcp: consider all machines for setting .status.version',
  d48b35b55d: 'Skip checking `clusterConfiguration.dns` fields',
  afff7e23c6: 'Avoid KCP rollouts if only timeouts are changed',
  '64fd75d91': 'Fix conversion of Machines without MachineSet',
  '8014a3b73': 'Add the hyperdisk-balanced disk type',
  '1e4507819a': 'Merge pull request #5890 from',
  '53bb0d6cfa': 'add ACR pull identity to worker cloud.conf and VMSS',
  d97773501: 'fix for OCPBUGS-55135',
};
const TAG_PREFIXES = { capi: 'v', autoscaler: 'cluster-autoscaler-' };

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
