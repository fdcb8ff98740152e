import type { Verb } from '../../command';
import { CREATE_FLAGS, createObject } from '../creation';
import { FILE_FLAGS, readObjects } from '../files';
import { withLastApplied } from '../last-applied';
import { awaitRemoval, remove, REMOVAL_FLAGS } from '../removal';
import { lookUp } from '../targets';
import { SUBRESOURCE_FLAGS, subresourceFlag, Writer } from '../writer';

export default {
  name: 'replace',
  usage: '-f FILE',
  summary: 'Replace objects with those of a file.',
  flags: {
    ...FILE_FLAGS,
    ...CREATE_FLAGS,
    ...SUBRESOURCE_FLAGS,
    ...REMOVAL_FLAGS,
    force: { type: 'boolean', help: 'Delete each object, and create it anew.' },
  },
  async run(call, args): Promise<void> {
    const writer = new Writer(call, args, 'strict');
    const items = await readObjects(call, args, 'replace');
    const [force, saveConfig] = [args.boolean('force'), args.boolean('save-config')];
    if (force) {
      const existing = items.flatMap((item) => lookUp(call, args, item));
      for (const target of existing) remove(writer, args, target);
      if (!writer.dryRun) await awaitRemoval(call, args, existing);
    }
    for (const item of items) {
      call.attempt(() => {
        if (force || writer.dryRun === 'client') return createObject(writer, item, saveConfig, 'replaced');
        const manifest = saveConfig ? withLastApplied(item.manifest) : item.manifest;
        const named = { metadata: { name: item.name, namespace: item.namespace } };
        writer.done(
          item,
          writer.send(item, (endpoint) => endpoint.replace(named, manifest, subresourceFlag(args))),
          'replaced',
        );
      }, `error when replacing "${item.source}"`);
    }
  },
} satisfies Verb;
