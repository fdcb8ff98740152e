import { setup } from 'xstate';
import { sameJson, type JsonObject } from '../../../api/merge-patch';
import { listed, plural, type Rule } from '../../../engine/rule';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachineSets } from '../../machine-api/api/kinds';
import type { MapiMachine } from '../../machine-api/api/types';
import { ControlPlaneSets } from '../api/kinds';
import {
  differences,
  domainOf,
  placements,
  providerOf,
  setFor,
  templateOf,
  withoutEmpty,
  zoneOf,
} from '../api/template';
import type { ControlPlaneSet } from '../api/types';
import { CPMS_IGNORES_BOOT_IMAGE, CPMS_OMITS_WORKER_ZONES } from '../switches';
import { setSource } from '../upstream';

export interface Work {
  /** Inactive, if there is one. */
  set?: ControlPlaneSet;
  masters: MapiMachine[];
  /** The set as the server has it. */
  live?: ControlPlaneSet;
}

const FILE = 'controlplanemachinesetgenerator/controller.go';

const GENERATED: Rule<{ masters: number; workerZones: string[] }> = {
  id: 'controlplane-machineset-generator/generated',
  effect: 'acts',
  evidence: 'read',
  source: setSource(FILE, 'ensureControlPlaneMachineSet'),
  say({ masters, workerZones }): string {
    const more = workerZones.length > 0 ? ` It also lists ${listed(workerZones, 'zones')}, from the MachineSets.` : '';
    return `There is no ControlPlaneMachineSet, so it makes an Inactive one from the ${plural(masters, 'master')}.${more}`;
  },
};

const DISCARDED: Rule = {
  id: 'controlplane-machineset-generator/discarded',
  effect: 'acts',
  evidence: 'read',
  source: setSource(FILE, 'recreateControlPlaneMachineSet'),
  say: () => 'The Inactive set differs from the masters, so it deletes it, to make it anew.',
};

/** The `providerSpec` of each MachineSet in a failure domain that has no master, where those count. utils.go, buildFailureDomains. */
function workerPlaces({ masters }: Work, reconcile: Reconcile): JsonObject[] {
  const used = new Set(masters.map(({ spec }) => domainOf(providerOf(spec))));
  const places = reconcile.view
    .list(MapiMachineSets, reconcile.namespace)
    .map(({ spec }) => providerOf(spec.template?.spec))
    .filter((value) => zoneOf(value) && !used.has(domainOf(value)));
  const counted = places.length > 0 && reconcile.installation.platform !== 'azure';
  return counted && !reconcile.switchValue(CPMS_OMITS_WORKER_ZONES) ? places : [];
}

function isOutdated(work: Work, reconcile: Reconcile): boolean {
  const pair = [required(work.set), setFor(work.masters, 'Inactive', workerPlaces(work, reconcile))] as const;
  const [own, fresh] = [templateOf(pair[0]), templateOf(pair[1])];
  const [a, b] = pair.map((one) => {
    const template = templateOf(one);
    const domains = [...placements(template).keys()].sort();
    const spec = { ...template.spec, providerSpec: undefined, authoritativeAPI: undefined };
    return withoutEmpty({ ...one.spec, template: { metadata: template.metadata, spec, domains } });
  });
  const ignoresBootImage = (): boolean => reconcile.switchValue(CPMS_IGNORES_BOOT_IMAGE);
  return !sameJson(a, b) || differences(own, providerOf(own.spec), providerOf(fresh.spec), ignoresBootImage).length > 0;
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
    createSet(work: Work, reconcile: Reconcile): void {
      const others = workerPlaces(work, reconcile);
      reconcile.note(GENERATED, { masters: work.masters.length, workerZones: [...new Set(others.map(zoneOf))] });
      reconcile.write((client) => client.create(ControlPlaneSets, setFor(work.masters, 'Inactive', others)));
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
