import { keyFor } from '../../../api/key';
import { Nodes, readiness } from '../../../api/kinds/node';
import { nameOf } from '../../../api/object';
import { reportReadiness } from '../../../cloud/kubelet';
import { PRESSURE_NAMES, reportPressure } from '../../../cloud/pressure';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Arguments } from '../../flags';
import { PLACE_FLAGS, type Invocation } from '../../invocation';
import { FOR_FLAG } from '../controllers';
import { bareName, instanceNamed } from '../machines';

const SLOT = 'readiness';
const STATES = ['not-ready', ...PRESSURE_NAMES, 'ready'];

/** On any server, the current one first. A Machine's name stands for its Node. */
function findNode(call: Invocation, args: Arguments, typed: string): { server: string; name: string } {
  const { api } = call.world;
  const { server: current, namespace } = call.place(args);
  const instance = instanceNamed(call, typed, namespace);
  const candidates = [current, ...api.servers].map((server) => ({ server, name: typed }));
  if (instance) candidates.push({ server: instance.nodeServer, name: instance.nodeName });
  const found = candidates.find(({ server, name }) => api.view(server).get(Nodes, undefined, name));
  return (
    found ??
    failUnknown(
      'Node',
      typed,
      api.servers.flatMap((server) => api.view(server).list(Nodes).map(nameOf)),
    )
  );
}

export default {
  name: 'node',
  usage: `NODE… ${STATES.join('|')} [--for D]`,
  summary: "Make a Node not Ready, put it under pressure, or mend it. A Machine's name stands for its Node.",
  completes: 'nodes',
  closes: STATES,
  flags: { ...FOR_FLAG, ...PLACE_FLAGS },
  run(call, args): void {
    const [names, state] = [args.positionals.slice(0, -1), args.positionals.at(-1) ?? ''];
    if (names.length === 0 || !STATES.includes(state)) fail(`expected: sim node NODE ${STATES.join('|')}`);
    if (state === 'ready' && args.has('for')) fail('"ready" takes no --for');
    const nodes = names.map((name) => findNode(call, args, bareName(name)));
    call.willWrite();
    const { api, faults } = call.world;
    for (const { server, name } of nodes) {
      const subject = keyFor(Nodes, undefined, name, server);
      const report = (status: 'True' | 'False'): void => reportReadiness(api, server, name, status, call.origin);
      // A Node whose instance has stopped since then stays Unknown.
      const recover = (): void =>
        void (readiness(api.view(server).get(Nodes, undefined, name)) === 'False' && report('True'));
      const pressure = PRESSURE_NAMES.find((one) => one === state);
      if (state === 'ready') {
        for (const slot of [SLOT, ...PRESSURE_NAMES]) faults.end(subject, slot);
        report('True');
      } else if (pressure)
        faults.add(
          { subject, slot: pressure, label: pressure.replace('-', ' '), forMs: args.milliseconds('for') },
          () => {
            const client = api.client(call.origin, server);
            reportPressure(client, name, pressure, 'True');
            return (): void => reportPressure(client, name, pressure, 'False');
          },
        );
      else
        faults.add({ subject, slot: SLOT, label: 'made not ready', forMs: args.milliseconds('for') }, () => {
          report('False');
          return recover;
        });
    }
  },
} satisfies Verb;
