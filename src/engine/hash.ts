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

/** The hash of a JSON value, with those of its parts. */
export interface Digest {
  /** The value's key in the object that holds it. */
  key: string | undefined;
  value: unknown;
  /** It covers the key too. */
  hash: number;
  parts: readonly Digest[] | undefined;
}

/**
 * Hashes a JSON value whatever the order of its keys. Values under `skipKey` are left out.
 * What the value shares with a `similar` one is not hashed again, which makes successive versions of an object cheap.
 */
export function digestOf(value: unknown, similar?: Digest, skipKey?: string, key?: string): Digest {
  if (similar && similar.value === value && similar.key === key) return similar;
  const known = similar?.parts;
  let parts: Digest[] | undefined;
  let hash: number;
  if (typeof value === 'string') hash = hashText(value);
  else if (typeof value !== 'object' || value === null) hash = hashText(String(value), 1);
  else if (Array.isArray(value)) {
    parts = value.map((item, index) => digestOf(item, known?.[index], skipKey));
    hash = 2;
    for (const part of parts) hash = scramble(Math.imul(hash, 31) + part.hash);
  } else {
    const fields = Object.values(value);
    parts = Object.keys(value).map((name, index): Digest => {
      const before = known?.[index]?.key === name ? known[index] : known?.find((part) => part.key === name);
      return digestOf(name === skipKey ? undefined : fields[index], before, skipKey, name);
    });
    hash = 3;
    for (const part of parts) if (part.value !== undefined) hash = (hash + part.hash) | 0;
  }
  return { key, value, hash: key === undefined ? hash : hashText(key, hash), parts };
}

export function hashValue(value: unknown): number {
  return digestOf(value).hash;
}
