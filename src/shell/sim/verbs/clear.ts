import type { Verb } from '../../command';

export default {
  name: 'clear',
  usage: '',
  summary: 'End every fault.',
  run(call, args): void {
    args.limited(0);
    call.willWrite();
    call.world.faults.clear();
  },
} satisfies Verb;
