import { buildOf, LAST, tagsOf, type Build } from './build';
import { DATES, type Arrival, type Minute } from './dates';
import { branchOf, COMPONENTS, rankOf, type Versions } from './releases';
import { firstVersions, type Commit } from './switch';

export const UPSTREAMS = { capi: 'kubernetes-sigs/cluster-api', autoscaler: 'kubernetes/autoscaler' };

const FORKS: Partial<Record<string, string>> = {
  [UPSTREAMS.capi]: 'openshift/cluster-api',
  [UPSTREAMS.autoscaler]: 'openshift/kubernetes-autoscaler',
};

/** Whether a build has a commit and, if that is not sure, a sentence on why. */
export interface Inclusion {
  has: boolean;
  doubt?: string;
}

/** The repository from which a component's releases take a commit. */
export function repoOf({ repo }: Pick<Commit, 'repo'>, component: keyof Versions): string {
  return component === 'openshift' ? (FORKS[repo] ?? repo) : UPSTREAMS[component];
}

/** When a branch got a commit. Until it was cut, a branch was `main`. */
function reached(arrival: NonNullable<Arrival>, repo: string, branch: string): Minute | undefined {
  const branched = DATES.branched[repo]?.[branch] ?? LAST;
  return arrival[branch] ?? (arrival.main && arrival.main <= branched ? arrival.main : undefined);
}

function arrivalOf({ repo, commit }: Commit, component: keyof Versions): Arrival {
  return DATES.commits[`${repo}@${commit}`]?.[component] ?? null;
}

/** Undefined for a commit that has no dates. */
export function inclusionOf(commit: Commit, component: keyof Versions, build: Build): Inclusion | undefined {
  const arrival = arrivalOf(commit, component);
  if (!arrival) return undefined;
  const at = reached(arrival, repoOf(commit, component), build.branch);
  if (!at) return { has: false };
  const close = build.unsure && build.unsure[0] < at && at <= build.unsure[1];
  const doubt = `${commit.commit} was merged on ${at.slice(0, 10)}, too close to the build of ${build.name} to tell whether that has it`;
  return { has: at <= build.at, ...(close && { doubt }) };
}

/** The minor release of an upstream that OpenShift's fork had in a build, given the one that its branch ended on. */
export function forkedVersion(component: 'capi' | 'autoscaler', build: Build, last: string): string {
  const fork = repoOf({ repo: UPSTREAMS[component] }, 'openshift');
  const pending = Object.entries(DATES.rebases[component]).find(
    ([minor, arrival]) =>
      rankOf(minor) <= rankOf(last) && arrival && (reached(arrival, fork, build.branch) ?? LAST) > build.at,
  );
  return pending ? pending[0].replace(/\d+$/, (minor) => String(Number(minor) - 1)) : last;
}

/**
 * The first release of each branch that has a commit, oldest first: a patch release such as `4.14.45` for a backport,
 * and last the minor release from which all have it, or `main`.
 */
export function firstReleases(arrival: NonNullable<Arrival>, repo: string, component: keyof Versions): string[] {
  const found: string[] = [];
  for (const minor of COMPONENTS.find((one) => one.component === component)?.releases ?? []) {
    const at = reached(arrival, repo, branchOf(minor));
    if (!at) continue;
    const first = tagsOf(component, minor).find((tag) => !tag.includes('-') && at <= buildOf(component, tag).at);
    const isBackport = !!arrival[branchOf(minor)] && minor !== 'main';
    found.push(isBackport && first && !first.endsWith('.0') ? first : minor);
    if (!isBackport) return found;
  }
  return arrival.main ? [...found, 'main'] : found;
}

/** The patch releases that brought a commit to branches whose first release lacked it, such as `4.14.45`. */
function firstPatches(commit: Commit, component: keyof Versions): string[] {
  const branches = Object.keys(arrivalOf(commit, component) ?? {});
  return branches.flatMap((branch) => {
    const first = tagsOf(component, branch).find((tag) => inclusionOf(commit, component, buildOf(component, tag))?.has);
    return first && /\.[1-9]\d*$/.test(first) && !first.includes('-') ? [first] : [];
  });
}

/** Such as `OpenShift 4.19, backported in 4.19.21, 4.20.8`. */
export function sinceText(commit: Commit): string {
  const patches = COMPONENTS.flatMap(({ component }) => firstPatches(commit, component));
  return firstVersions(commit) + (patches.length > 0 ? `, backported in ${patches.join(', ')}` : '');
}
