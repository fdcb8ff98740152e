import { faithfulFilter } from '../bash/jq-assignments';
import type { Command } from '../command';

/** How many words follow each option that takes any. */
const OPERANDS = new Map(
  Object.entries({ '--arg': 2, '--argjson': 2, '--slurpfile': 2, '--rawfile': 2, '--indent': 1 }),
);

export default {
  names: ['jq'],
  run(call, words): Promise<void> {
    let at = 0;
    while (/^--?[a-zA-Z]/.test(words[at] ?? '')) at += 1 + (OPERANDS.get(words[at] ?? '') ?? 0);
    return call.delegate(words.map((word, index): string => (index === at ? faithfulFilter(word) : word)));
  },
} satisfies Command;
