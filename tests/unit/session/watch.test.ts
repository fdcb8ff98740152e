import { flushSync } from 'svelte';
import { expect, test } from 'vitest';
import { watchQuery } from '../../../src/ui/session/watch.svelte';
import { Cancelled } from '../../../src/ui/worker/simulator';
import { mounted, state } from './effects.svelte';

/** A query whose calls the test answers, one by one. */
function watching(first: number | undefined) {
  const asked: number[] = [];
  let pending: { resolve(answer: string): void; reject(error: Error): void };
  const query = (argument: number) => {
    asked.push(argument);
    return new Promise<string>((resolve, reject) => (pending = { resolve, reject }));
  };
  const argument = state(first);
  const { made: watched, destroy } = mounted(() =>
    watchQuery(query, () => (argument.value === undefined ? undefined : [argument.value])),
  );
  flushSync();
  const answer = async (outcome: string | Error) => {
    if (outcome instanceof Error) pending.reject(outcome);
    else pending.resolve(outcome);
    await new Promise(setImmediate);
  };
  return { asked, watched, destroy, answer, change: (value: number) => flushSync(() => (argument.value = value)) };
}

test('of the changes during a call, only the last is asked, and the answer before stays meanwhile', async () => {
  const { asked, watched, answer, change } = watching(1);
  [2, 3, 4].forEach(change);
  expect(asked).toEqual([1]);
  await answer('one');
  expect([asked, watched.current]).toEqual([[1, 4], 'one']);
  await answer('four');
  expect([asked, watched.current]).toEqual([[1, 4], 'four']);
});

test('nothing is asked without arguments, or once the component is gone', async () => {
  const { asked, destroy, answer, change } = watching(undefined);
  [1, 2].forEach(change);
  destroy();
  await answer('one');
  expect(asked).toEqual([1]);
});

test('a failure is told until the next answer, and a cancelled call is no failure', async () => {
  const { watched, answer, change } = watching(1);
  await answer(new Cancelled('stopped'));
  expect(watched.error).toBeUndefined();
  change(2);
  await answer(new Error('broken'));
  expect(watched.error).toBe('broken');
  change(3);
  await answer('three');
  expect([watched.current, watched.error]).toEqual(['three', undefined]);
});
