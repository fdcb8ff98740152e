import { untrack } from 'svelte';
import { messageOf } from '../../engine/message-of';
import { Cancelled } from '../worker/simulator';

/** The latest answer to a query. It keeps the answer before while a new one is on its way. */
export interface Watched<Result> {
  readonly current: Result | undefined;
  /** Why the latest call failed. */
  readonly error: string | undefined;
}

/**
 * Calls `query` again whenever state that `args` reads has changed; not while `args` gives undefined.
 * One call is under way at a time, and those that were overtaken meanwhile are never made.
 */
export function watchQuery<Query extends (...args: never) => Promise<unknown>>(
  query: Query,
  args: () => Readonly<Parameters<Query>> | undefined,
): Watched<Awaited<ReturnType<Query>>> {
  const watched = new Answer<Awaited<ReturnType<Query>>>();
  let wanted: Readonly<Parameters<Query>> | undefined;
  let asking = false;

  async function ask(): Promise<void> {
    asking = true;
    while (wanted) {
      const taken = wanted;
      wanted = undefined;
      try {
        watched.current = await Reflect.apply(query, undefined, taken);
        watched.error = undefined;
      } catch (error) {
        if (!(error instanceof Cancelled)) watched.error = messageOf(error);
      }
    }
    asking = false;
  }

  $effect(() => {
    wanted = args();
    if (!asking) void untrack(ask);
    return (): void => (wanted = undefined);
  });
  return watched;
}

class Answer<Result> {
  current = $state.raw<Result>();
  error = $state<string>();
}
