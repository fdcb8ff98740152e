export type SwitchValue = string | boolean;

/** Its commits need no dates: every build of an OpenShift release has the same minor release of Kubernetes. */
export const KUBERNETES = 'kubernetes/kubernetes';

/** An upstream commit. Each version is the first whose branch has it now, and `dates.json` says since when. */
export interface Commit {
  /** The GitHub repository, as `owner/name`. */
  repo: string;
  /** Its hash or, for Kubernetes, the tag of a release with it. */
  commit: string;
  /** Given where it differs from what the component's version implies, since backports differ. */
  openshift?: string;
  capi?: string;
  autoscaler?: string;
}

/** A moment when upstream moved a switch. */
export interface Change<P extends SwitchValue> extends Commit {
  to: P;
}

/** A behaviour that changed upstream. It is read at the one place where the code differed. */
export interface Switch<P extends SwitchValue = SwitchValue> {
  name: string;
  component: 'cluster-api' | 'machine-api' | 'migration' | 'autoscaler' | 'hypershift' | 'kubernetes';
  /** Each value with its sentence. The first is the oldest behaviour. */
  values: readonly [{ value: P; means: string }, ...{ value: P; means: string }[]];
  /** Oldest first. Empty for a hypothetical switch, which no upstream code has. */
  changes: readonly Change<P>[];
}

export function isHypothetical(candidate: Switch): boolean {
  return candidate.changes.length === 0;
}

/** Where upstream has a switch today, or where a proposal would put it. */
export function newestValue({ changes, values }: Switch): SwitchValue {
  const { value: last } = values.at(-1) ?? values[0];
  return changes.some(({ to }) => to === last) ? (changes.at(-1)?.to ?? last) : last;
}

/** The first versions that have a change, such as `Cluster API 1.11, OpenShift 4.21`. */
export function firstVersions({ openshift, capi, autoscaler }: Commit): string {
  return [
    capi && `Cluster API ${capi}`,
    autoscaler && `autoscaler ${autoscaler}`,
    openshift && `OpenShift ${openshift}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function commitUrl({ repo, commit }: Commit): string {
  return `https://github.com/${repo}/commit/${commit}`;
}
