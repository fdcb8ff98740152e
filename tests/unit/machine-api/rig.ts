import { parse } from 'yaml';
import { Events } from '../../../src/api/kinds/core';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { mergePatch } from '../../../src/api/merge-patch';
import { fixture } from '../../support/play';
import { makeWorld } from '../../support/world';

export const NAMESPACE = 'openshift-machine-api';

export function sample(name: string) {
  return parse(fixture(`samples/${name}`));
}

export function setManifest(name: string, spec: object = {}, machineSpec: object = {}) {
  const labels = {
    'machine.openshift.io/cluster-api-cluster': 'demo',
    'machine.openshift.io/cluster-api-machineset': name,
  };
  const providerSpec = { value: { kind: 'AWSMachineProviderConfig', instanceType: 'm5.large', ami: { id: 'ami-1' } } };
  const template = { metadata: { labels }, spec: mergePatch({ providerSpec }, machineSpec) };
  return { metadata: { name, namespace: NAMESPACE }, spec: { selector: { matchLabels: labels }, template, ...spec } };
}

/** A world, with shorthands for the Machine API. */
export function machineRig(settings: object = {}) {
  const rig = makeWorld(settings);
  const machinesOf = (set: string) =>
    rig.view.list(MapiMachines).filter(({ metadata }) => metadata.name.startsWith(`${set}-`));
  return {
    ...rig,
    machinesOf,
    phasesOf: (set: string) => machinesOf(set).map(({ status }) => status?.phase),
    reasons: () => rig.view.list(Events).map(({ reason }) => reason),
    /** Creates a set, lets it settle, and returns it as it then stands. */
    start(manifest: any) {
      const set = rig.user.create(MapiMachineSets, manifest);
      rig.settle();
      return rig.user.get(MapiMachineSets, set);
    },
  };
}
