import type { Verb } from '../../command';
import { HOLD_SLOT, runnersNamed, subjectOf } from '../controllers';

export default {
  name: 'resume',
  usage: 'CONTROLLER…|all',
  summary: 'Let held controllers catch up.',
  completes: 'controllers',
  run(call, args): void {
    const runners = runnersNamed(call, args.positionals);
    call.willWrite();
    for (const runner of runners) call.world.faults.end(subjectOf(runner), HOLD_SLOT);
  },
} satisfies Verb;
