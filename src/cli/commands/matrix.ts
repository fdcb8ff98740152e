import type { Command } from 'commander';
import { releaseMatrix, type Flip, type MatrixRow } from '../../explore/matrix';
import { readInput } from '../input';

function causeLines(heading: string, flips: readonly Flip[] | undefined): string[] {
  if (!flips) return [];
  if (flips.length === 0) return [`    ${heading}: no switch; the releases contain different things`];
  return [
    `    ${heading}:`,
    ...flips.map(
      ({ name, to, means, commit }): string => `      ${name}: ${to}${commit ? ` (${commit})` : ''}. ${means}`,
    ),
  ];
}

function rowText({ versions, broken, failed, cause, causeFromVariant }: MatrixRow): string {
  const release =
    `${versions.openshift.padEnd(5)} (Cluster API ${versions.capi}, autoscaler ${versions.autoscaler})`.padEnd(44);
  return [
    release + (broken.length > 0 ? `breaks: ${broken.join('; ')}` : 'holds'),
    ...failed.slice(0, 1).map((message): string => `    a step failed: ${message}`),
    ...causeLines('what changed from the release before', cause),
    ...causeLines("what it takes to get here from the scenario's own switches", causeFromVariant),
  ].join('\n');
}

async function printMatrix(name: string, options: { variant?: string; json?: boolean }): Promise<void> {
  const { scenario, variant } = await readInput(name);
  for (const row of await releaseMatrix(scenario, options.variant ?? variant))
    console.log(options.json ? JSON.stringify(row) : rowText(row));
}

export default function register(program: Command): void {
  program
    .command('matrix')
    .description('run a scenario on every release, and name the switches that make the differences')
    .argument('<SCENARIO>')
    .option('--variant <name>', 'the variant to start from; the first by default')
    .option('--json', 'print one line of JSON for each release')
    .action(printMatrix);
}
