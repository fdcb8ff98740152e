import type { Command } from 'commander';
import { scenarioJsonSchema } from '../../scenario/format';

export default function register(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of a scenario')
    .action(() => console.log(JSON.stringify(scenarioJsonSchema(), null, 2)));
}
