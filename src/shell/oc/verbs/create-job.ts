import type { Verb } from '../../command';
import { jobManifest } from '../../generate/workloads';
import { CREATE_FLAGS, createGenerated, workloadOf } from '../creation';

export default {
  name: 'create job',
  usage: 'NAME --image=IMAGE [-- COMMAND…]',
  summary: 'Create a Job.',
  flags: { ...CREATE_FLAGS, image: { type: 'string', help: 'The image of its container.' } },
  run: (call, args) => createGenerated(call, args, jobManifest(workloadOf(args))),
} satisfies Verb;
