import { preferredVersion, served, type Kind } from '../../api/kind';
import type { KubeObject } from '../../api/object';
import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { Clusters } from '../../controllers/cluster-api/api/kinds';
import { INFRA_GROUP } from '../../controllers/cluster-api/api/names';
import { KubeadmControlPlanes } from '../../controllers/kubeadm-control-plane/api/kinds';
import { PLATFORMS } from '../../platforms';
import { kubernetesVersion } from '../../versions/releases';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { machineTemplate } from './machines';

/** A Cluster, its infrastructure, a machine template and a KubeadmControlPlane, all of one name. */
export function controlPlaneManifests(call: Invocation, args: Arguments, name: string): object[] {
  const { api } = call.world;
  const { platform } = api.installation;
  const { server, namespace } = call.place(args);
  const profile = api.profileOf(server, namespace);
  const { templates } = INFRA_PROVIDERS[platform];
  const { clusterApi, workerType } = PLATFORMS[platform];
  const metadata = { name, namespace };
  const inRelease = (kind: Kind, spec: object): object =>
    served(kind, preferredVersion(kind, profile), {
      apiVersion: kind.apiVersion,
      kind: kind.kind,
      metadata,
      spec,
    } as KubeObject);
  const infrastructure = `${clusterApi.kindPrefix}Cluster`;
  return [
    inRelease(Clusters, {
      controlPlaneRef: { apiGroup: KubeadmControlPlanes.group, kind: KubeadmControlPlanes.kind, name },
      infrastructureRef: { apiGroup: INFRA_GROUP, kind: infrastructure, name },
    }),
    { apiVersion: templates.apiVersion, kind: infrastructure, metadata, spec: {} },
    machineTemplate({ name, namespace, platform, instanceType: args.string('instance-type') ?? workerType }),
    inRelease(KubeadmControlPlanes, {
      replicas: args.integer('replicas') ?? 1,
      version: args.string('version') ?? kubernetesVersion(profile.versions.openshift),
      machineTemplate: { spec: { infrastructureRef: { apiGroup: INFRA_GROUP, kind: templates.kind, name } } },
      kubeadmConfigSpec: { initConfiguration: { nodeRegistration: {} }, joinConfiguration: { nodeRegistration: {} } },
    }),
  ];
}
