import type { Command } from 'commander';
import type { Step } from '../../scenario/format';
import { BadInput } from '../../scenario/problem';
import { resolve } from '../../scenario/resolve';
import { simulate, type Run } from '../../scenario/simulate';
import { EXIT } from '../exit';
import { readInput, writeText, type Input } from '../input';
import { junitXml } from '../junit';
import { runJson, runText, traceLines } from '../report';

interface Options {
  variant?: string;
  then?: string[];
  json?: boolean;
  trace?: string;
  junit?: string;
}

async function runOne(input: Input, { variant = input.variant, then = [] }: Options): Promise<Run> {
  const { scenario, traceHash } = input;
  const steps = [...(scenario.steps ?? []), ...then.map((run): Step => ({ run }))];
  const run = await simulate({ ...scenario, steps }, variant);
  if (traceHash && then.length === 0 && variant === input.variant && traceHash !== run.trace.hash()) {
    run.trace.notices.add(
      `The link was made with trace ${traceHash}. The model has been corrected since, and this run differs.`,
    );
  }
  return run;
}

async function runAll(names: string[], options: Options): Promise<void> {
  if (options.trace && names.length > 1)
    throw new BadInput('--trace takes the writes of one scenario, and several were given.');
  // All are read first, so that a mistake in the last does not show only after a long run.
  const inputs = await Promise.all(names.map(readInput));
  for (const { scenario, variant } of inputs) resolve(scenario, options.variant ?? variant);
  const forJunit: { input: Input; run: Run }[] = [];
  for (const input of inputs) {
    const run = await runOne(input, options);
    console.log(options.json ? runJson(run) : runText(input, run));
    if (options.trace) await writeText(options.trace, traceLines(run));
    if (options.junit) forJunit.push({ input, run });
    if (!run.ok) process.exitCode = EXIT.notOk;
  }
  if (options.junit) await writeText(options.junit, junitXml(forJunit));
}

export default function register(program: Command): void {
  program
    .command('run')
    .description('run one variant of each scenario')
    .argument('<SCENARIO...>')
    .option('--variant <name>', 'the variant to run; the first by default')
    .option('--then <command>', 'append a step; may be repeated', (command: string, earlier: string[] = []) => [
      ...earlier,
      command,
    ])
    .option('--json', 'print one line of JSON for each scenario')
    .option('--trace <file>', 'write a line of JSON for each API write')
    .option('--junit <file>', 'write JUnit XML')
    // Commander hands over the options as one object, which must not be awaited: it has a `then`.
    .action((names: string[], options: Options) => runAll(names, options));
}
