import type { Command } from 'commander';
import { plural } from '../../engine/rule';
import * as jobs from '../../explore/jobs';
import { actionOf } from '../../explore/search/disturbance';
import { conclusionOf, DEFAULT_RUNS, search, type SearchProgress } from '../../explore/search/search';
import { resolve } from '../../scenario/resolve';
import { baseOption, linkBase } from '../address';
import { EXIT } from '../exit';
import { readInput, writeText } from '../input';
import { threadsOf, workersOption, type OnThreads } from '../threads';
import { wholeNumber } from '../whole-number';

interface Options {
  variant?: string;
  runs: number;
  seed: number;
  workers: number;
  base?: string;
  test?: string;
}

/** A longer link would bury the rest, and `link` makes it from what is printed. */
const LONGEST_LINK_SHOWN = 4000;

function progressText({ runs, shrinking }: SearchProgress, total: number): string {
  const smallest = shrinking.at(-1);
  return smallest
    ? `seed ${smallest.seed} fails, and is being shrunk from ${plural(smallest.disturbances.length, 'fault')}`
    : `${runs} of ${total} runs`;
}

async function printFailure(onThreads: OnThreads<typeof jobs>, name: string, options: Options): Promise<void> {
  const base = linkBase(options.base);
  const { scenario, variant: linked } = await readInput(name);
  const { variant } = resolve(scenario, options.variant ?? linked);
  const seeds = { first: options.seed, count: options.runs };
  const result = await onThreads(Math.min(options.workers, Math.max(1, options.runs)), (pool, show) =>
    search(pool, { scenario, variant }, seeds, (progress) => show(progressText(progress, options.runs))),
  );
  if (!result) return;
  console.error(conclusionOf(result, seeds));
  if (!result.found) return;
  const { disturbances, fragment, yaml, test } = result.found;
  for (const { at, run } of disturbances.map(actionOf)) console.error(`  at ${at}: ${run}`);
  if (fragment.length <= LONGEST_LINK_SHOWN) console.error(`Link: ${base}${fragment}`);
  process.stdout.write(yaml);
  if (options.test !== undefined) await writeText(options.test, test);
  process.exitCode = EXIT.notOk;
}

export default function register(program: Command): void {
  const onThreads = threadsOf(program, 'search-thread', jobs);
  program
    .command('search')
    .description('try faults, and print the smallest scenario found that breaks an expectation not in breaks')
    .argument('<SCENARIO>')
    .option('--variant <name>', 'the variant to disturb; the first by default')
    .option('--runs <count>', 'how many seeds to try', wholeNumber, DEFAULT_RUNS)
    .option('--seed <number>', 'the first seed; give each shard its own range', wholeNumber, 1)
    .addOption(workersOption())
    .addOption(baseOption())
    .option('--test <file>', 'also write a failure as a Playwright test')
    .action((name: string, options: Options) => printFailure(onThreads, name, options));
}
