import type { Command } from 'commander';
import { explain as explainFromRecords, type Explanation } from '../../cluster/why/explain';
import { Records } from '../../cluster/why/records';
import { sentenceLine } from '../../cluster/why/text';
import { formatDuration } from '../../engine/duration';
import { goalOf, type Goal } from '../../explore/help/goal';
import { KIND_NAMES, tallyText, tryInTurn, type Tried } from '../../explore/help/in-turn';
import { helps, remediesFor } from '../../explore/help/remedies';
import { explainWith } from '../../explore/proven-why';
import { momentAt } from '../../explore/turn/trouble';
import { wrongTurnOf, type WrongTurn } from '../../explore/wrong-turn';
import { simulate, type Run } from '../../scenario/simulate';
import { readInput } from '../input';

interface Options {
  variant?: string;
  json?: boolean;
}

function whyOf(run: Run, records: Records, goal: Goal, turn: WrongTurn | undefined): Explanation | undefined {
  const [stuck] = goal.stuck;
  if (stuck) return explainFromRecords(records, stuck, momentAt(run, run.endMs));
  return turn?.key ? explainWith(records, turn, turn.key, turn.trouble) : undefined;
}

function turnLines({ switch: faulty, reconcile, stage, moment }: WrongTurn): string[] {
  if (!faulty) return [];
  const place = reconcile ? `${reconcile.chart}/${stage}` : faulty.place;
  const flips = [faulty.better, ...faulty.alongWith].map(({ name, switchValue }) => `${name}: ${switchValue}`);
  return [
    '',
    `The wrong turn is at ${formatDuration(moment.atMs)}, in ${place}. It goes right with ${flips.join(' and ')}.`,
  ];
}

function remedyLines({ remedy: { kind, title, hypothetical, command, atMs = 0, variant } }: Tried): string[] {
  const label = `${hypothetical ? 'hypothetical ' : ''}${KIND_NAMES[kind]}`;
  const chosen = kind === 'variant' || kind === 'workaround' ? ` (--variant ${variant})` : '';
  return [`  ${label}: ${title}${chosen}`, ...(command ? [`      at ${formatDuration(atMs)}: ${command}`] : [])];
}

async function explain(name: string, options: Options): Promise<void> {
  const { scenario, variant } = await readInput(name);
  const run = await simulate(scenario, options.variant ?? variant);
  const side = { scenario, run };
  const goal = goalOf(run);
  if (!goal)
    return console.log(options.json ? '{"why":[],"remedies":[]}' : 'Nothing breaks, is stuck or is found in this run.');
  const records = new Records(run.world.model);
  const turn = await wrongTurnOf(side, { records });
  const why = whyOf(run, records, goal, turn);
  const tried: Tried[] = [];
  for await (const one of tryInTurn(remediesFor(side, goal, turn, records), (remedy) => helps(remedy, goal, run)))
    tried.push(one);
  if (options.json) {
    const remedies = tried.map(({ remedy: { kind, title, command, atMs, variant: own }, helps: helped }) => ({
      kind,
      title,
      command,
      atMs,
      variant: own,
      helps: helped,
    }));
    const sentences = why?.summary.map(({ who, text }) => ({ who, text })) ?? [];
    const cause = turn?.switch && {
      switch: turn.switch.name,
      atMs: turn.moment.atMs,
      chart: turn.reconcile?.chart,
      stage: turn.stage,
    };
    return console.log(JSON.stringify({ object: why && `${why.kind}/${why.name}`, why: sentences, cause, remedies }));
  }
  const helpful = tried.filter((one) => one.helps);
  console.log(
    [
      ...(why
        ? [`Why, of ${why.kind} ${why.name}:`, ...why.summary.map((reason) => `  ${sentenceLine(reason, why.atMs)}`)]
        : []),
      ...(turn ? turnLines(turn) : []),
      '',
      `${goal.problem} ${tallyText(tried)}`,
      ...helpful.flatMap(remedyLines),
    ].join('\n'),
  );
}

export default function register(program: Command): void {
  program
    .command('explain')
    .description('say why a run breaks or is stuck, and try what would help')
    .argument('<SCENARIO>')
    .option('--variant <name>', 'the variant to explain; the first by default')
    .option('--json', 'print one line of JSON')
    .action(explain);
}
