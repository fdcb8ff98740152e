import type { Verb } from '../../command';
import { fail } from '../../failure';
import { serverUrl } from '../server-url';

export default {
  name: 'whoami',
  usage: '',
  summary: 'Print the user, who is always the administrator.',
  flags: {
    'show-server': { type: 'boolean', help: "Print the API server's address instead." },
    'show-context': { type: 'boolean', short: 'c', help: 'Print the context instead.' },
    'show-token': { type: 'boolean', short: 't', help: 'Fails, as for any user with a certificate.' },
    'show-console': { type: 'boolean', help: 'Fails, since there is no console.' },
  },
  run(call, args): void {
    const { server } = call.place(args);
    if (args.boolean('show-token')) fail('no token is currently in use for this session');
    if (args.boolean('show-context')) return call.print(call.context);
    if (args.boolean('show-server')) return call.print(serverUrl(server));
    if (args.boolean('show-console')) fail('unable to determine console location from the cluster');
    call.print(args.string('as') || 'system:admin');
  },
} satisfies Verb;
