/** An RFC 7386 merge patch for a `T`: null removes a field, and a list is replaced whole. */
export type Patch<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [K in keyof T]?: Patch<T[K]> | null }
    : T;

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value's fields; none if it is not an object. */
export function fieldsOf(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** The value at a dotted path, such as `spec.replicas`. */
export function valueAt(object: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (isJsonObject(value) ? value[key] : undefined), object);
}

/** Equality of JSON values: a field that is undefined is absent. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  return isJsonObject(a) && isJsonObject(b) && sameFields(a, b);
}

/** Like `sameJson`, for two objects whose fields named in `except` may differ. */
export function sameFields(first: object, second: object, except?: readonly string[]): boolean {
  const a = fieldsOf(first);
  const b = fieldsOf(second);
  for (const key in a) if (!except?.includes(key) && !sameJson(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined && !except?.includes(key)) return false;
  return true;
}

/** A copy that lacks one field. After `delete`, V8 would read and copy the object ten times more slowly. */
function withoutField<T extends object>(object: T, field: keyof T & string): T {
  const { [field]: _, ...rest } = object;
  return rest as T;
}

/** The object itself if it has that value already. Undefined removes the field. */
export function withField<T extends object, K extends keyof T & string>(object: T, field: K, value: T[K]): T {
  if (value === undefined) return field in object ? withoutField(object, field) : object;
  if (object[field] === value) return object;
  const copy = { ...object };
  copy[field] = value;
  return copy;
}

/** Applies a patch. Whatever it leaves equal keeps its identity, the target included. */
export function mergePatch<T>(target: T, patch: unknown): T {
  if (!isJsonObject(patch)) return sameJson(target, patch) ? target : (patch as T);
  const base: JsonObject = isJsonObject(target) ? target : {};
  let result = base;
  for (const key in patch) {
    const change = patch[key];
    if (change === undefined || key === '__proto__') continue;
    let current = base[key];
    if (current === change && typeof change !== 'object') continue;
    // JSON has no functions: this is `constructor` or its like, from the prototype.
    if (typeof current === 'function') current = undefined;
    const value = change === null ? undefined : mergePatch(current, change);
    if (value === current) continue;
    if (value === undefined) result = withoutField(result, key);
    else {
      if (result === base) result = { ...base };
      result[key] = value;
    }
  }
  return result as T;
}

/** The patch that turns `before` into `after`; undefined if they are equal. Fields in `except` are left out. */
export function patchBetween<T extends object>(
  before: T | undefined,
  after: T | undefined,
  except?: readonly string[],
): Patch<T> | undefined {
  if (before === after) return undefined;
  const from = fieldsOf(before);
  const to = fieldsOf(after);
  let patch: JsonObject | undefined;
  for (const key in to) {
    const was = from[key];
    const now = to[key];
    if (was === now || except?.includes(key)) continue;
    const nested = isJsonObject(was) && isJsonObject(now);
    const change = nested ? patchBetween(was, now) : sameJson(was, now) ? undefined : now;
    if (change !== undefined) (patch ??= {})[key] = change;
  }
  for (const key in from)
    if (to[key] === undefined && from[key] !== undefined && !except?.includes(key)) (patch ??= {})[key] = null;
  return patch as Patch<T> | undefined;
}

/** Fills in the fields that `target` lacks. */
export function withDefaults<T>(target: T, defaults: Patch<T>): T {
  return mergePatch(target, missingFrom(target, defaults));
}

function missingFrom(target: unknown, defaults: unknown): unknown {
  if (target === undefined || target === null) return defaults;
  if (!isJsonObject(target) || !isJsonObject(defaults)) return undefined;
  const missing: JsonObject = {};
  for (const key in defaults) missing[key] = missingFrom(target[key], defaults[key]);
  return missing;
}
