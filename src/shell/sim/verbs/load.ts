import { restore, type Saved } from '../../../cluster/restore';
import type { Verb } from '../../command';
import { PLACE_FLAGS } from '../../invocation';
import { FILE_FLAGS, readObjects } from '../../oc/files';
import { titleOf } from '../../oc/targets';
import { Writer } from '../../oc/writer';

export default {
  name: 'load',
  usage: '-f FILE',
  summary:
    'Restore objects as they stand: status, owners, ages, deletion under way. Their instances and Nodes are supplied.',
  flags: { ...FILE_FLAGS, ...PLACE_FLAGS },
  async run(call, args): Promise<void> {
    args.limited(0);
    const { world } = call;
    const writer = new Writer(call, args);
    const saved = (await readObjects(call, args, 'load')).flatMap((item): Saved[] => {
      const during = `error when loading "${item.source}"`;
      const object = call.attempt(() => writer.send(item, (endpoint) => endpoint.toStored(item.manifest)), during);
      return object ? [{ kind: item.kind, object }] : [];
    });
    if (call.exitCode !== 0) return call.warn('Nothing was loaded.');
    for (const object of restore(world, call.client(call.place(args).server), saved))
      call.print(`${titleOf({ kind: world.api.catalog.ensure(object), object })} loaded`);
  },
} satisfies Verb;
