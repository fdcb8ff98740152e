import type { Verb } from '../../command';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';
import { DATA_FLAGS, readData } from '../data-flags';

function base64Of(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
}

export default {
  name: 'create secret generic',
  usage: 'NAME [--from-literal=KEY=VALUE] [--from-file=[KEY=]FILE]',
  summary: 'Create a Secret.',
  flags: { ...CREATE_FLAGS, ...DATA_FLAGS, type: { type: 'string', help: 'Its type; Opaque by default.' } },
  async run(call, args): Promise<void> {
    const entries = Object.entries(await readData(call, args));
    const data = Object.fromEntries(entries.map(([key, text]) => [key, base64Of(text)]));
    const type = args.string('type') ?? 'Opaque';
    createGenerated(call, args, { apiVersion: 'v1', kind: 'Secret', metadata: { name: soleName(args) }, type, data });
  },
} satisfies Verb;
