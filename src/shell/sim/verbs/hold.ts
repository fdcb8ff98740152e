import { bound } from '../../../engine/copy';
import type { Verb } from '../../command';
import { FOR_FLAG, HOLD_SLOT, runnersNamed, subjectOf } from '../controllers';

export default {
  name: 'hold',
  usage: 'CONTROLLER…|all [--for D]',
  summary: 'Freeze controllers, even in the middle of a reconcile.',
  completes: 'controllers',
  flags: FOR_FLAG,
  run(call, args): void {
    const runners = runnersNamed(call, args.positionals);
    call.willWrite();
    for (const runner of runners) {
      const fault = { subject: subjectOf(runner), slot: HOLD_SLOT, label: 'held', forMs: args.milliseconds('for') };
      call.world.faults.add(fault, (): (() => void) => {
        runner.hold();
        return bound(runner.resume, runner);
      });
    }
  },
} satisfies Verb;
