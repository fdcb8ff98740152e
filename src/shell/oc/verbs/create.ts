import type { Verb } from '../../command';
import { fail } from '../../failure';
import { CREATE_FLAGS, createObject } from '../creation';
import { FILE_FLAGS, readObjects } from '../files';
import { Writer } from '../writer';

export default {
  name: 'create',
  usage: '-f FILE',
  summary: 'Create the objects of a file.',
  flags: { ...FILE_FLAGS, ...CREATE_FLAGS },
  async run(call, args): Promise<void> {
    if (args.positionals.length > 0)
      fail(
        `"create ${args.positionals[0]}" is not supported here. Use create -f with a manifest; "oc --help" lists the other forms.`,
      );
    const writer = new Writer(call, args, 'strict');
    for (const item of await readObjects(call, args, 'create'))
      call.attempt(
        () => createObject(writer, item, args.boolean('save-config')),
        `error when creating "${item.source}"`,
      );
  },
} satisfies Verb;
