import { DAY, HOUR } from '../engine/duration';
import { DATES, type Minute } from './dates';
import { branchOf, COMPONENTS, type Versions } from './releases';
import { compareTags, parseVersion } from './version';

/** Which code a version was built from: a branch as it stood at some moment. */
export interface Build {
  /** Such as `OpenShift 4.14.10`. */
  name: string;
  /** The release whose branch it is, or `main`. */
  branch: string;
  /** It has what was merged by then. */
  at: Minute;
  /** What was merged between these two may or may not be in it, whatever `at` says. */
  unsure?: [Minute, Minute];
  /** Why `at` is only a stand-in. */
  undated?: string;
}

/** A branch as it last stood. */
export const LAST: Minute = '9999';
const FIRST: Minute = '0000';

/** A merge waits for its image to be built before a nightly can have it. */
const NIGHTLY_LAG_MS = 12 * HOUR;
/** A release is cut from a nightly, and then offered. */
const USUAL_OFFER_LAG_MS = DAY;
const LONGEST_OFFER_LAG_MS = 7 * DAY;

function before(minute: Minute, ms: number): Minute {
  return new Date(Date.parse(`${minute}Z`) - ms).toISOString().slice(0, 16);
}

/** The dated releases of one branch, oldest first. */
export function tagsOf(component: keyof Versions, minor: string): string[] {
  return Object.keys(DATES.releases[component])
    .filter((tag) => tag.startsWith(`${minor}.`))
    .sort(compareTags);
}

function datedTag(component: keyof Versions, tag: string | undefined): Pick<Build, 'at' | 'unsure'> | undefined {
  const at = DATES.releases[component][tag ?? ''];
  if (!at) return undefined;
  if (component !== 'openshift') return { at };
  return { at: before(at, USUAL_OFFER_LAG_MS), unsure: [before(at, LONGEST_OFFER_LAG_MS), at] };
}

export function buildOf(component: keyof Versions, version: string): Build {
  const { minor = version, tag, builtAt, builtAfter = builtAt } = parseVersion(version) ?? {};
  const name = `${COMPONENTS.find((one) => one.component === component)?.title} ${version}`;
  const branch = branchOf(version);
  const newer = `${name} is newer than the model's dates, which end on ${DATES.readOn.slice(0, 10)}. It runs as ${minor} stood then.`;
  if (builtAt && builtAt > DATES.readOn) return { name, branch, at: LAST, undated: newer };
  if (builtAt && builtAfter)
    return { name, branch, at: builtAt, unsure: [before(builtAfter, NIGHTLY_LAG_MS), builtAt] };
  if (!tag) return { name, branch, at: LAST };
  const dated = datedTag(component, tag);
  if (dated) return { name, branch, ...dated };

  const tags = tagsOf(component, minor);
  const previous = tags.findLast((other) => compareTags(other, tag) < 0);
  const next = tags.find((other) => compareTags(other, tag) > 0);
  const [from, to] = [datedTag(component, previous), datedTag(component, next)];
  if (!to) return { name, branch, at: LAST, undated: newer };
  return {
    name,
    branch,
    at: (from ?? to).at,
    unsure: [from?.at ?? FIRST, to.unsure?.[1] ?? to.at],
    undated: `${name} has no known date, and may never have been published. It runs as ${previous ?? next}.`,
  };
}
