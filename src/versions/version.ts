/** A version as it is written, taken apart. */
export interface Version {
  /** Such as `4.15`, or `main`. */
  minor: string;
  /** A patch release or a pre-release, as upstream names it: `4.14.10`, `4.16.0-rc.3`. */
  tag?: string;
  /** When a nightly or CI build was made, as `2023-11-16T17:30`, in UTC. */
  builtAt?: string;
  /** The start of that day, if the name has no time of day. */
  builtAfter?: string;
}

const MINOR = String.raw`v?(?<minor>[1-9]?\d\.[1-9]?\d)`;
const TAG = String.raw`(?<patch>\.(?:0|[1-9]\d{0,2})(?:-(?:ec|fc|rc|alpha|beta)\.\d{1,2})?)(?:-(?:x86_64|aarch64|amd64|arm64|ppc64le|s390x|multi))?`;
// The stream is nightly, nightly-arm64, ci, ci.test, okd-scos and so on. A build for a test adds its own name.
const BUILD = String.raw`\.0-0\.[a-z][a-z0-9.]*(?:-[a-z][a-z0-9]*)*-(?<day>\d{4}-\d\d-\d\d)(?:-(?<hour>\d\d)(?<minute>\d\d)\d\d(?:-[a-z][\w.-]*)?)?`;
const VERSION = new RegExp(`^${MINOR}(?:${BUILD}|${TAG})?$`);

/** Undefined for what is no version, a day that no calendar has included. */
export function parseVersion(text: string): Version | undefined {
  if (text === 'main') return { minor: text };
  const { minor, patch, day, hour, minute } = VERSION.exec(text)?.groups ?? {};
  if (!minor) return undefined;
  if (patch) return { minor, tag: minor + patch };
  if (!day) return { minor };
  const builtAt = `${day}T${hour ?? 23}:${minute ?? 59}`;
  if (!new Date(`${builtAt}Z`).toJSON()?.startsWith(builtAt)) return undefined;
  return { minor, builtAt, ...(!hour && { builtAfter: `${day}T00:00` }) };
}

/** Orders the tags of one minor release: `.0-ec.2`, `.0-rc.0`, `.0`, `.1`. The stages' names happen to be in order. */
export function compareTags(a: string, b: string): number {
  const [first = '', second = ''] = [a, b].map((tag) =>
    `${tag}${tag.includes('-') ? '' : '-z'}`.replace(/\d+/g, (digits) => digits.padStart(3, '0')),
  );
  return Number(first > second) - Number(first < second);
}
