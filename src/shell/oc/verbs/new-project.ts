import { Namespaces } from '../../../api/kinds/core';
import type { Verb } from '../../command';
import { soleName } from '../creation';
import { serverUrl } from '../server-url';

export default {
  name: 'new-project',
  usage: 'NAME',
  summary: 'Create a namespace, and make it the current one.',
  run(call, args): void {
    const name = soleName(args);
    const { server } = call.place(args);
    call.client(server).create(Namespaces, { metadata: { name } });
    call.script.kubeconfig.namespaces[server] = name;
    call.print(`Now using project "${name}" on server "${serverUrl(server)}".`);
  },
} satisfies Verb;
