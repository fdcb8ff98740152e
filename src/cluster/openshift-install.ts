import { MapiHealthChecks, terminationCheck } from '../controllers/machine-api/api/health-check';
import { cloudStorageClasses, StorageClasses } from '../api/kinds/storage';
import { MapiMachines, MapiMachineSets } from '../controllers/machine-api/api/kinds';
import {
  MAPI_CLUSTER_LABEL,
  MAPI_NAMESPACE,
  MAPI_ROLE_LABEL,
  MAPI_SET_LABEL,
  MAPI_TYPE_LABEL,
} from '../controllers/machine-api/api/names';
import type { MapiMachineSpec } from '../controllers/machine-api/api/types';
import type { StringMap } from '../api/object';
import { MINUTE } from '../engine/duration';
import { PLATFORMS, type Platform } from '../platforms';
import { CLUSTER_NAME } from './cluster-api-install';
import type { Site } from './starting-cluster';
import { installConfiguration } from './system/configuration';
import { installDaemons, installHostedDaemons, OPENSHIFT_DAEMONS } from './system/daemons';
import { installServices } from './system/services';

export const CONTROL_PLANE_SET = {
  apiVersion: 'machine.openshift.io/v1',
  kind: 'ControlPlaneMachineSet',
  name: 'cluster',
};

type Role = 'master' | 'worker';

export function machineSpec(
  platform: Platform,
  role: Role,
  zone: string,
  instanceType: string = PLATFORMS[platform].workerType,
): MapiMachineSpec {
  const { region, typeField, machineApi } = PLATFORMS[platform];
  const value = {
    apiVersion: MapiMachines.apiVersion,
    credentialsSecret: { name: `${platform}-cloud-credentials` },
    ...machineApi.providerFields({ cluster: CLUSTER_NAME, role, region, zone }),
    [typeField]: instanceType,
    userDataSecret: { name: `${role}-user-data` },
  };
  return { lifecycleHooks: {}, metadata: {}, providerSpec: { value } };
}

export function roleLabels(role: Role): StringMap {
  return { [MAPI_CLUSTER_LABEL]: CLUSTER_NAME, [MAPI_ROLE_LABEL]: role, [MAPI_TYPE_LABEL]: role };
}

/** Their ControlPlaneMachineSet and the etcd operator are not simulated, but the owner and the hook have their effects. */
function createMaster({ api, installer }: Site, zone: string, ordinal: number): void {
  const owner = {
    ...CONTROL_PLANE_SET,
    uid: api.engine.random.uuid('control-plane-machine-set'),
    controller: true,
    blockOwnerDeletion: true,
  };
  installer.create(MapiMachines, {
    metadata: {
      name: `${CLUSTER_NAME}-master-${ordinal}`,
      namespace: MAPI_NAMESPACE,
      labels: roleLabels('master'),
      ownerReferences: [owner],
    },
    spec: {
      ...machineSpec(api.installation.platform, 'master', zone),
      lifecycleHooks: { preDrain: [{ name: 'EtcdQuorumOperator', owner: 'clusteroperator/etcd' }] },
    },
  });
}

function createWorkerSet({ api, installer }: Site, zone: string): void {
  const { platform } = api.installation;
  const { region, machineApi } = PLATFORMS[platform];
  const name = `${CLUSTER_NAME}-worker-${machineApi.setSuffix({ region, zone })}`;
  installer.create(MapiMachineSets, {
    metadata: { name, namespace: MAPI_NAMESPACE, labels: { [MAPI_CLUSTER_LABEL]: CLUSTER_NAME } },
    spec: {
      replicas: 1,
      selector: { matchLabels: { [MAPI_CLUSTER_LABEL]: CLUSTER_NAME, [MAPI_SET_LABEL]: name } },
      template: {
        metadata: { labels: { ...roleLabels('worker'), [MAPI_SET_LABEL]: name } },
        spec: machineSpec(platform, 'worker', zone),
      },
    },
  });
}

/** A master, and a set of one worker, in each of three zones, with the cluster's own pods and configuration. */
export function installOpenShift(site: Site): void {
  const { zones } = PLATFORMS[site.api.installation.platform];
  // Every run pays for the install, and instances that boot at once need no polling.
  site.cloud.timing = { ...site.cloud.timing, launchMs: 0, bootMs: 0 };
  for (const each of cloudStorageClasses(site.api.installation.platform)) site.installer.create(StorageClasses, each);
  zones.forEach((zone, ordinal) => createMaster(site, zone, ordinal));
  for (const zone of zones) createWorkerSet(site, zone);
  site.installer.create(MapiHealthChecks, terminationCheck(site.api.installation.profile));
  // Once the Nodes are there, so that each pod is placed once.
  site.engine.clock.after(MINUTE, () => {
    installConfiguration(site);
    installDaemons(site.installer, OPENSHIFT_DAEMONS);
    installServices(site.installer);
  });
  installHostedDaemons(site);
}
