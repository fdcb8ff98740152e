import type { Verb } from '../../command';
import { fail } from '../../failure';
import { cronJobManifest } from '../../generate/workloads';
import { CREATE_FLAGS, createGenerated, workloadOf } from '../creation';

export default {
  name: 'create cronjob',
  aliases: ['create cj'],
  usage: "NAME --image=IMAGE --schedule='0 * * * *' [-- COMMAND…]",
  summary: 'Create a CronJob.',
  flags: {
    ...CREATE_FLAGS,
    image: { type: 'string', help: 'The image of its container.' },
    schedule: { type: 'string', help: 'When it runs, as cron writes it.' },
    restart: { type: 'string', choices: ['OnFailure', 'Never'], help: 'The restart policy of its pods.' },
  },
  run(call, args): void {
    const schedule = args.string('schedule') || fail('required flag(s) "schedule" not set');
    createGenerated(call, args, cronJobManifest(workloadOf(args), schedule, args.string('restart') ?? 'OnFailure'));
  },
} satisfies Verb;
