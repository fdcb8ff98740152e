import { isA } from '../../../api/kind';
import { ConfigMaps, Secrets } from '../../../api/kinds/core';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { findTargets, showContent, titleOf } from '../targets';

function decode(base64: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

export default {
  name: 'extract',
  usage: 'secret/NAME|configmap/NAME [--to=DIRECTORY|-]',
  summary: 'Write each key of a Secret or ConfigMap to a file.',
  completes: 'objects',
  flags: {
    to: { type: 'string', help: 'The directory, or - for standard output.' },
    keys: { type: 'list', help: 'Only these keys.' },
    confirm: { type: 'boolean', help: 'Overwrite files that exist.' },
  },
  async run(call, args): Promise<void> {
    const directory = args.string('to') ?? '.';
    for (const target of await findTargets(call, args)) {
      const { object } = target;
      if (!isA(Secrets, object) && !isA(ConfigMaps, object)) fail(`${titleOf(target)} has no keys to extract`);
      showContent(call, [target]);
      for (const [key, stored] of Object.entries(object.data ?? {})) {
        if (args.has('keys') && !args.list('keys').includes(key)) continue;
        const text = target.kind.id === Secrets.id ? decode(stored) : stored;
        if (directory === '-') {
          call.warn(`# ${key}`);
          call.print(text.replace(/\n$/, ''));
          continue;
        }
        const file = `${directory.replace(/\/$/, '')}/${key}`.replace(/^\.\//, '');
        if (!args.boolean('confirm') && (await call.bash.fs.exists(call.pathOf(file))))
          fail(`${key}: file exists, pass --confirm to overwrite`);
        await call.writeFile(file, text);
        call.print(file);
      }
    }
  },
} satisfies Verb;
