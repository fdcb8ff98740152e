/** A place in a list that only grows: how many of its items have happened. */
export class Place {
  at = 0;
  /** The list's length at the last seek. Nothing is known of what follows. */
  length = 0;
  /** What has been read is the same from this place, up to but not at `until`. */
  from = 0;
  until = 0;

  narrow(from: number, until: number): void {
    if (from > this.from) this.from = from;
    if (until < this.until) this.until = until;
  }
}

/** A value, with the stretches of the writes and of the badge changes over which it holds. */
export interface Kept<T> {
  value: T;
  fromWrite: number;
  untilWrite: number;
  fromBadge: number;
  untilBadge: number;
}

/** The moment that is read. Each read says how far either way its answer holds, and so how long what was made from it does. */
export class Cursor {
  readonly writes = new Place();
  readonly badges = new Place();

  /** Calls `make`, and notes how long all that it read stays the same. */
  keep<T>(make: () => T): Kept<T> {
    const { writes, badges } = this;
    const outer = this.stretchOf(undefined);
    [writes.from, writes.until, badges.from, badges.until] = [0, writes.length + 1, 0, badges.length + 1];
    const kept = this.stretchOf(make());
    this.narrowTo(outer);
    return kept;
  }

  /** Whether it holds at this moment. If so, it counts as read. */
  holds<T>(kept: Kept<T> | undefined): kept is Kept<T> {
    const { writes, badges } = this;
    if (!kept || writes.at < kept.fromWrite || writes.at >= kept.untilWrite) return false;
    if (badges.at < kept.fromBadge || badges.at >= kept.untilBadge) return false;
    this.narrowTo(kept);
    return true;
  }

  private stretchOf<T>(value: T): Kept<T> {
    const { writes, badges } = this;
    return {
      value,
      fromWrite: writes.from,
      untilWrite: writes.until,
      fromBadge: badges.from,
      untilBadge: badges.until,
    };
  }

  private narrowTo({ fromWrite, untilWrite, fromBadge, untilBadge }: Kept<unknown>): void {
    this.writes.narrow(fromWrite, untilWrite);
    this.badges.narrow(fromBadge, untilBadge);
  }
}

/** What one thing was after each of its changes. */
export class Versions<T> {
  /** The first place at which each holds. */
  private readonly starts: number[] = [0];
  private readonly values: (T | undefined)[] = [undefined];
  /** The one that was read last, which is mostly the next to be read. */
  private last = 0;

  get latest(): T | undefined {
    return this.values.at(-1);
  }

  /** `index` is that of the change in its list. */
  add(index: number, value: T | undefined): void {
    this.starts.push(index + 1);
    this.values.push(value);
  }

  read(place: Place): T | undefined {
    const { starts } = this;
    let { last } = this;
    while (last + 1 < starts.length && (starts[last + 1] as number) <= place.at) last++;
    while ((starts[last] as number) > place.at) last--;
    place.narrow(starts[last] as number, last + 1 < starts.length ? (starts[last + 1] as number) : place.until);
    this.last = last;
    return this.values[last];
  }
}
