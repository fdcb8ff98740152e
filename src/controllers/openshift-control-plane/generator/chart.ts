import { setup } from 'xstate';
import { sameJson } from '../../../api/merge-patch';
import { plural, type Rule } from '../../../engine/rule';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import type { MapiMachine } from '../../machine-api/api/types';
import { ControlPlaneSets } from '../api/kinds';
import { differences, placements, providerOf, setFor, templateOf } from '../api/template';
import type { ControlPlaneSet } from '../api/types';
import { setSource } from '../upstream';

export interface Work {
  /** Inactive, if there is one. */
  set?: ControlPlaneSet;
  masters: MapiMachine[];
  /** The set as the server has it. */
  live?: ControlPlaneSet;
}

const FILE = 'controlplanemachinesetgenerator/controller.go';

const GENERATED: Rule<{ masters: number }> = {
  id: 'controlplane-machineset-generator/generated',
  effect: 'acts',
  evidence: 'read',
  source: setSource(FILE, 'ensureControlPlaneMachineSet'),
  say: ({ masters }) =>
    `There is no ControlPlaneMachineSet, so it makes an Inactive one from the ${plural(masters, 'master')}.`,
};

const DISCARDED: Rule = {
  id: 'controlplane-machineset-generator/discarded',
  effect: 'acts',
  evidence: 'read',
  source: setSource(FILE, 'recreateControlPlaneMachineSet'),
  say: () => 'The Inactive set differs from the masters, so it deletes it, to make it anew.',
};

function isOutdated({ set, masters }: Work): boolean {
  const pair = [required(set), setFor(masters, 'Inactive')] as const;
  const [own, fresh] = [templateOf(pair[0]), templateOf(pair[1])];
  const [a, b] = pair.map((one) => {
    const { replicas, selector, strategy, machineNamePrefix } = one.spec;
    const template = templateOf(one);
    const domains = [...placements(template).keys()].sort();
    return { replicas, selector, strategy, machineNamePrefix, labels: template.metadata?.labels, domains };
  });
  return !sameJson(a, b) || differences(own, providerOf(own.spec), providerOf(fresh.spec)).length > 0;
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    tooFewMasters: ({ masters }: Work) => masters.length < 2,
    noSet: ({ set }: Work) => !set,
    setOutdated: isOutdated,
    setChanged: ({ set, live }: Work) => set?.metadata.resourceVersion !== live?.metadata.resourceVersion,
  }),
  actions: actionsOf({
    createSet({ masters }: Work, reconcile: Reconcile): void {
      reconcile.note(GENERATED, { masters: masters.length });
      reconcile.write((client) => client.create(ControlPlaneSets, setFor(masters, 'Inactive')));
    },
    readSet(work: Work, reconcile: Reconcile): void {
      reconcile.read(
        (view) => view.get(ControlPlaneSets, reconcile.namespace, reconcile.name),
        (live) => void (work.live = live),
      );
    },
    deleteSet({ set }: Work, reconcile: Reconcile): void {
      reconcile.note(DISCARDED, {});
      reconcile.write((client) => client.delete(ControlPlaneSets, required(set)));
    },
  }),
}).createMachine({
  id: 'controlplane-machineset-generator',
  description: 'ControlPlaneMachineSet generator',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits while the set is Active, or matches the masters',
      on: {
        reconcile: [
          { guard: 'tooFewMasters', target: 'idle', reenter: true },
          { guard: 'noSet', target: 'createSet' },
          { guard: 'setOutdated', target: 'checkVersion' },
          { target: 'idle', reenter: true },
        ],
      },
    },
    createSet: { description: 'Creates an Inactive set', entry: 'createSet', on: { ok: 'idle' } },
    checkVersion: {
      description: 'Makes sure that nobody has changed the set since',
      entry: 'readSet',
      on: { ok: [{ guard: 'setChanged', target: 'idle' }, { target: 'deleteSet' }] },
    },
    deleteSet: { description: 'Deletes the set, to make it anew', entry: 'deleteSet', on: { ok: 'idle' } },
  },
});
