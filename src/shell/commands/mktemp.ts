import type { Command } from '../command';
import { parseFlags } from '../flags';

export default {
  names: ['mktemp'],
  async run(call, words): Promise<void> {
    const args = parseFlags(words, { directory: { type: 'boolean', short: 'd', help: 'Make a directory.' } }, 'mktemp');
    const [template = '/tmp/tmp.XXXXXXXXXX'] = args.limited(1);
    const { fs } = call.bash;
    for (let ordinal = 1; ; ordinal++) {
      const name = template.replace(/X{3,}|$/, (marks) => String(ordinal).padStart(marks.length, '0'));
      if (await fs.exists(call.pathOf(name))) continue;
      await (args.boolean('directory') ? fs.mkdir(call.pathOf(name), { recursive: true }) : call.writeFile(name, ''));
      return call.print(name);
    }
  },
} satisfies Command;
