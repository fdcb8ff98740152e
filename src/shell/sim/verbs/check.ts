import { CHECKS } from '../../../cluster/all-checks';
import { formatDuration } from '../../../engine/duration';
import type { Verb } from '../../command';
import { failUnknown } from '../../failure';

export default {
  name: 'check',
  usage: '[NAME…]',
  summary: 'Print the findings of a check so far, and exit 1 if there are any. Without a name, of every check.',
  completes: 'checks',
  run(call, { positionals }): void {
    const known = CHECKS.map(({ name }) => name);
    for (const name of positionals) if (!known.includes(name)) failUnknown('check', name, known);
    call.reads('*');
    for (const { check, atMs, message } of call.world.engine.trace.findings) {
      if (positionals.length > 0 && !positionals.includes(check)) continue;
      call.print(`${formatDuration(atMs)} ${check}: ${message}`);
      call.exitCode = 1;
    }
  },
} satisfies Verb;
