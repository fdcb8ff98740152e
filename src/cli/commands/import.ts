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

async function printImport(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const sources: Source[] = [];
  for (const path of paths.flatMap(filesAt))
    sources.push({ name: path === '-' ? 'standard input' : path, text: withoutBulk(path, await readText(path)) });
  const { scenario, report, verdict, versions, cluster, similar, gaps, notices } = await importSources(sources);
  const text = scenarioText(scenario);
  const gapTexts = gaps.map((gap) => gap.text);
  if (json) {
    const names = similar.map(({ name }) => name);
    const all = [...notices, ...report.assumed, ...report.skipped.map((line) => `Skipped: ${line}`)];
    return console.log(
      JSON.stringify({ scenario: text, verdict, versions, cluster, similar: names, gaps: gapTexts, notices: all }),
    );
  }
  const lines = {
    ...report,
    notice: notices,
    gap: gapTexts,
    similar: similar.map(({ name, why }) => `${name}. ${why}`),
    verdict: [verdict],
  };
  for (const [heading, own] of Object.entries(lines)) for (const line of own) console.error(`${heading}: ${line}`);
  process.stdout.write(text);
}

export default function register(program: Command): void {
  program
    .command('import')
    .description('print a scenario made from a ticket, manifests, dumps or a must-gather folder')
    .argument('<FILE...>', 'a file, a folder, or - for standard input')
    .option('--json', 'print one line, with the verdict')
    .action(printImport);
}
