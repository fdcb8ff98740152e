import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { Clusters } from '../../controllers/cluster-api/api/kinds';
import { INFRA_GROUP } from '../../controllers/cluster-api/api/names';
import { KubeadmControlPlanes } from '../../controllers/kubeadm-control-plane/api/kinds';
import { PLATFORMS } from '../../platforms';
import type { Profile } from '../../versions/profile';
import { kubernetesVersion } from '../../versions/releases';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import type { TypedManifest } from '../manifests';
import { inRelease } from './in-release';
import { machineTemplate, type GroupSpec } from './machines';

/** The Cluster of a control plane, and its infrastructure. */
export function clusterAround(
  { name, namespace, cluster, platform }: Pick<GroupSpec, 'name' | 'namespace' | 'cluster' | 'platform'>,
  profile: Profile,
): TypedManifest[] {
  const metadata = { name: cluster, namespace };
  const kind = `${PLATFORMS[platform].clusterApi.kindPrefix}Cluster`;
  return [
    inRelease(Clusters, profile, metadata, {
      controlPlaneRef: { apiGroup: KubeadmControlPlanes.group, kind: KubeadmControlPlanes.kind, name },
      infrastructureRef: { apiGroup: INFRA_GROUP, kind, name: cluster },
    }),
    { apiVersion: INFRA_PROVIDERS[platform].templates.apiVersion, kind, metadata, spec: {} },
  ];
}

/** A machine template and a KubeadmControlPlane. */
export function kubeadmControlPlane(group: GroupSpec, profile: Profile): [TypedManifest, TypedManifest] {
  const { name, namespace, platform, replicas, version = kubernetesVersion(profile.versions.openshift) } = group;
  const infrastructureRef = { apiGroup: INFRA_GROUP, kind: INFRA_PROVIDERS[platform].templates.kind, name };
  const spec = {
    replicas,
    version,
    machineTemplate: { spec: { infrastructureRef } },
    kubeadmConfigSpec: { initConfiguration: { nodeRegistration: {} }, joinConfiguration: { nodeRegistration: {} } },
  };
  return [machineTemplate(group), inRelease(KubeadmControlPlanes, profile, { name, namespace }, spec)];
}

/** All four, of one name. */
export function controlPlaneManifests(call: Invocation, args: Arguments, name: string): object[] {
  const { api } = call.world;
  const { platform } = api.installation;
  const { server, namespace } = call.place(args);
  const profile = api.profileOf(server, namespace);
  const group = {
    name,
    namespace,
    cluster: name,
    platform,
    replicas: args.integer('replicas') ?? 1,
    instanceType: args.string('instance-type') ?? PLATFORMS[platform].workerType,
    version: args.string('version'),
  };
  return [...clusterAround(group, profile), ...kubeadmControlPlane(group, profile)];
}
