import { sameJson } from '../../../api/merge-patch';
import { LAST_APPLIED } from '../../../api/metadata';
import { annotationOf, type KubeObject } from '../../../api/object';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { createObject } from '../creation';
import { FILE_FLAGS, readObjects, type FileObject } from '../files';
import { applied } from '../last-applied';
import { lookUp } from '../targets';
import { VALIDATE_FLAGS, WRITE_FLAGS, Writer } from '../writer';

const SERVER_SIDE = 'serverside-applied';

function update(writer: Writer, item: FileObject, current: KubeObject, serverSide: boolean): void {
  if (!serverSide && annotationOf(current, LAST_APPLIED) === undefined)
    writer.call.warn(
      `Warning: resource ${item.kind.plural}/${item.name} is missing the ${LAST_APPLIED} annotation which is required by kubectl apply. kubectl apply should only be used on resources created declaratively by either kubectl create --save-config or kubectl apply. The missing annotation will be patched automatically.`,
    );
  const merged = applied(current, item.manifest);
  const result =
    writer.dryRun === 'client' ? merged : writer.send(item, (endpoint) => endpoint.replace(current, merged));
  writer.done(item, result, serverSide ? SERVER_SIDE : sameJson(result, current) ? 'unchanged' : 'configured');
}

export default {
  name: 'apply',
  usage: '-f FILE',
  summary: 'Create the objects of a file, or bring them in line with it.',
  flags: {
    ...FILE_FLAGS,
    ...WRITE_FLAGS,
    ...VALIDATE_FLAGS,
    'server-side': { type: 'boolean', inert: true, help: 'Track which writer owns each field.' },
    'force-conflicts': { type: 'boolean', inert: true, help: 'Take fields over from other writers.' },
    force: { type: 'boolean', inert: true, help: 'Delete and create anew what cannot be patched.' },
  },
  async run(call, args): Promise<void> {
    if (args.positionals.length > 0) fail(`Unexpected args: [${args.positionals.join(' ')}]`);
    const writer = new Writer(call, args, 'strict');
    const serverSide = args.boolean('server-side');
    for (const item of await readObjects(call, args, 'apply')) {
      const [existing] = lookUp(call, args, item);
      call.attempt(
        () => {
          if (!item.name)
            fail(
              `an object in "${item.source}" has no metadata.name, which apply needs; generateName works with create`,
            );
          if (existing) update(writer, item, existing.object, serverSide);
          else createObject(writer, item, true, serverSide ? SERVER_SIDE : undefined);
        },
        `error when ${existing ? 'patching' : 'creating'} "${item.source}"`,
      );
    }
  },
} satisfies Verb;
