import type { Platform } from '../api/api';
import { MapiMachines, MapiMachineSets } from '../api/kinds/machine-api';
import {
  MAPI_CLUSTER_LABEL,
  MAPI_NAMESPACE,
  MAPI_ROLE_LABEL,
  MAPI_SET_LABEL,
  MAPI_TYPE_LABEL,
} from '../api/machine-api/names';
import type { MapiMachineSpec } from '../api/machine-api/types';
import type { JsonObject } from '../api/merge-patch';
import type { StringMap } from '../api/object';
import { PLATFORMS } from '../cloud/platforms';
import { CLUSTER_NAME } from './cluster-api-install';
import type { World } from './world';

type Role = 'master' | 'worker';

/** The fields that users copy and edit, under the names that the installer writes. */
function providerFields(platform: Platform, role: Role, zone: string): JsonObject {
  const { region, workerType } = PLATFORMS[platform];
  if (platform === 'azure') {
    return { kind: 'AzureMachineProviderSpec', location: region, resourceGroup: 'demo-rg', vmSize: workerType, zone };
  }
  if (platform === 'gcp') {
    return { kind: 'GCPMachineProviderSpec', machineType: workerType, projectID: CLUSTER_NAME, region, zone };
  }
  return {
    ami: { id: 'ami-0123456789abcdef0' },
    iamInstanceProfile: { id: `${CLUSTER_NAME}-${role}-profile` },
    instanceType: workerType,
    kind: 'AWSMachineProviderConfig',
    placement: { availabilityZone: zone, region },
    subnet: { filters: [{ name: 'tag:Name', values: [`${CLUSTER_NAME}-subnet-private-${zone}`] }] },
  };
}

export function machineSpec(platform: Platform, role: Role, zone: string): MapiMachineSpec {
  const value = {
    apiVersion: MapiMachines.apiVersion,
    credentialsSecret: { name: `${platform}-cloud-credentials` },
    ...providerFields(platform, role, zone),
    userDataSecret: { name: `${role}-user-data` },
  };
  return { lifecycleHooks: {}, metadata: {}, providerSpec: { value } };
}

export function roleLabels(role: Role): StringMap {
  return { [MAPI_CLUSTER_LABEL]: CLUSTER_NAME, [MAPI_ROLE_LABEL]: role, [MAPI_TYPE_LABEL]: role };
}

function workerSetName(platform: Platform, zone: string): string {
  const suffix = { aws: zone, azure: PLATFORMS.azure.region + zone, gcp: zone.slice(-1) }[platform];
  return `${CLUSTER_NAME}-worker-${suffix}`;
}

/** Their ControlPlaneMachineSet and the etcd operator are not simulated, but the owner and the hook have their effects. */
function createMaster({ api, installer }: World, zone: string, ordinal: number): void {
  const owner = {
    apiVersion: 'machine.openshift.io/v1',
    kind: 'ControlPlaneMachineSet',
    name: 'cluster',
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

function createWorkerSet({ api, installer }: World, zone: string): void {
  const { platform } = api.installation;
  const name = workerSetName(platform, zone);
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

/** A master, and a set of one worker, in each of three zones. */
export function installMachines(world: World): void {
  const { zones } = PLATFORMS[world.api.installation.platform];
  // Every run pays for the install, and instances that boot at once need no polling.
  world.cloud.timing = { ...world.cloud.timing, launchMs: 0, bootMs: 0 };
  zones.forEach((zone, ordinal): void => createMaster(world, zone, ordinal));
  for (const zone of zones) createWorkerSet(world, zone);
}
