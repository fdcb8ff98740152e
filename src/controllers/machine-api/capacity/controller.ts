import { setup } from 'xstate';
import type { Key } from '../../../api/key';
import { MapiMachineSets } from '../api/kinds';
import { readProviderSpec } from '../api/provider-spec';
import type { MapiMachineSet } from '../api/types';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { defineController, watch, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { actions, guards, hasFoughtEnough, type Work } from './steps';

const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'mapi-capacity',
  description: 'Capacity annotator',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a set to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'idle', reenter: true },
          { guard: 'paused', target: 'idle', reenter: true },
          { target: 'lookUp' },
        ],
      },
    },
    lookUp: {
      description: "Looks up the instance type's size",
      entry: 'lookUp',
      on: {
        ok: [{ guard: 'typeUnknown', target: 'warn' }, { guard: 'outdated', target: 'annotate' }, { target: 'idle' }],
      },
    },
    warn: { description: 'Warns, and leaves the annotations', entry: 'warn', always: 'idle' },
    annotate: { description: 'Writes the capacity annotations', entry: 'annotate', on: { ok: 'idle' } },
  },
});

/** Changes to replica counts, which are most of a set's writes, cannot alter what it does. */
function ifRelevant({ key, object, previous }: WatchEvent<MapiMachineSet>): Key[] {
  const same =
    object.spec.template === previous?.spec.template &&
    object.metadata.annotations === previous?.metadata.annotations &&
    object.status?.authoritativeAPI === previous?.status?.authoritativeAPI &&
    object.status?.conditions === previous?.status?.conditions;
  return previous && same ? [] : [key];
}

export default defineController<Work>({
  name: 'mapi-capacity',
  title: 'Capacity annotator',
  about: "Notes the size of a set's instance type on the set, so that the autoscaler can scale it from zero.",
  chart,
  watches: [watch(MapiMachineSets, ifRelevant)],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(MapiMachineSets);
    if (!set || hasFoughtEnough(set, reconcile)) return undefined;
    return { set, provider: readProviderSpec(set.spec.template?.spec, reconcile.installation.platform) };
  },
});
