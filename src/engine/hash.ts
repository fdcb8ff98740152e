// Integer arithmetic only, so that every JavaScript engine agrees. It is not cryptographic.

/** MurmurHash3's finaliser: every input bit affects every output bit. */
export function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** One stretch of 32-bit FNV-1a, so that a text can be hashed in pieces. */
export function feed(state: number, text: string): number {
  let hash = state;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** FNV-1a, started from `salt`, then scrambled. */
export function hashText(text: string, salt: number = 0x811c9dc5): number {
  return scramble(feed(salt, text));
}

export function toHex(hash: number): string {
  // In two halves, because `toString` is slow for numbers past 31 bits.
  return (hash >>> 16).toString(16).padStart(4, '0') + (hash & 0xffff).toString(16).padStart(4, '0');
}

/** The hash of a JSON object or list, with the digests of the objects and lists in it. */
export interface Digest {
  /** Its key in the object that holds it. */
  key: string | undefined;
  value: object;
  hash: number;
  parts: readonly Digest[];
}

const NO_PARTS: readonly Digest[] = [];
const EMPTY: Digest = { key: undefined, value: {}, hash: 3, parts: NO_PARTS };

function isComposite(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function hashScalar(value: unknown): number {
  return typeof value === 'string' ? hashText(value) : hashText(String(value), 1);
}

function digestOfList(value: unknown[], similar: Digest, skipKey?: string, key?: string): Digest {
  const parts: Digest[] = [];
  let hash = 2;
  for (const item of value) {
    const part = isComposite(item) && digestOf(item, similar.parts[parts.length], skipKey);
    if (part) parts.push(part);
    hash = scramble(Math.imul(hash, 31) + (part ? part.hash : hashScalar(item)));
  }
  return { key, value, hash, parts: parts.length > 0 ? parts.slice() : NO_PARTS };
}

/** An object's hash is the sum of its fields', so only those that differ from `similar` are taken out and put in. */
function digestOfFields(value: object, similar: Digest, skipKey?: string, key?: string): Digest {
  const [now, before] = [value, similar.value] as [Record<string, unknown>, Record<string, unknown>];
  let { hash, parts } = similar;
  let kept = 0;
  const replace = (name: string, was: unknown, field: unknown): void => {
    const place = isComposite(was) ? parts.findIndex((part) => part.key === name) : -1;
    const old = parts[place];
    const part = isComposite(field) ? digestOf(field, old, skipKey, name) : undefined;
    if (was !== undefined) hash -= hashText(name, old ? old.hash : hashScalar(was));
    if (field !== undefined) hash += hashText(name, part ? part.hash : hashScalar(field));
    if (part) parts = old ? parts.with(place, part) : parts.toSpliced(0, 0, part);
    else if (old) parts = parts.toSpliced(place, 1);
  };
  for (const name in now) {
    const isKnown = Object.hasOwn(before, name);
    if (isKnown) kept++;
    const was = isKnown ? before[name] : undefined;
    if (was !== now[name] && name !== skipKey) replace(name, was, now[name]);
  }
  const names = Object.keys(before);
  if (kept < names.length)
    for (const name of names) if (!Object.hasOwn(now, name) && name !== skipKey) replace(name, before[name], undefined);
  return { key, value, hash: hash | 0, parts };
}

/**
 * Hashes a JSON value whatever the order of its keys. Values under `skipKey` are left out.
 * What the value shares with a `similar` one is not hashed again, which makes successive versions of an object cheap.
 */
export function digestOf(value: object, similar: Digest = EMPTY, skipKey?: string, key?: string): Digest {
  if (similar.value === value && similar.key === key) return similar;
  if (Array.isArray(value)) return digestOfList(value, similar, skipKey, key);
  return digestOfFields(value, Array.isArray(similar.value) ? EMPTY : similar, skipKey, key);
}

export function hashValue(value: unknown): number {
  return isComposite(value) ? digestOf(value).hash : hashScalar(value);
}
