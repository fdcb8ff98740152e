import { setup } from 'xstate';
import { keyOf, type Key } from '../../../api/key';
import { MapiMachines } from '../api/kinds';
import { byProviderId, Nodes } from '../../../api/kinds/node';
import type { MapiMachine } from '../api/types';
import { isDeleting } from '../../../api/object';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { actions, guards, type Work } from './steps';

const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'mapi-nodelink',
  description: 'Node link controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Node or its Machine to change',
      on: {
        reconcile: [
          { guard: 'severalMachines', target: 'reject' },
          { guard: 'nodeDeleting', target: 'idle', reenter: true },
          { guard: 'newOrFlipped', target: 'updateNodeRef' },
          { guard: 'nodeOutdated', target: 'updateNode' },
          { target: 'idle', reenter: true },
        ],
      },
    },
    reject: { description: 'Reports that several Machines match', entry: 'reject', always: 'idle' },
    updateNodeRef: {
      description: "Writes the Machine's nodeRef",
      entry: 'link',
      on: { ok: [{ guard: 'nodeOutdated', target: 'updateNode' }, { target: 'idle' }] },
    },
    updateNode: { description: 'Copies labels and taints to the Node', entry: 'dress', on: { ok: 'idle' } },
  },
});

/** It reads only a Machine's spec, so other changes wake nothing. */
function nodesOf({ object, previous, server }: WatchEvent<MapiMachine>, around: Surroundings): Key[] {
  if (object.spec === previous?.spec || isDeleting(object)) return [];
  const nodes = around.viewOf(server).lookup(Nodes, byProviderId, object.spec.providerID ?? '');
  return nodes.map((node) => keyOf(Nodes, node, server));
}

export default defineController<Work>({
  name: 'mapi-nodelink',
  title: 'Node link controller',
  about: "Ties each Node to its Machine API Machine, and gives it that Machine's labels and taints.",
  chart,
  reconciles: Nodes,
  watches: [watch(MapiMachines, nodesOf)],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    const [first, ...others] = reconcile.view.lookup(MapiMachines, byProviderId, node?.spec?.providerID ?? '');
    return node && first && { node, machines: [first, ...others] };
  },
});
