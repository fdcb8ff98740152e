import { digestOf, feed, hashText, scramble, toHex, type Digest } from './hash';
import { required } from './required';

/** The part of a write that the hash covers. */
interface Write {
  atMs: number;
  actor: string;
  kind: string;
  key: string;
  verb: string;
  object: object;
}

/** The hash of a growing log of writes. Each write is read once, however often the hash is asked for. */
export class TraceHash {
  private read = 0;
  private high = 1;
  private low = 2;
  /** By key, and by kind: a new object is much like the last of its kind. */
  private readonly latest = new Map<string, Digest>();

  of(writes: readonly Write[]): string {
    while (this.read < writes.length) this.add(required(writes[this.read++]));
    return toHex(this.high) + toHex(this.low);
  }

  private add({ atMs, actor, kind, key, verb, object }: Write): void {
    const { latest } = this;
    const digest = digestOf(object, latest.get(verb === 'create' ? kind : key), 'message');
    if (verb === 'create') latest.set(kind, digest);
    if (verb === 'delete') latest.delete(key);
    else latest.set(key, digest);
    const header = `${atMs} ${actor} ${verb} `;
    this.high = scramble(hashText(key, feed(this.high, header)) + digest.hash);
    this.low = scramble(hashText(key, feed(this.low ^ digest.hash, header)));
  }
}
