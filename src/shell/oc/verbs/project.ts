import { Namespaces } from '../../../api/kinds/core';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { serverUrl } from '../server-url';

export default {
  name: 'project',
  usage: '[NAMESPACE]',
  summary: 'Print or change the current namespace.',
  completes: 'namespaces',
  flags: { short: { type: 'boolean', short: 'q', help: 'Print only the name.' } },
  run(call, args): void {
    const { server, namespace } = call.place(args);
    const [wanted] = args.positionals;
    if (wanted !== undefined) {
      call.reads(Namespaces.id);
      if (!call.world.api.view(server).get(Namespaces, undefined, wanted))
        fail(`A project named "${wanted}" does not exist on "${serverUrl(server)}".`);
      call.script.kubeconfig.namespaces[server] = wanted;
    }
    const lead = wanted === undefined ? 'Using' : wanted === namespace ? 'Already on' : 'Now using';
    const name = wanted ?? namespace;
    call.print(args.boolean('short') ? name : `${lead} project "${name}" on server "${serverUrl(server)}".`);
  },
} satisfies Verb;
