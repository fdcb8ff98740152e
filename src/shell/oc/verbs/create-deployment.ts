import type { Verb } from '../../command';
import { deploymentManifest } from '../../generate/workloads';
import { CREATE_FLAGS, createGenerated, workloadOf } from '../creation';

export default {
  name: 'create deployment',
  aliases: ['create deploy'],
  usage: 'NAME --image=IMAGE [--replicas=N] [-- COMMAND…]',
  summary: 'Create a Deployment.',
  flags: {
    ...CREATE_FLAGS,
    image: { type: 'string', help: 'The image of its container.' },
    replicas: { type: 'integer', short: 'r', help: 'How many pods; 1 by default.' },
    port: { type: 'integer', inert: true, help: 'The port of its container.' },
  },
  run: (call, args) =>
    createGenerated(call, args, deploymentManifest({ ...workloadOf(args), replicas: args.integer('replicas') ?? 1 })),
} satisfies Verb;
