import { Nodes } from '../../api/kinds/node';
import { nodeFor } from '../../cloud/kubelet';
import { required } from '../../engine/required';
import { PLATFORMS } from '../../platforms';
import { installCluster } from '../cluster-api-install';
import type { Site, StartingCluster } from '../starting-cluster';
import { installDaemons, KUBEADM_DAEMONS } from '../system/daemons';

/** The control plane is one Node, with no Machine: its controllers are not simulated. */
function build(site: Site): void {
  const { api, cloud, installer } = site;
  const { platform } = api.installation;
  installCluster(site, 'default');
  const type = PLATFORMS[platform].smallType;
  const size = required(cloud.instanceType(platform, type));
  const nodeTaints = [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }];
  const machine = 'demo-control-plane';
  const request = {
    machine,
    platform,
    type,
    size,
    nodeServer: installer.server,
    role: 'control-plane',
    nodeTaints,
  } as const;
  const instance = cloud.adopt(request, { nodeName: machine }, installer.origin);
  api.commit(installer.server, Nodes, 'create', nodeFor(api, instance), installer.origin);
  installDaemons(installer, KUBEADM_DAEMONS);
}

const clusterApi: StartingCluster = {
  name: 'cluster-api',
  namespace: 'default',
  machineGroup: 'cluster.x-k8s.io',
  features: () => ({ techPreview: false, kubeadm: true, admission: true, migration: false }),
  build,
};

export default clusterApi;
