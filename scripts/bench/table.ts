import type { Row } from './measure';

export function heading(baseline: string): string {
  return `| Work | \`${baseline}\` | Now | Gain | Goal |\n|---|---|---|---|---|`;
}

function amountOf({ amount, unit }: Row): string {
  return `${amount.toLocaleString('en-US', { maximumFractionDigits: amount < 50 ? 1 : 0 })} ${unit}`;
}

/** A gain above 1 is for the better. */
export function lineOf(now: Row, before: Row | undefined): string {
  const gain = before && (now.moreIsBetter ? now.amount / before.amount : before.amount / now.amount);
  return `| ${[now.work, before ? amountOf(before) : '', amountOf(now), gain?.toFixed(2) ?? '', now.goal ?? ''].join(' | ')} |`;
}
