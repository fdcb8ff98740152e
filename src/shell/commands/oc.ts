import { commandWithVerbs, type Verb } from '../command';
import { PLACE_FLAGS } from '../invocation';

export default commandWithVerbs(['oc', 'kubectl'], {
  summary: 'oc and kubectl control the simulated cluster.',
  hintName: 'kubectl',
  verbs: Object.values(import.meta.glob<Verb>('../oc/verbs/*.ts', { eager: true, import: 'default' })),
  flags: {
    ...PLACE_FLAGS,
    kubeconfig: { type: 'string', inert: true, help: 'A configuration file; use --context instead.' },
    'request-timeout': { type: 'string', inert: true, help: 'How long one request may take.' },
    'insecure-skip-tls-verify': { type: 'boolean', inert: true, help: 'Do not check certificates.' },
    as: { type: 'string', inert: true, help: 'The user to act as.' },
    v: { type: 'integer', short: 'v', inert: true, help: 'The log level.' },
  },
});
