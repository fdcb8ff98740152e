import { ApiError } from '../../../api/errors';
import { mergePatch, valueAt } from '../../../api/merge-patch';
import { subresourceOf } from '../../../api/rest/endpoint';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { fetchTargets, readQueries, TARGET_FLAGS, type Target } from '../targets';
import { WRITE_FLAGS, Writer } from '../writer';

export default {
  name: 'scale',
  usage: 'TYPE NAME… --replicas=COUNT',
  summary: 'Set the replica count of a set, deployment or pool.',
  completes: 'objects',
  flags: {
    ...TARGET_FLAGS,
    ...WRITE_FLAGS,
    replicas: { type: 'integer', help: 'The new count.' },
    'current-replicas': { type: 'integer', help: 'Scale only if this is the present count.' },
    timeout: { type: 'duration', inert: true, help: 'How long to wait for the new count; use oc wait.' },
  },
  async run(call, args): Promise<void> {
    const replicas = args.integer('replicas') ?? fail('required flag(s) "replicas" not set');
    if (replicas < 0) fail('The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0');
    const writer = new Writer(call, args);
    const missing: ApiError[] = [];
    const targets = (await readQueries(call, args)).flatMap((query): Target[] => {
      try {
        return fetchTargets(call, args, query);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        missing.push(error);
        return [];
      }
    });
    if (targets.length === 0) fail(['no objects passed to scale', ...missing.map(({ message }) => message)].join(' '));
    for (const error of missing) call.report(error);
    const expected = args.integer('current-replicas') ?? -1;
    for (const target of targets) {
      const present = valueAt(subresourceOf(target, target.object, 'scale'), 'spec.replicas');
      if (expected >= 0 && present !== expected) fail(`Expected replicas to be ${expected}, was ${present}`);
      const result =
        writer.dryRun === 'client'
          ? mergePatch(target.object, { spec: { replicas } })
          : writer.send(target, (endpoint) => endpoint.scale(target.object, replicas));
      writer.done(target, result, 'scaled');
    }
  },
} satisfies Verb;
