import { parseVersion } from './version';

export const OPENSHIFT_RELEASES = [
  '4.14',
  '4.15',
  '4.16',
  '4.17',
  '4.18',
  '4.19',
  '4.20',
  '4.21',
  '4.22',
  '4.23',
  '5.0',
  '5.1',
  'main',
] as const;
export const CAPI_RELEASES = [
  '1.4',
  '1.5',
  '1.6',
  '1.7',
  '1.8',
  '1.9',
  '1.10',
  '1.11',
  '1.12',
  '1.13',
  '1.14',
] as const;
export const AUTOSCALER_RELEASES = [
  '1.26',
  '1.27',
  '1.28',
  '1.29',
  '1.30',
  '1.31',
  '1.32',
  '1.33',
  '1.34',
  '1.35',
  '1.36',
  '1.37',
  'main',
] as const;

/** Each field of `Versions`, with its name for a reader. */
export const COMPONENTS = [
  { component: 'openshift', title: 'OpenShift', releases: OPENSHIFT_RELEASES },
  { component: 'capi', title: 'Cluster API', releases: CAPI_RELEASES },
  { component: 'autoscaler', title: 'Autoscaler', releases: AUTOSCALER_RELEASES },
] as const;

/** As a scenario gives them. `capi` and `autoscaler` override what `openshift` implies. */
export interface Versions {
  openshift?: string;
  capi?: string;
  autoscaler?: string;
}

/** The OpenShift release that `main` is on its way to. */
const COMING_RELEASE = '5.1';

/** Until then, `main` was still on its way to 4.13. */
const FIRST_BUILD_DAY = '2023-03-01';

const EXAMPLES: Required<Versions> = {
  openshift: '4.18, 4.14.10 or 4.15.0-0.nightly-2023-11-16-173006',
  capi: '1.10 or 1.10.3',
  autoscaler: '1.32 or 1.32.1',
};

/** `4.15` for any build of it. What is no version is left as it is. */
export function minorOf(version: string): string {
  return parseVersion(version)?.minor ?? version;
}

/** The branch that a version is built from. OpenShift 4.23 and 5.0 are one release under two names. */
export function branchOf(version: string): string {
  const minor = minorOf(version);
  return minor === '4.23' ? '5.0' : minor;
}

/** Orders the releases of one component: 0.4 before 1.10 before `main`. */
export function rankOf(version: string): number {
  const release = branchOf(version);
  if (release === 'main') return Infinity;
  const [major = 0, minor = 0] = release.split('.').map(Number);
  return major * 1000 + minor;
}

/** Why the model cannot take a version. Undefined if it can. */
export function refusalOf(component: keyof Versions, version: string): string | undefined {
  const { title, releases } = COMPONENTS.find((one) => one.component === component) ?? COMPONENTS[0];
  const parsed = parseVersion(version);
  const foreign = component !== 'openshift' && (parsed?.builtAt || /^[45]\./.test(minorOf(version)));
  if (!parsed || foreign) return `"${version}" is no ${title} version; expected one such as ${EXAMPLES[component]}`;
  if (rankOf(version) >= rankOf(releases[0]) && parsed.builtAt && parsed.builtAt < FIRST_BUILD_DAY)
    return `${title} ${version} is older than the model, whose first builds are of ${FIRST_BUILD_DAY}`;
  if (releases.some((release) => release === parsed.minor)) return undefined;
  const age = rankOf(version) < rankOf(releases[0]) ? 'older' : 'newer';
  return `${title} ${version} is ${age} than the model; expected one of ${releases.join(', ')}, or a patch release of one`;
}

/**
 * The N of an OpenShift release's Kubernetes 1.N, which its other components keep step with. HyperShift,
 * support/supportedversion/version.go, ocpVersionToKubeVersion (5.0). 5.1 is meant to have 1.37, and is not yet rebased.
 */
export function kubernetesMinor(openshift: string): number {
  return rankOf(openshift) >= rankOf('5.0') ? 36 : Number(minorOf(openshift).split('.')[1]) + 13;
}

/** The kubelet version of a release's Nodes. */
export function kubernetesVersion(openshift: string): string {
  return `v1.${kubernetesMinor(openshift)}.0`;
}

/** A version as a cluster reports it: `4.18.0` for `4.18`. */
export function releaseName(openshift: string): string {
  const { minor, tag, builtAt } = parseVersion(openshift) ?? {};
  return builtAt ? openshift : (tag ?? `${minor === 'main' ? COMING_RELEASE : minor}.0`);
}

/** The image of an OpenShift version, for every architecture where one is published. */
export function releaseImage(openshift: string): string {
  if (parseVersion(openshift)?.builtAt) return `registry.ci.openshift.org/ocp/release:${openshift}`;
  return `quay.io/openshift-release-dev/ocp-release:${releaseName(openshift)}-multi`;
}
