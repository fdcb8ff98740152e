// Integer arithmetic only, so that every JavaScript engine agrees. It is not cryptographic.

/** MurmurHash3's finaliser: every input bit affects every output bit. */
export function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** 32-bit FNV-1a, started from `salt`, then scrambled. */
export function hashText(text: string, salt: number = 0x811c9dc5): number {
  let hash = salt;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return scramble(hash);
}

export function toHex(hash: number): string {
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/**
 * Hashes a JSON value whatever the order of its keys. Values under `skipKey` are left out.
 * `known` remembers subtrees by identity, which makes successive versions of an object cheap.
 */
export function hashValue(value: unknown, known?: Map<object, number>, skipKey?: string): number {
  if (typeof value === 'string') return hashText(value);
  if (typeof value !== 'object' || value === null) return hashText(String(value), 1);
  let hash = known?.get(value);
  if (hash !== undefined) return hash;
  if (Array.isArray(value)) {
    hash = 2;
    for (const item of value) hash = scramble(Math.imul(hash, 31) + hashValue(item, known, skipKey));
  } else {
    hash = 3;
    for (const key in value) {
      const field = (value as Record<string, unknown>)[key];
      if (field !== undefined && key !== skipKey) hash = (hash + hashText(key, hashValue(field, known, skipKey))) | 0;
    }
  }
  known?.set(value, hash);
  return hash;
}
