import { served, type Kind } from '../kind';
import { isJsonObject, type JsonObject } from '../merge-patch';
import type { KubeObject, Trace } from '../object';
import derived from './read-fields.json';
import type { Resource } from './resource';

/** What `scripts/read-fields.js` finds in the simulation's source. */
const READ: {
  kinds: Partial<Record<string, string>>;
  types: Partial<Record<string, Partial<Record<string, string>>>>;
} = derived;
const UNTYPED = new Set(derived.untyped);
const NOT_SET_BY_USERS = new Set(['apiVersion', 'kind', 'metadata', 'status']);

/** What a real API server or `oc run` fills in, and so no user chose. */
const SERVER_DEFAULTS: Partial<Record<string, unknown>> = {
  dnsPolicy: 'ClusterFirst',
  enableServiceLinks: true,
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
};

/** The fields that each run's notices have named. */
const named = new WeakMap<Trace, Set<string>>();

function typeOfField(type: string, name: string): string | undefined {
  const fields = type === '?' ? { '?': '*' } : (READ.types[type] ?? {});
  if (Object.hasOwn(fields, name)) return fields[name];
  return UNTYPED.has(name) ? fields['?'] : undefined;
}

function readPart(value: unknown, type: string): unknown {
  if (Array.isArray(value)) return value.map((item) => readPart(item, type));
  if (type === '*' || !isJsonObject(value)) return value;
  const kept: JsonObject = {};
  for (const [name, field] of Object.entries(value)) {
    const own = typeOfField(type, name);
    if (own) kept[name] = readPart(field, own);
  }
  return kept;
}

function isUnset(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isJsonObject(value)
    ? Object.values(value).every(isUnset)
    : value === '' || value === undefined || value === null;
}

function pathsMissing(whole: unknown, part: unknown, path: string): string[] {
  if (whole === part || isUnset(whole)) return [];
  if (part === undefined) return [path];
  if (Array.isArray(whole) && Array.isArray(part))
    return whole.flatMap((item, index) => pathsMissing(item, part[index], `${path}[]`));
  if (!isJsonObject(whole) || !isJsonObject(part)) return [];
  return Object.entries(whole).flatMap(([name, field]) =>
    field === SERVER_DEFAULTS[name] ? [] : pathsMissing(field, part[name], `${path}.${name}`),
  );
}

/** The paths, in the version that was sent, of the fields that are set and that nothing reads. */
function unreadFields({ kind, version }: Resource, stored: KubeObject): string[] {
  const type = READ.kinds[kind.id];
  if (!type) return [];
  const { apiVersion, metadata } = stored;
  const read = Object.assign({ apiVersion, kind: stored.kind, metadata }, readPart(stored, type));
  const part = new Map(Object.entries(served(kind, version, read)));
  return Object.entries(served(kind, version, stored)).flatMap(([name, field]) =>
    NOT_SET_BY_USERS.has(name) ? [] : pathsMissing(field, part.get(name), name),
  );
}

function noticeOf({ kind }: Kind, paths: readonly string[]): string {
  return paths.length > 1
    ? `${kind} ${paths.slice(0, -1).join(', ')} and ${paths.at(-1)} are stored, but nothing simulates them.`
    : `${kind} ${paths[0]} is stored, but nothing simulates it.`;
}

/** Names each field that a write sets and that has no effect, once in a run. */
export function noticeUnreadFields(
  resource: Resource,
  stored: KubeObject,
  previous: KubeObject | undefined,
  trace: Trace,
): void {
  const unread = unreadFields(resource, stored);
  if (unread.length === 0) return;
  const told = named.get(trace) ?? new Set();
  const before = previous ? unreadFields(resource, previous) : [];
  const idOf = (path: string): string => `${resource.kind.id} ${path}`;
  const fresh = [...new Set(unread)].filter((path) => !before.includes(path) && !told.has(idOf(path)));
  for (const path of fresh) told.add(idOf(path));
  named.set(trace, told);
  if (fresh.length > 0) trace.notices.add(noticeOf(resource.kind, fresh));
}
