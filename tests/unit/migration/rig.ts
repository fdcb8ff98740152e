import { CapiMachines, CapiMachineSets } from '../../../src/api/kinds/cluster-api';
import { AWSMachines, AWSMachineTemplates } from '../../../src/api/kinds/infrastructure';
import { MapiMachines, MapiMachineSets } from '../../../src/api/kinds/machine-api';
import { machineRig, setManifest } from '../machine-api/rig';

export const mapi = (name: string) => ({ metadata: { name, namespace: 'openshift-machine-api' } });
export const capi = (name: string) => ({ metadata: { name, namespace: 'openshift-cluster-api' } });

/** A Tech Preview cluster with a settled set `web`, whose Machines have the set's authority. */
export function pairRig(authoritativeAPI: string, openshift = 'main', spec: object = {}, switches: object = {}) {
  const rig = machineRig({ cluster: 'openshift-tech-preview', versions: { openshift }, switches });
  rig.start(setManifest('web', { authoritativeAPI, ...spec }, { authoritativeAPI }));
  const namesOf = (kind) =>
    rig.view
      .list(kind)
      .map(({ metadata }) => metadata.name)
      .filter((name) => name.startsWith('web'));
  return {
    ...rig,
    machine: namesOf(MapiMachines)[0],
    /** The names of everything that belongs to `web`. */
    census: () => ({
      mapiSets: namesOf(MapiMachineSets),
      capiSets: namesOf(CapiMachineSets),
      templates: namesOf(AWSMachineTemplates),
      mapiMachines: namesOf(MapiMachines),
      capiMachines: namesOf(CapiMachines),
      infra: namesOf(AWSMachines),
      instances: rig.world.cloud
        .instances()
        .filter(({ machine }) => machine.startsWith('web'))
        .map(({ providerId }) => providerId),
    }),
    migrate(kind, name: string, to: string) {
      rig.user.patch(kind, mapi(name), { spec: { authoritativeAPI: to } });
      rig.settle();
    },
  };
}
