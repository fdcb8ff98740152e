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
  'main',
] as const;
export const CAPI_RELEASES = ['1.4', '1.5', '1.6', '1.7', '1.8', '1.9', '1.10', '1.11', '1.12'] as const;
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

/** Orders versions of one component: 0.4 before 1.10 before `main`. */
export function rankOf(version: string): number {
  if (version === 'main') return Infinity;
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major * 1000 + minor;
}

/** Every component's version. Hosted clusters trail OpenShift's own Cluster API. */
export function resolveVersions(versions: Versions, hosted: boolean = false): Required<Versions> {
  const openshift = versions.openshift ?? 'main';
  const minor = Number(openshift.split('.')[1]);
  const capiMinor = openshift === 'main' ? (hosted ? 11 : 12) : Math.min(minor - 10, hosted ? 10 : 12);
  return {
    openshift,
    capi: versions.capi ?? `1.${capiMinor}`,
    autoscaler: versions.autoscaler ?? (openshift === 'main' ? 'main' : `1.${minor + 13}`),
  };
}

/** The kubelet version of a release's Nodes. */
export function kubernetesVersion(openshift: string): string {
  return `v1.${openshift === 'main' ? 36 : Number(openshift.split('.')[1]) + 13}.0`;
}
