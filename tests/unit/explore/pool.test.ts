import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Pool, seedsOf } from '../../../src/explore/pool';

test('the earliest hit wins, whichever thread is faster', async () => {
  const delaysMs = new Pool([20, 0]);
  expect(await delaysMs.first(seedsOf({ first: 5, count: 9 }), (delayMs, seed) => pause(delayMs, seed))).toBe(5);
});

test('a thread has one job at a time, and every item is done once', async () => {
  const pool = new Pool([{ busy: false }, { busy: false }]);
  const done: number[] = [];
  const job = async (thread: { busy: boolean }, seed: number) => {
    expect(thread.busy).toBe(false);
    thread.busy = true;
    await pause(seed % 3);
    thread.busy = false;
    done.push(seed);
  };
  await Promise.all([1, 6].map((first) => pool.each(seedsOf({ first, count: 5 }), job)));
  expect(done.sort((a, b) => a - b)).toEqual([...seedsOf({ first: 1, count: 10 })]);
});

test('no job starts once it is aborted', async () => {
  const ending = new AbortController();
  let started = 0;
  const work = new Pool([0], ending.signal).each([1, 2, 3], async () => void (++started && ending.abort()));
  await expect(work).rejects.toThrow(/abort/);
  expect(started).toBe(1);
});
