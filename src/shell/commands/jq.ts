import type { Command } from '../command';
import { runJq } from '../jq/run';

export default {
  names: ['jq'],
  async run(call, words): Promise<void> {
    Object.assign(call, await runJq(call, words, call.stdinBytes));
  },
} satisfies Command;
