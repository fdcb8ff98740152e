import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { importSources, type Source } from '../../import/import';
import { withoutBulk, worthImporting } from '../../import/must-gather';
import { scenarioText } from '../../scenario/parse';
import { readText } from '../input';

function filesAt(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  const inside = readdirSync(path, { recursive: true, encoding: 'utf8' }).sort();
  return worthImporting(
    inside.map((name) => join(path, name).replaceAll('\\', '/')),
    (file) => file,
  );
}

async function printScenario(paths: string[]): Promise<void> {
  const sources: Source[] = [];
  for (const path of paths.flatMap(filesAt))
    sources.push({ name: path === '-' ? 'standard input' : path, text: withoutBulk(path, await readText(path)) });
  const { scenario, report } = await importSources(sources);
  for (const [heading, lines] of Object.entries(report)) for (const line of lines) console.error(`${heading}: ${line}`);
  process.stdout.write(scenarioText(scenario));
}

export default function register(program: Command): void {
  program
    .command('import')
    .description('print a scenario made from manifests, dumps, a must-gather folder or pasted text')
    .argument('<FILE...>', 'a file, a folder, or - for standard input')
    .action(printScenario);
}
