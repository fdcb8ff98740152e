import { vi } from 'vitest';
import { CapiMachines, CapiMachineSets } from '../../../src/controllers/cluster-api/api/kinds';
import { AWSMachines, AWSMachineTemplates } from '../../../src/controllers/cluster-api/api/infrastructure';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { FAMILIES } from '../../../src/controllers/families';
import { bringUp } from '../../../src/cluster/bring-up';
import { Checkpoints } from '../../../src/cluster/checkpoints';
import { installCluster } from '../../../src/cluster/cluster-api-install';
import { startingCluster } from '../../../src/cluster/starting-cluster';
import { machineRig, setManifest } from '../machine-api/rig';

export const mapi = (name: string) => ({ metadata: { name, namespace: 'openshift-machine-api' } });
export const capi = (name: string) => ({ metadata: { name, namespace: 'openshift-cluster-api' } });

/** A Tech Preview cluster without its six starting Machines, which would take most of each test's time. */
export function bareRig(settings: object = {}) {
  const build = vi.spyOn(startingCluster('openshift-tech-preview'), 'build');
  build.mockImplementation((world) => installCluster(world, 'openshift-cluster-api'));
  // A checkpoint of it would pass for the whole cluster's.
  const start = vi.spyOn(Checkpoints.prototype, 'siteFor').mockImplementation((given) => bringUp(given, FAMILIES));
  try {
    return machineRig({ cluster: 'openshift-tech-preview', timing: { boot: '30s' }, ...settings });
  } finally {
    build.mockRestore();
    start.mockRestore();
  }
}

/** Such a cluster with a settled set `web`, whose Machines have the set's authority. */
export function pairRig(authoritativeAPI: string, openshift = 'main', spec: object = {}, switches: object = {}) {
  const rig = bareRig({ versions: { openshift }, switches });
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
