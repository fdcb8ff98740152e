import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Command } from 'commander';
import { firstFailure, type Attempt } from '../../explore/search/pool';
import { Search, type Failure } from '../../explore/search/search';
import type { Scenario } from '../../scenario/format';
import { scenarioText } from '../../scenario/parse';
import { EXIT } from '../exit';
import { readInput } from '../input';
import { wholeNumber } from '../whole-number';

const THREAD_COMMAND = 'search-thread';

/** Each further thread is this same program, running the hidden command. */
function serveAttempts(): void {
  const { scenario, variant } = workerData as { scenario: Scenario; variant?: string };
  const search = Search.of(scenario, variant);
  parentPort?.on('message', async (seed: number): Promise<void> =>
    parentPort?.postMessage(await (await search).attempt(seed)),
  );
}

function attemptOn(worker: Worker): Attempt {
  return async (seed): Promise<Failure | undefined> => {
    worker.postMessage(seed);
    return (await once(worker, 'message'))[0] as Failure | undefined;
  };
}

async function printFailure(name: string, options: { variant?: string; runs: number; seed: number }): Promise<void> {
  const input = await readInput(name);
  const job = { scenario: input.scenario, variant: options.variant ?? input.variant };
  const search = await Search.of(job.scenario, job.variant);
  const workers = Array.from(
    { length: availableParallelism() - 1 },
    (): Worker => new Worker(realpathSync(process.argv[1] ?? ''), { argv: [THREAD_COMMAND], workerData: job }),
  );
  // A run is one long chain of promises, so this thread must pause for the others' replies to get through.
  const here: Attempt = async (seed) => new Promise(setImmediate).then(() => search.attempt(seed));
  const progress = (done: number): void =>
    void (process.stderr.isTTY && process.stderr.write(`\r${done} of ${options.runs} runs\r`));
  const found = await firstFailure(
    [here, ...workers.map(attemptOn)],
    { first: options.seed, count: options.runs },
    progress,
  ).finally(() => Promise.all(workers.map((worker): Promise<number> => worker.terminate())));
  if (!found) return console.error(`Nothing broke in ${options.runs} runs, from seed ${options.seed}.`);
  const failure = await search.shrink(found);
  const { type, name: what } = failure.symptom;
  console.error(
    `Seed ${failure.seed} ${type === 'finding' ? `gives a new ${what} finding` : `breaks "${what}"`}. Actions needed: ${failure.disturbances.length}.`,
  );
  process.stdout.write(scenarioText(search.scenarioFor(failure)));
  process.exitCode = EXIT.notOk;
}

export default function register(program: Command): void {
  program
    .command('search')
    .description('try faults, and print the smallest scenario found that breaks an expectation not in breaks')
    .argument('<SCENARIO>')
    .option('--variant <name>', 'the variant to disturb; the first by default')
    .option('--runs <count>', 'how many seeds to try', wholeNumber, 500)
    .option('--seed <number>', 'the first seed; give each shard its own range', wholeNumber, 1)
    .action(printFailure);
  program.command(THREAD_COMMAND, { hidden: true }).action(serveAttempts);
}
