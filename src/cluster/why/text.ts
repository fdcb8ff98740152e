import { formatDuration } from '../../engine/duration';
import type { Ranked } from '../../engine/rule';
import type { Explanation } from './explain';
import { lastedText } from './lasted';
import type { Reason } from './reason';

const MAX_RANKED = 10;

function rankingLines(ranking: Ranked[], own: string): string[] {
  return ranking.flatMap(({ name, score, reason, chosen }, index) =>
    index < MAX_RANKED || name === own
      ? [`${index + 1}. ${name}: ${Number(score.toFixed(3))}, ${reason}${chosen ? ' (chosen)' : ''}`]
      : [],
  );
}

function reasonLines(reason: Reason, own: string, holding: boolean): string[] {
  const { atMs, who, text, command, untilMs, release, ranking = [], comparisons, switches, citation, stage } = reason;
  const details = [
    command && `$ ${command.replace(/\s*\n\s*/g, ' ')}`,
    holding && untilMs !== undefined && `Until ${formatDuration(untilMs)}.`,
    holding && release && `To release it: ${release}`,
    ...rankingLines(ranking, own),
    ...comparisons.map(
      ({ guard, held, values }) =>
        `${guard}: ${held ? 'yes' : 'no'} (${values.map(({ name, text: value }) => `${name} ${value}`).join(', ')})`,
    ),
    reason.unusual && stage && `Stage ${stage.chart}/${stage.state}`,
    ...switches.map(({ name, switchValue }) => `Switch ${name}: ${switchValue}`),
    citation && `Rule ${citation.rule}, ${citation.basis}${citation.source ? `: ${citation.source.url}` : ''}`,
  ];
  const when = atMs < 0 ? 'before the start' : formatDuration(atMs);
  return [`  [${when}] ${who}: ${text}`, ...details.flatMap((line) => (line ? [`      ${line}`] : []))];
}

/** One sentence of a short answer, as of `atMs`. */
export function sentenceLine(reason: Reason, atMs: number): string {
  const lasted = lastedText(reason, atMs);
  return `${reason.who}${lasted ? `, ${lasted}` : ''}: ${reason.text}`;
}

/** As `sim why` prints it: the short answer, a sentence a line, and unless `brief` all that is behind it. */
export function explanationText({ name, atMs, summary, holds, causes }: Explanation, brief: boolean): string {
  const section = (title: string, reasons: Reason[]): string[] =>
    brief || reasons.length === 0
      ? []
      : ['', title, ...reasons.flatMap((reason) => reasonLines(reason, name, reasons === holds))];
  return [
    ...summary.map((reason) => sentenceLine(reason, atMs)),
    ...section('What it is waiting for:', holds),
    ...section('How it came to this:', causes),
  ].join('\n');
}
