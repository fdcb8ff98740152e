import { valueAt } from '../../../api/merge-patch';
import type { StringMap } from '../../../api/object';
import { listIn } from '../../../platforms/fields';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt } from '../../flags';
import { withoutUnset } from '../../manifests';
import { findTargets, TARGET_FLAGS, titleOf } from '../targets';
import { WRITE_FLAGS, Writer } from '../writer';

function amounts(pairs: string[]): StringMap | undefined {
  const entries = pairs.map((pair) => {
    const [resource, amount] = splitAt(pair, '=');
    return [resource, amount ?? fail(`invalid argument syntax ${pair}, expected <resource>=<value>`)];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export default {
  name: 'set resources',
  usage: 'TYPE NAME… --requests=cpu=1,memory=1Gi',
  summary: "Set the requests and limits of a workload's pods.",
  completes: 'objects',
  flags: {
    ...TARGET_FLAGS,
    ...WRITE_FLAGS,
    requests: { type: 'list', help: 'Such as cpu=500m,memory=1Gi.' },
    limits: { type: 'list', help: 'Such as cpu=1,nvidia.com/gpu=1.' },
    containers: { type: 'string', short: 'c', help: 'Only this container.' },
  },
  async run(call, args): Promise<void> {
    if (!args.has('requests') && !args.has('limits')) fail('you must specify an update to requests or limits');
    const resources = withoutUnset({ requests: amounts(args.list('requests')), limits: amounts(args.list('limits')) });
    const only = args.string('containers') ?? '*';
    const writer = new Writer(call, args);
    for (const target of await findTargets(call, args)) {
      const containers = listIn(valueAt(target.object, 'spec.template.spec.containers'))
        .filter(({ name }) => only === '*' || name === only)
        .map(({ name }) => ({ name, resources }));
      if (containers.length === 0) fail(`${titleOf(target)} has no such container in a pod template`);
      const patch = { spec: { template: { spec: { containers } } } };
      const result = writer.send(target, (endpoint) => endpoint.patch(target.object, 'strategic', patch));
      writer.done(target, result, 'resource requirements updated');
    }
  },
} satisfies Verb;
