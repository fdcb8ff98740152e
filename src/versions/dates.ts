import dates from './dates.json';
import type { Versions } from './releases';
import type { Commit } from './switch';

/** A minute in UTC, as `2023-11-16T17:30`. Two of them compare as text. */
export type Minute = string;

/** When a commit reached `main`, and each branch that did not inherit it from there. Null where that is not known. */
export type Arrival = Partial<Record<string, Minute>> | null;

/** What `scripts/release-dates.js` reads from upstream's history. */
export interface Dates {
  /** Nothing later is known. */
  readOn: Minute;
  /** By `owner/name@commit`: in OpenShift's repository, and in the upstream one where a scenario can name its version. */
  commits: Partial<Record<string, Partial<Record<keyof Versions, Arrival>>>>;
  /** When OpenShift's fork took each minor release of its upstream. */
  rebases: Record<'capi' | 'autoscaler', Partial<Record<string, Arrival>>>;
  /** By repository and release: the last commit that the branch has from `main`. */
  branched: Partial<Record<string, Partial<Record<string, Minute>>>>;
  /** Upstream: the tagged commit. OpenShift: when the release entered an update channel. */
  releases: Record<keyof Versions, Record<string, Minute>>;
}

export const DATES: Dates = dates;

/** The day on which a commit reached its own repository's `main`, as `2023-11-16`. */
export function mergedOn({ repo, commit }: Commit): string | undefined {
  const { capi, autoscaler, openshift } = DATES.commits[`${repo}@${commit}`] ?? {};
  return (capi ?? autoscaler ?? openshift)?.main?.slice(0, 10);
}
