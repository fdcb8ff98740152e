import { commandWithVerbs, type Verb } from '../command';
import { KUBECONFIG_FLAG, PLACE_FLAGS } from '../invocation';
import { readTemplateFile } from '../oc/output';

export default commandWithVerbs(['oc', 'kubectl', 'k'], {
  summary: 'oc and kubectl control the simulated cluster.',
  hintName: 'kubectl',
  prepare: readTemplateFile,
  verbs: Object.values(import.meta.glob<Verb>('../oc/verbs/*.ts', { eager: true, import: 'default' })),
  flags: {
    ...PLACE_FLAGS,
    ...KUBECONFIG_FLAG,
    'request-timeout': { type: 'string', inert: true, help: 'How long one request may take.' },
    'insecure-skip-tls-verify': { type: 'boolean', inert: true, help: 'Do not check certificates.' },
    as: { type: 'string', inert: true, help: 'The user to act as.' },
    v: { type: 'integer', short: 'v', inert: true, help: 'The log level.' },
  },
});
