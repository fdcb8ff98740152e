import type { Verb } from '../../command';
import { ROLLOUT_USAGE, ROLLOUT_WRITE_FLAGS, setPaused } from '../rollout/workloads';

export default {
  name: 'rollout pause',
  usage: ROLLOUT_USAGE,
  summary: 'Stop a Deployment from rolling out changes of its template.',
  completes: 'objects',
  flags: ROLLOUT_WRITE_FLAGS,
  run: (call, args) => setPaused(call, args, true),
} satisfies Verb;
