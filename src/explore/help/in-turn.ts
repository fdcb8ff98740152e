import { count } from '../../engine/order';
import { plural } from '../../engine/rule';
import type { Remedy } from './remedies';

// Apart from the remedies, so that the page can use it without the simulator.

export interface Tried {
  remedy: Remedy;
  helps: boolean;
}

/** Tries each remedy, but none of a series after the first that helps. */
export async function* tryInTurn(
  remedies: readonly Remedy[],
  test: (remedy: Remedy, index: number) => Promise<boolean>,
): AsyncGenerator<Tried> {
  const ended = new Set<string>();
  for (const [index, remedy] of remedies.entries()) {
    if (remedy.series && ended.has(remedy.series)) continue;
    const helps = await test(remedy, index);
    if (helps && remedy.series) ended.add(remedy.series);
    yield { remedy, helps };
  }
}

export function tallyText(tried: readonly Tried[]): string {
  const helpful = count(tried, ({ helps }) => helps);
  return `Of ${plural(tried.length, 'remedy', 'remedies')} tried, ${helpful || 'none'} ${helpful > 1 ? 'help' : 'helps'}.`;
}

export const KIND_NAMES: Record<Remedy['kind'], string> = {
  workaround: 'workaround',
  command: 'command',
  release: 'later release',
  variant: 'variant',
  switch: 'change of code',
};
