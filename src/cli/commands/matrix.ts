import { Option, type Command } from 'commander';
import { count } from '../../engine/order';
import * as jobs from '../../explore/jobs';
import { affectedText, reservations } from '../../explore/matrix/answer';
import type { Flip } from '../../explore/matrix/cause';
import { AXES, ownAxis, releaseMatrix, type Axis, type MatrixRow } from '../../explore/matrix/matrix';
import { troublesOf } from '../../explore/matrix/verdict';
import { readInput } from '../input';
import { threadsOf, workersOption, type OnThreads } from '../threads';

const MOST_FIXES_SHOWN = 8;

interface Options {
  variant?: string;
  by?: Axis;
  json?: boolean;
  workers: number;
}

function causeLines(heading: string, flips: readonly Flip[] | undefined): string[] {
  if (!flips) return [];
  if (flips.length === 0) return [`    ${heading}: no switch; the releases contain different things`];
  return [
    `    ${heading}:`,
    ...flips.map(
      ({ name, to, means, commit, since }) =>
        `      ${name}: ${to}${commit ? ` (${commit})` : ''}. ${means}${since ? ` Since ${since}.` : ''}`,
    ),
  ];
}

function verdictText(row: MatrixRow): string {
  const troubles = troublesOf(row);
  if (row.verdict === 'unknown') return 'unknown';
  if (row.expectations.length > 0) return troubles.length > 0 ? `breaks: ${troubles.join('; ')}` : 'holds';
  return troubles.length > 0 ? `findings: ${troubles.join(', ')}` : 'no findings';
}

function obstacleLines(heading: string, [first]: string[], [above]: string[] = []): string[] {
  return first === undefined ? [] : [`    ${heading}${first === above ? ', as above' : `: ${first}`}`];
}

function rowText(row: MatrixRow, before: MatrixRow | undefined): string {
  const { versions, failed, lacking, cause, causeFromVariant, race } = row;
  const release =
    `${versions.openshift.padEnd(5)} (Cluster API ${versions.capi}, autoscaler ${versions.autoscaler}) `.padEnd(44);
  return [
    release + verdictText(row),
    ...(race ? [`    a race: affected in ${race.affected} of ${race.runs} runs, with other seeds and delays`] : []),
    ...obstacleLines('the release lacks something', lacking, before?.lacking),
    ...obstacleLines('a step failed', failed, before?.failed),
    ...causeLines('what changed from the release before', cause),
    ...causeLines("what it takes to get here from the scenario's own versions and switches", causeFromVariant),
  ].join('\n');
}

function progressText(rows: readonly (MatrixRow | undefined)[]): string {
  const done = count(rows, Boolean);
  return done < rows.length ? `${done} of ${rows.length} releases` : 'trying the switches between the releases';
}

async function printMatrix(onThreads: OnThreads<typeof jobs>, name: string, options: Options): Promise<void> {
  const { scenario, variant } = await readInput(name);
  const subject = { scenario, variant: options.variant ?? variant };
  const [axis, own] = [options.by ?? 'openshift', ownAxis(subject)];
  const rows = await onThreads(Math.min(options.workers, AXES[axis].releases.length), (pool, show) =>
    releaseMatrix(pool, subject, axis, (sofar) => show(progressText(sofar))),
  );
  if (!rows) return;
  for (const [index, row] of rows.entries())
    console.log(options.json ? JSON.stringify(row) : rowText(row, rows[index - 1]));
  if (options.json) return;
  console.log(`\n${affectedText(rows, axis)}`);
  const fixes = reservations(rows, axis);
  if (fixes.length > 0)
    console.log('"Not affected" does not cover these fixes, which touch this run and are not modelled:');
  for (const { repo, commit, title, releases } of fixes.slice(0, MOST_FIXES_SHOWN))
    console.log(`  ${repo}@${commit} ${title} (not in ${releases})`);
  if (fixes.length > MOST_FIXES_SHOWN)
    console.log(`  and ${fixes.length - MOST_FIXES_SHOWN} older ones, which --json lists`);
  if (!options.by && own !== axis)
    console.log(`The scenario names its own ${own} version. For that component's upstream releases, add --by ${own}.`);
}

export default function register(program: Command): void {
  const onThreads = threadsOf(program, 'matrix-thread', jobs);
  program
    .command('matrix')
    .description('run a scenario on every release, and name the switches that make the differences')
    .argument('<SCENARIO>')
    .option('--variant <name>', 'the variant to start from; the first by default')
    .addOption(new Option('--by <component>', "whose releases; OpenShift's by default").choices(Object.keys(AXES)))
    .option('--json', 'print one line of JSON for each release')
    .addOption(workersOption())
    .action((name: string, options: Options) => printMatrix(onThreads, name, options));
}
