import type { Verb } from '../../command';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';
import { DATA_FLAGS, readData } from '../data-flags';

export default {
  name: 'create configmap',
  aliases: ['create cm'],
  usage: 'NAME [--from-literal=KEY=VALUE] [--from-file=[KEY=]FILE]',
  summary: 'Create a ConfigMap.',
  flags: { ...CREATE_FLAGS, ...DATA_FLAGS },
  async run(call, args): Promise<void> {
    const data = await readData(call, args);
    createGenerated(call, args, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: soleName(args) }, data });
  },
} satisfies Verb;
