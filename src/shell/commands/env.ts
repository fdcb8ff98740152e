import type { Command } from '../command';
import { splitAt } from '../flags';
import { readOptions } from '../text/options';

/** `env` and `printenv`, which see only what is exported. */
export default {
  names: ['env', 'printenv'],
  local: true,
  async run(call, words): Promise<void> {
    const options = readOptions(call.name, words, '+ u|unset: i|ignore-environment');
    const { operands } = options;
    const kept = Object.entries(options.has('i') ? {} : call.exported).filter(
      ([name]) => !options.all('u').includes(name),
    );
    const env = new Map(kept);
    while (call.name === 'env' && operands[0]?.includes('=')) {
      const [name, value = ''] = splitAt(operands.shift() ?? '', '=');
      env.set(name, value);
    }
    if (operands.length === 0) return env.forEach((value, name) => call.print(`${name}=${value}`));
    if (call.name === 'env') {
      const { stdout, stderr, exitCode } = await call.execute(operands, { env: Object.fromEntries(env) });
      return void Object.assign(call, { stdout, stderr, exitCode });
    }
    for (const value of operands.map((name) => env.get(name))) {
      if (value === undefined) call.exitCode = 1;
      else call.print(value);
    }
  },
} satisfies Command;
