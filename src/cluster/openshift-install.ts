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
import type { MapiMachine, MapiMachineSpec } from '../controllers/machine-api/api/types';
import { ControlPlaneSets } from '../controllers/openshift-control-plane/api/kinds';
import { mastersIn } from '../controllers/openshift-control-plane/api/masters';
import { enrol, membersOf, rosterIn } from '../controllers/openshift-control-plane/api/members';
import { ETCD_HOOK, SET_FINALIZER, SET_NAME } from '../controllers/openshift-control-plane/api/names';
import { missingOperands } from '../controllers/openshift-control-plane/api/operands';
import { setFor } from '../controllers/openshift-control-plane/api/template';
import { mergePatch } from '../api/merge-patch';
import { controllerReference, NOT_STORED, type StringMap } from '../api/object';
import { MINUTE, SECOND } from '../engine/duration';
import { PLATFORMS, type Platform } from '../platforms';
import { CLUSTER_NAME } from './cluster-api-install';
import type { Site } from './starting-cluster';
import { installConfiguration } from './system/configuration';
import { installDaemons, installHostedDaemons, OPENSHIFT_DAEMONS } from './system/daemons';
import { installServices } from './system/services';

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

/** The set, the hooks, and etcd's members and pods are stored as they stand, and the operators start once the masters run. */
function installControlPlane({ api, engine, installer, runners }: Site): void {
  const { platform } = api.installation;
  const made = { ...NOT_STORED, namespace: MAPI_NAMESPACE, creationTimestamp: engine.clock.timestamp() };
  const masters = PLATFORMS[platform].zones.map((zone, index): MapiMachine => ({
    apiVersion: MapiMachines.apiVersion,
    kind: MapiMachines.kind,
    metadata: { ...made, name: `${CLUSTER_NAME}-master-${index}`, labels: roleLabels('master') },
    spec: { ...machineSpec(platform, 'master', zone), lifecycleHooks: { preDrain: [ETCD_HOOK] } },
  }));
  const uid = engine.random.uuid('control-plane-machine-set');
  const metadata = { ...made, name: SET_NAME, uid, generation: 1, finalizers: [SET_FINALIZER] };
  const set = { ...setFor(masters, 'Active'), metadata };
  api.commit(installer.server, ControlPlaneSets, 'create', set, installer.origin);
  for (const master of masters)
    installer.create(MapiMachines, mergePatch(master, { metadata: { ownerReferences: [controllerReference(set)] } }));
  const operators = ['controlplane-machineset', 'etcd-operator'].flatMap((name) => runners.get(name) ?? []);
  for (const operator of operators) operator.hold();
  engine.clock.after(MINUTE + SECOND, () => {
    const { view } = installer;
    enrol(installer, mastersIn(view));
    for (const { kind, manifest } of missingOperands(view, membersOf(rosterIn(view), view)))
      installer.create(kind, manifest);
    for (const operator of operators) operator.resume();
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
  installControlPlane(site);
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
