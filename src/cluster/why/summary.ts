import type { Reason } from './reason';

const MAX_SENTENCES = 3;

function sentencesIn({ text }: Reason): number {
  return text.split(/[.!?]\s+(?=\S)/).length;
}

/**
 * Picks the reasons of the short answer, and keeps their order. Unexpected decisions come first, then the
 * decision itself, what holds it back, the last turn of the chain, the command behind it, and the links between, nearest first.
 */
export function summarise(chain: Reason[], sequel: Reason[], holds: Reason[], key: string): Reason[] {
  const all = [...chain, ...sequel, ...holds];
  const own = holds.filter(({ subject = key, pitfall }) => subject === key && !pitfall);
  const byWeight = new Set([
    ...[...holds, ...chain.toReversed()].filter(({ pitfall }) => pitfall),
    ...chain.slice(-1),
    ...own.slice(0, 1),
    ...chain
      .slice(0, -1)
      .filter(({ role }) => role === 'turn')
      .slice(-1),
    ...chain.slice(0, 1),
    ...own.slice(1, 2),
    ...(all.some(({ pitfall }) => pitfall) ? [] : holds.slice(0, 1)),
    ...chain.toReversed().filter(({ role }) => role !== 'routine'),
    ...sequel,
  ]);
  const picked = new Set<Reason>();
  let sentences = 0;
  for (const reason of byWeight) {
    if (sentences + sentencesIn(reason) > MAX_SENTENCES && picked.size > 0) continue;
    picked.add(reason);
    sentences += sentencesIn(reason);
  }
  return all.filter((reason) => picked.has(reason));
}
