import type { Command } from 'commander';
import { seedsOf } from '../../explore/pool';
import { generateScenario } from '../../explore/selfcheck/generate';
import { checkSeed, type Verdict } from '../../explore/selfcheck/selfcheck';
import { scenarioText } from '../../scenario/parse';
import { EXIT } from '../exit';
import { threadsOf, workersOption, type OnThreads } from '../threads';
import { wholeNumber } from '../whole-number';

interface Options {
  runs: number;
  seed: number;
  workers: number;
  controlPlanes?: boolean;
}

const jobs = { checkSeed };

/** A log that is no terminal gets a line of progress this often. */
const RUNS_PER_LINE = 500;

/** Counts verdicts in order of seed, whichever thread ends first, so that the output is the same for any number. */
class Tally {
  done = 0;
  failed = 0;
  readonly faults = new Map<string, { runs: number; firstSeed: number }>();
  private readonly early = new Map<number, Verdict>();

  constructor(private readonly options: Options) {}

  get progress(): string {
    return `${this.done} of ${this.options.runs} runs, ${this.failed} failed`;
  }

  add(seed: number, verdict: Verdict): void {
    this.early.set(seed, verdict);
    for (let next = this.options.seed + this.done; ; next++) {
      const ready = this.early.get(next);
      if (!ready) return;
      this.count(next, ready);
      this.early.delete(next);
    }
  }

  private count(seed: number, { violations, known }: Verdict): void {
    for (const name of known) {
      const { runs = 0, firstSeed = seed } = this.faults.get(name) ?? {};
      this.faults.set(name, { runs: runs + 1, firstSeed });
    }
    for (const { rule, message } of violations) console.error(`Seed ${seed} breaks "${rule}": ${message}`);
    if (violations.length > 0 && this.failed++ === 0)
      process.stdout.write(scenarioText(generateScenario(seed, this.options.controlPlanes)));
    if (++this.done % RUNS_PER_LINE === 0 && !process.stderr.isTTY) console.error(`So far: ${this.progress}.`);
  }
}

async function checkSeeds(onThreads: OnThreads<typeof jobs>, options: Options): Promise<void> {
  const { runs, seed: first, workers } = options;
  const tally = new Tally(options);
  await onThreads(Math.min(workers, runs), (pool, show) =>
    pool.each(seedsOf({ first, count: runs }), async (thread, seed) => {
      const verdict = await thread.checkSeed(seed, options.controlPlanes);
      show('');
      tally.add(seed, verdict);
      show(tally.progress);
    }),
  );
  for (const [name, fault] of tally.faults)
    console.error(
      `The upstream fault ${name} showed in ${fault.runs} of the runs, first with seed ${fault.firstSeed}.`,
    );
  console.error(`${tally.failed} of ${tally.done} runs failed, from seed ${first}.`);
  if (tally.failed > 0) process.exitCode ??= EXIT.notOk;
}

export default function register(program: Command): void {
  const onThreads = threadsOf(program, 'selfcheck-thread', jobs);
  program
    .command('selfcheck')
    .description("run random scenarios, and print the first that breaks one of the simulator's own rules")
    .option('--runs <count>', 'how many seeds to try', wholeNumber, 100)
    .option('--seed <number>', 'the first seed; give each shard its own range', wholeNumber, 1)
    .option('--control-planes', 'only runs that resize, delete and break control-plane machines')
    .addOption(workersOption())
    .action((options: Options) => checkSeeds(onThreads, options));
}
