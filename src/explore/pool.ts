import { required } from '../engine/required';

export interface Seeds {
  first: number;
  count: number;
}

export function* seedsOf({ first, count }: Seeds): Iterable<number> {
  for (let seed = first; seed < first + count; seed++) yield seed;
}

/** Shares jobs among threads, one at a time on each. Once `signal` aborts, no further job starts. */
export class Pool<Thread> {
  readonly size: number;
  private readonly idle: Thread[];
  private readonly waiting: (() => void)[] = [];

  constructor(
    threads: readonly Thread[],
    private readonly signal?: AbortSignal,
  ) {
    this.size = threads.length;
    this.idle = [...threads];
  }

  async run<Result>(job: (thread: Thread) => Promise<Result>): Promise<Result> {
    while (this.idle.length === 0) await new Promise<void>((wake) => void this.waiting.push(wake));
    const thread = required(this.idle.shift());
    try {
      this.signal?.throwIfAborted();
      return await job(thread);
    } finally {
      this.idle.push(thread);
      this.waiting.shift()?.();
    }
  }

  /** Keeps every thread busy until the items run out, or there has been `enough`. */
  async each<Item>(
    items: Iterable<Item>,
    job: (thread: Thread, item: Item, index: number) => Promise<void>,
    enough: () => boolean = () => false,
  ): Promise<void> {
    const iterator = items[Symbol.iterator]();
    let started = 0;
    const work = async (): Promise<void> => {
      while (!enough()) {
        const { done, value } = iterator.next();
        if (done) return;
        const index = started++;
        await this.run((thread) => job(thread, value, index));
      }
    };
    await Promise.all(Array.from({ length: this.size }, work));
  }

  /** The result of the earliest item that has one, so that the number and speed of the threads do not matter. */
  async first<Item, Result>(
    items: Iterable<Item>,
    job: (thread: Thread, item: Item) => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    let best: { index: number; result: Result } | undefined;
    await this.each(
      items,
      async (thread, item, index) => {
        const result = await job(thread, item);
        if (result !== undefined && index < (best?.index ?? Infinity)) best = { index, result };
      },
      () => best !== undefined,
    );
    return best?.result;
  }
}
