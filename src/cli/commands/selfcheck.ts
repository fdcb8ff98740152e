import type { Command } from 'commander';
import { generateScenario } from '../../explore/selfcheck/generate';
import { selfCheck } from '../../explore/selfcheck/selfcheck';
import { scenarioText } from '../../scenario/parse';
import { EXIT } from '../exit';
import { wholeNumber } from '../whole-number';

async function checkSeeds({ runs, seed: first }: { runs: number; seed: number }): Promise<void> {
  const seedsByFault = new Map<string, number[]>();
  let failed = 0;
  for (let seed = first; seed < first + runs; seed++) {
    const scenario = generateScenario(seed);
    const { violations, known } = await selfCheck(scenario);
    for (const name of known) seedsByFault.set(name, [...(seedsByFault.get(name) ?? []), seed]);
    for (const { rule, message } of violations) console.error(`Seed ${seed} breaks "${rule}": ${message}`);
    if (violations.length > 0 && failed++ === 0) process.stdout.write(scenarioText(scenario));
  }
  for (const [name, seeds] of seedsByFault)
    console.error(`The upstream fault ${name} showed in ${seeds.length} of the runs, first with seed ${seeds[0]}.`);
  console.error(`${failed} of ${runs} runs failed, from seed ${first}.`);
  if (failed > 0) process.exitCode = EXIT.notOk;
}

export default function register(program: Command): void {
  program
    .command('selfcheck')
    .description("run random scenarios, and print the first that breaks one of the simulator's own rules")
    .option('--runs <count>', 'how many seeds to try', wholeNumber, 100)
    .option('--seed <number>', 'the first seed; give each shard its own range', wholeNumber, 1)
    .action(checkSeeds);
}
