import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Arguments } from '../../flags';
import type { Invocation } from '../../invocation';
import { alignColumns } from '../table';

const ACTIONS: Record<string, (call: Invocation, args: Arguments, name: string | undefined) => void> = {
  'current-context': (call) => call.print(call.context),
  'use-context'(call, _, name = fail('name a context; "oc config get-contexts" lists them')): void {
    call.serverOf(name);
    call.context = name;
    call.print(`Switched to context "${name}".`);
  },
  'set-context'(call, args, name = call.context): void {
    call.script.kubeconfig.namespaces[call.serverOf(name)] =
      args.string('namespace') || fail('only --namespace can be set here');
    call.print(`Context "${name}" modified.`);
  },
  'get-contexts'(call, args): void {
    const { context } = call;
    const { namespaces } = call.script.kubeconfig;
    call.reads('*');
    if (args.has('output')) return call.print(call.contexts().join('\n'));
    const rows = call.contexts().map((name) => {
      const server = call.serverOf(name);
      return [name === context ? '*' : '', name, server, 'user', namespaces[server] ?? 'default'];
    });
    call.stdout += alignColumns([['CURRENT', 'NAME', 'CLUSTER', 'AUTHINFO', 'NAMESPACE'], ...rows]);
  },
};

export default {
  name: 'config',
  usage: 'current-context | get-contexts | use-context NAME | set-context --current --namespace=NAMESPACE',
  summary: 'Print or change which cluster and namespace commands go to.',
  opens: Object.keys(ACTIONS),
  completes: 'contexts',
  flags: {
    current: { type: 'boolean', help: 'For set-context: the current context.' },
    output: { type: 'string', short: 'o', choices: ['name'], help: 'For get-contexts: print only the names.' },
  },
  run(call, args): void {
    const [action = '', name] = args.limited(2);
    if (!Object.hasOwn(ACTIONS, action)) failUnknown('config command', action, Object.keys(ACTIONS));
    ACTIONS[action]?.(call, args, name);
  },
} satisfies Verb;
