import type { Verb } from '../../command';
import { runnersNamed } from '../controllers';

export default {
  name: 'restart',
  usage: 'CONTROLLER…|all',
  summary: 'Make controllers lose their memory and any half-done reconcile.',
  completes: 'controllers',
  run(call, args): void {
    const runners = runnersNamed(call, args.positionals);
    call.willWrite();
    for (const runner of runners) runner.restart();
  },
} satisfies Verb;
