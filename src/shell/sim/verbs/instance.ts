import { nameOf } from '../../../api/object';
import type { Instance } from '../../../cloud/instance';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import { PLACE_FLAGS, type Invocation } from '../../invocation';
import { FOR_FLAG } from '../controllers';
import { allMachines, bareName, instanceNamed } from '../machines';

const ACTIONS = ['stop', 'start', 'terminate', 'interrupt'];
const SLOT = 'power';

function requireInstance(call: Invocation, name: string, namespace: string): Instance {
  const instance = instanceNamed(call, name, namespace);
  if (instance) return instance;
  const names = [...new Set(allMachines(call).map(nameOf))];
  return names.includes(name) ? fail(`Machine "${name}" has no instance.`) : failUnknown('Machine', name, names);
}

export default {
  name: 'instance',
  usage: 'stop|start|terminate|interrupt MACHINE… [--for D]',
  summary: "Act on a Machine's instance behind the controllers' backs. Its Node turns Unknown 40 or 50 s later.",
  opens: ACTIONS,
  completes: 'machines',
  flags: { ...FOR_FLAG, ...PLACE_FLAGS },
  run(call, args): void {
    const [action = '', ...names] = args.positionals;
    if (!ACTIONS.includes(action)) failUnknown('action', action, ACTIONS);
    if (names.length === 0) fail(`name a Machine: sim instance ${action} MACHINE`);
    if (args.has('for') && action !== 'stop') fail('only "stop" can be undone, so only it takes --for');
    const instances = names.map((name) => requireInstance(call, bareName(name), call.place(args).namespace));
    const onDemand = action === 'interrupt' && instances.find(({ spot }) => !spot);
    if (onDemand) fail(`Machine "${onDemand.machine}" has no spot instance, so the cloud cannot take it back.`);
    call.willWrite();
    const { cloud, faults } = call.world;
    for (const instance of instances) {
      const subject = `instance/${instance.providerId}`;
      if (action === 'terminate') cloud.terminate(instance, call.origin);
      if (action === 'interrupt') cloud.interrupt(instance, call.origin);
      if (action === 'start') cloud.start(instance);
      if (action !== 'stop') faults.end(subject, SLOT);
      else
        faults.add({ subject, slot: SLOT, label: 'stopped by hand', forMs: args.milliseconds('for') }, () => {
          cloud.stop(instance, call.origin);
          return (): void => cloud.start(instance);
        });
    }
  },
} satisfies Verb;
