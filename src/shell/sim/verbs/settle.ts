import { formatDuration } from '../../../engine/duration';
import type { Verb } from '../../command';

export default {
  name: 'settle',
  usage: '[--timeout D]',
  summary: 'Let time pass until no work, cloud operation or deadline is left.',
  flags: { timeout: { type: 'span', help: "The longest to wait; the scenario's settle time by default." } },
  async run(call, args): Promise<void> {
    args.limited(0);
    const limitMs = args.milliseconds('timeout') ?? call.world.settings.settleMs;
    if (!(await call.settle(limitMs))) call.warn(`Controllers were still at work after ${formatDuration(limitMs)}.`);
  },
} satisfies Verb;
