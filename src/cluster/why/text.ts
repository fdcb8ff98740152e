import { formatDuration } from '../../engine/duration';
import type { Ranked } from '../../engine/rule';
import type { Explanation } from './explain';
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
  const { atMs, who, text, command, untilMs, release, ranking = [], comparisons, switches, citation } = reason;
  const details = [
    command && `$ ${command.replace(/\s*\n\s*/g, ' ')}`,
    holding && untilMs !== undefined && `Until ${formatDuration(untilMs)}.`,
    holding && release && `To release it: ${release}`,
    ...rankingLines(ranking, own),
    ...comparisons.map(
      ({ guard, held, values }) =>
        `${guard}: ${held ? 'yes' : 'no'} (${values.map(({ name, text: value }) => `${name} ${value}`).join(', ')})`,
    ),
    ...switches.map(({ name, position }) => `Switch ${name}: ${position}`),
    citation && `Rule ${citation.rule}, ${citation.basis}${citation.source ? `: ${citation.source.url}` : ''}`,
  ];
  const when = atMs < 0 ? 'before the start' : formatDuration(atMs);
  return [`  [${when}] ${who}: ${text}`, ...details.flatMap((line) => (line ? [`      ${line}`] : []))];
}

/** As `sim why` prints it: the short answer, a sentence a line, and unless `brief` all that is behind it. */
export function explanationText({ name, summary, holds, causes }: Explanation, brief: boolean): string {
  const section = (title: string, reasons: Reason[]): string[] =>
    brief || reasons.length === 0
      ? []
      : ['', title, ...reasons.flatMap((reason) => reasonLines(reason, name, reasons === holds))];
  return [
    ...summary.map(({ who, text }) => `${who}: ${text}`),
    ...section('What it is waiting for:', holds),
    ...section('How it came to this:', causes),
  ].join('\n');
}
