import type { Command } from '../command';
import { Failure } from '../failure';

/** The uses of just-bash's commands that read the real clock or real chance. */
const REFUSED: Record<string, [RegExp, string]> = {
  ls: [/^-[^-]*[lt]/, 'files have no times here. Use ls without -l and -t.'],
  find: [/^-([acm](time|min)|newer|printf|ls)$/, 'files have no times here. Select them by name or type.'],
};

export default {
  names: Object.keys(REFUSED),
  run(call, words): Promise<void> {
    const [pattern, advice] = REFUSED[call.name] ?? [];
    if (words.some((word) => !!pattern?.test(word))) throw new Failure(`${call.name}: ${advice}`, 2);
    return call.delegate(words);
  },
} satisfies Command;
