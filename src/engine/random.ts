import { feed, hashText, toHex } from './hash';

/** Kubernetes' alphabet for generated names: no vowels, and no digits that look like them. */
const NAME_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';

/** Chance as a function of the seed and a key, so that one draw never shifts another. */
export class Random {
  private readonly salt: number;
  private readonly ordinals = new Map<string, number>();

  constructor(seed: number) {
    this.salt = hashText(String(seed));
  }

  /** A whole number from 0 to `bound` - 1. */
  below(key: string, bound: number): number {
    return (hashText(key, this.salt) >>> 0) % bound;
  }

  /** `key` with the number of times it has been asked for: a fresh key for an owner's next draw. */
  next(key: string): string {
    const ordinal = this.ordinals.get(key) ?? 0;
    this.ordinals.set(key, ordinal + 1);
    return `${key}#${ordinal}`;
  }

  hex(key: string, digits: number): string {
    let text = '';
    while (text.length < digits) text += toHex(this.draw(key, text.length));
    return text.slice(0, digits);
  }

  nameSuffix(key: string): string {
    let suffix = '';
    while (suffix.length < 5) suffix += NAME_ALPHABET.charAt((this.draw(key, suffix.length) >>> 0) % 27);
    return suffix;
  }

  uuid(key: string): string {
    const hex = this.hex(key, 30);
    return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-a${hex.slice(15, 18)}-${hex.slice(18)}`;
  }

  /** One of several draws from one key. */
  private draw(key: string, ordinal: number): number {
    return hashText(key, feed(this.salt, `${ordinal}:`));
  }
}
