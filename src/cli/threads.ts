import { once, setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { Pool } from '../explore/pool';
import { wholeNumber } from './whole-number';

const MOST_WORKERS = 256;

/** What a shell reports for a program that Ctrl-C ended. */
const EXIT_CANCELLED = 130;

/** A module of async functions that take and give plain data. */
type Jobs = Record<string, (...args: never[]) => Promise<unknown>>;

interface Request {
  name: string;
  args: never[];
}

/** Says how far the work has come: on a terminal as it goes, and anywhere if it is cancelled. */
export type ShowProgress = (text: string) => void;

/** Does `work` on a number of threads, which end with it. On Ctrl-C it gives undefined, and sets the exit status. */
export type OnThreads<Thread> = <Result>(
  count: number,
  work: (pool: Pool<Thread>, show: ShowProgress) => Promise<Result>,
) => Promise<Result | undefined>;

export function workersOption(): Option {
  return new Option('--workers <count>', 'how many threads to use')
    .default(availableParallelism(), 'one for each core')
    .argParser((text) => {
      const count = wholeNumber(text);
      if (count < 1 || count > MOST_WORKERS) throw new InvalidArgumentError(`Expected 1 to ${MOST_WORKERS}.`);
      return count;
    });
}

function serve(jobs: Jobs): void {
  parentPort?.on('message', async ({ name, args }: Request) => parentPort?.postMessage(await jobs[name]?.(...args)));
}

function stubsFor<Thread extends Jobs>(jobs: Thread, worker: Worker, signal: AbortSignal): Thread {
  const stubs = Object.keys(jobs).map((name) => [
    name,
    async (...args: never[]): Promise<unknown> => {
      worker.postMessage({ name, args } satisfies Request);
      return (await once(worker, 'message', { signal }))[0];
    },
  ]);
  return Object.fromEntries(stubs) as Thread;
}

function redraw(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
}

/** Each thread is this same program, running a hidden command of the given name that serves `jobs`. */
export function threadsOf<Thread extends Jobs>(program: Command, command: string, jobs: Thread): OnThreads<Thread> {
  program.command(command, { hidden: true }).action(() => serve(jobs));
  return async (count, work) => {
    const ending = new AbortController();
    setMaxListeners(count + 1, ending.signal);
    const cancel = (): void => ending.abort();
    process.once('SIGINT', cancel);
    const workers = Array.from({ length: count }, () => new Worker(new URL(import.meta.url), { argv: [command] }));
    const threads = workers.map((worker) => stubsFor(jobs, worker, ending.signal));
    let progress = '';
    try {
      const show: ShowProgress = (text): void => redraw((progress = text));
      return await work(new Pool(threads, ending.signal), show).finally(() => redraw(''));
    } catch (error) {
      if (!ending.signal.aborted) throw error;
      console.error(progress ? `Cancelled: ${progress}.` : 'Cancelled.');
      process.exitCode = EXIT_CANCELLED;
      return undefined;
    } finally {
      process.off('SIGINT', cancel);
      await Promise.all(workers.map((worker) => worker.terminate()));
    }
  };
}
