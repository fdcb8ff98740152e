import type { Verb } from '../../command';
import { fail } from '../../failure';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';

export default {
  name: 'create priorityclass',
  aliases: ['create pc'],
  usage: 'NAME --value=N',
  summary: 'Create a PriorityClass.',
  flags: {
    ...CREATE_FLAGS,
    value: { type: 'string', help: 'The priority of its pods.' },
    'global-default': { type: 'boolean', help: 'Give it to pods that name no class.' },
    description: { type: 'string', help: 'What it is for.' },
    'preemption-policy': {
      type: 'string',
      choices: ['PreemptLowerPriority', 'Never'],
      help: 'Whether its pods make room for themselves.',
    },
  },
  run(call, args): void {
    const value = args.string('value') ?? '0';
    if (!/^[-+]?\d+$/.test(value)) fail(`invalid argument "${value}" for "--value" flag: not a whole number`);
    createGenerated(call, args, {
      apiVersion: 'scheduling.k8s.io/v1',
      kind: 'PriorityClass',
      metadata: { name: soleName(args) },
      value: Number(value),
      globalDefault: args.boolean('global-default') || undefined,
      description: args.string('description'),
      preemptionPolicy: args.string('preemption-policy') ?? 'PreemptLowerPriority',
    });
  },
} satisfies Verb;
