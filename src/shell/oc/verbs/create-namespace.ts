import type { Verb } from '../../command';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';

export default {
  name: 'create namespace',
  aliases: ['create ns'],
  usage: 'NAME',
  summary: 'Create a namespace.',
  flags: CREATE_FLAGS,
  run: (call, args) =>
    createGenerated(call, args, { apiVersion: 'v1', kind: 'Namespace', metadata: { name: soleName(args) } }),
} satisfies Verb;
