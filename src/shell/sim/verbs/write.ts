import type { WriteFault } from '../../../runtime/process';
import { formatDuration } from '../../../engine/duration';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import type { Arguments } from '../../flags';
import { FOR_FLAG, runnerNamed, subjectOf } from '../controllers';

function faultOf(args: Arguments): [WriteFault, string] {
  const delayMs = args.milliseconds('delay');
  if ([delayMs !== undefined, args.boolean('fail'), args.boolean('crash')].filter(Boolean).length !== 1)
    fail('give exactly one of --delay D, --fail and --crash');
  if (delayMs !== undefined) return [{ effect: 'delay', delayMs }, `is ${formatDuration(delayMs)} late`];
  return args.boolean('fail') ? [{ effect: 'fail' }, 'fails'] : [{ effect: 'crash' }, 'ends in a crash'];
}

export default {
  name: 'write',
  usage: 'CONTROLLER --nth N --delay D|--fail|--crash',
  summary: "Disturb a controller's Nth write from now.",
  completes: 'controllers',
  flags: {
    nth: { type: 'integer', help: 'Which write; the next by default.' },
    delay: { type: 'span', help: 'It reaches the server this much later.' },
    fail: { type: 'boolean', help: 'The server refuses it.' },
    crash: { type: 'boolean', help: 'The controller restarts as soon as it is made.' },
    ...FOR_FLAG,
  },
  run(call, args): void {
    const runner = runnerNamed(call, args.limited(1)[0]);
    const nth = args.integer('nth') ?? 1;
    if (nth < 1) fail('--nth counts from 1');
    const [fault, effect] = faultOf(args);
    call.willWrite();
    const [subject, slot] = [subjectOf(runner), `write ${nth} after ${call.world.engine.clock.nowMs}`];
    const { faults } = call.world;
    faults.add({ subject, slot, label: `write ${nth} ${effect}`, forMs: args.milliseconds('for') }, () =>
      runner.process.disturbWrite(nth, fault, () => void faults.end(subject, slot)),
    );
  },
} satisfies Verb;
