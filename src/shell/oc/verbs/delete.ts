import type { Verb } from '../../command';
import { awaitRemoval, remove, REMOVAL_FLAGS } from '../removal';
import { fetchTargets, readQueries, TARGET_FLAGS, type Target } from '../targets';
import { WRITE_FLAGS, Writer } from '../writer';

export default {
  name: 'delete',
  usage: 'TYPE NAME… | TYPE/NAME… | TYPE -l SELECTOR | TYPE --all | -f FILE',
  summary: 'Delete objects, and wait until they are gone.',
  completes: 'objects',
  flags: {
    ...TARGET_FLAGS,
    ...WRITE_FLAGS,
    ...REMOVAL_FLAGS,
    output: { type: 'string', short: 'o', choices: ['name'], help: 'Print only the names.' },
    now: { type: 'boolean', help: 'The same as --grace-period=1.' },
    'ignore-not-found': { type: 'boolean', help: 'An object that does not exist is no error.' },
  },
  async run(call, args): Promise<void> {
    const writer = new Writer(call, args);
    const queries = await readQueries(call, args);
    const forced = args.boolean('force') && (args.integer('grace-period') ?? 0) <= 0;
    if (forced)
      call.warn(
        'Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.',
      );
    const removed: Target[] = [];
    for (const query of queries) {
      const during = query.source && `error when deleting "${query.source}"`;
      for (const target of call.attempt(() => fetchTargets(call, args, query), during) ?? []) {
        call.attempt(() => {
          remove(writer, args, target, forced);
          removed.push(target);
        }, during);
      }
    }
    if (removed.length === 0 && call.exitCode === 0 && queries.some(({ name }) => name === undefined))
      call.print('No resources found');
    if (args.boolean('wait', true) && !writer.dryRun) await awaitRemoval(call, args, removed);
  },
} satisfies Verb;
