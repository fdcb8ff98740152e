import { statusOf, withConditions, type Condition } from '../../api/conditions';
import { ROLE_LABEL_PREFIX } from '../../api/kinds/node';
import {
  ClusterOperators,
  ClusterVersions,
  Infrastructures,
  MachineConfigPools,
} from '../../controllers/openshift/api/kinds';
import { OPERANDS } from '../../controllers/openshift/api/operands';
import { PLATFORMS } from '../../platforms';
import { releaseImage, releaseName } from '../../versions/releases';
import { CLUSTER_NAME } from '../cluster-api-install';
import type { Site } from '../starting-cluster';

/** Those that procedures on machines look at. A real cluster has over thirty. */
const MACHINE_OPERATORS = [
  'cloud-controller-manager',
  'cluster-autoscaler',
  'control-plane-machine-set',
  'etcd',
  'kube-apiserver',
  'machine-api',
  'machine-approver',
  'machine-config',
];

function healthy({ engine }: Site, failing: string, message?: string): Condition[] {
  const conditions = ['Available', 'Progressing', failing].map((type) => ({
    type,
    status: statusOf(type === 'Available'),
    ...(message && type === 'Progressing' && { message }),
  }));
  return withConditions([], conditions, engine.clock.timestamp());
}

function installInfrastructure({ api, installer }: Site): void {
  const { platform } = api.installation;
  const { title: type, region } = PLATFORMS[platform];
  const created = installer.create(Infrastructures, {
    metadata: { name: 'cluster' },
    spec: { platformSpec: { type } },
  });
  installer.patchStatus(Infrastructures, created, {
    infrastructureName: CLUSTER_NAME,
    platform: type,
    platformStatus: { type, [platform]: { region } },
    controlPlaneTopology: 'HighlyAvailable',
    infrastructureTopology: 'HighlyAvailable',
  });
}

function installVersion(site: Site, openshift: string): void {
  const { engine, installer } = site;
  const [version, image, now] = [releaseName(openshift), releaseImage(openshift), engine.clock.timestamp()];
  const spec = { clusterID: engine.random.uuid('cluster-id') };
  installer.patchStatus(ClusterVersions, installer.create(ClusterVersions, { metadata: { name: 'version' }, spec }), {
    desired: { version, image },
    history: [{ state: 'Completed', version, image, startedTime: now, completionTime: now }],
    conditions: healthy(site, 'Failing', `Cluster version is ${version}`),
  });
}

/** The objects that OpenShift's procedures read before and after they touch machines. */
export function installConfiguration(site: Site): void {
  const { api, installer } = site;
  const { profile, techPreview } = api.installation;
  const { openshift } = profile.versions;
  installInfrastructure(site);
  installVersion(site, openshift);
  const status = {
    versions: [{ name: 'operator', version: releaseName(openshift) }],
    conditions: healthy(site, 'Degraded'),
  };
  for (const name of [...MACHINE_OPERATORS, ...Object.keys(OPERANDS), ...(techPreview ? ['cluster-api'] : [])])
    installer.patchStatus(ClusterOperators, installer.create(ClusterOperators, { metadata: { name } }), status);
  for (const name of ['master', 'worker']) {
    const spec = { nodeSelector: { matchLabels: { [ROLE_LABEL_PREFIX + name]: '' } }, paused: false };
    installer.create(MachineConfigPools, { metadata: { name }, spec });
  }
}
