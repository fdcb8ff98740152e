import type { Verb } from '../../command';
import { ROLLOUT_USAGE, ROLLOUT_WRITE_FLAGS, setPaused } from '../rollout/workloads';

export default {
  name: 'rollout resume',
  usage: ROLLOUT_USAGE,
  summary: 'Let a paused Deployment roll out again.',
  completes: 'objects',
  flags: ROLLOUT_WRITE_FLAGS,
  run: (call, args) => setPaused(call, args, false),
} satisfies Verb;
