import type { Failure } from './search';

/** Tries one seed, on a thread of its own. */
export type Attempt = (seed: number) => Promise<Failure | undefined>;

export interface Seeds {
  first: number;
  count: number;
}

/** Shares the seeds among threads. The failure with the lowest seed wins, so the result does not depend on their speed. */
export async function firstFailure(
  threads: readonly Attempt[],
  { first, count }: Seeds,
  onProgress?: (done: number) => void,
): Promise<Failure | undefined> {
  const failures: Failure[] = [];
  let [started, done] = [0, 0];
  const work = async (attempt: Attempt): Promise<void> => {
    while (started < count && failures.length === 0) {
      const failure = await attempt(first + started++);
      if (failure) failures.push(failure);
      onProgress?.(++done);
    }
  };
  await Promise.all(threads.map(work));
  return failures.sort((a, b): number => a.seed - b.seed)[0];
}
