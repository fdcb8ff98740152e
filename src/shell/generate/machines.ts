import { CLUSTER_NAME_LABEL, INFRA_GROUP } from '../../controllers/cluster-api/api/names';
import { preferredVersion } from '../../api/kind';
import { standInEndpoint } from '../../controllers/cluster-api/api/endpoint';
import { CapiMachineSets, Clusters, MachineDeployments } from '../../controllers/cluster-api/api/kinds';
import { NodePools } from '../../controllers/hypershift/api/kinds';
import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { MapiMachineSets } from '../../controllers/machine-api/api/kinds';
import { MAPI_CLUSTER_LABEL, MAPI_SET_LABEL } from '../../controllers/machine-api/api/names';
import type { Kind } from '../../api/kind';
import { PLATFORMS, type Platform } from '../../platforms';
import { machineSpec, roleLabels } from '../../cluster/openshift-install';
import type { Profile } from '../../versions/profile';
import { kubernetesVersion } from '../../versions/releases';
import type { TypedManifest } from '../manifests';
import { inRelease } from './in-release';

/** A set, a deployment or a pool. */
export interface GroupSpec {
  name: string;
  namespace: string;
  cluster: string;
  platform: Platform;
  replicas: number;
  instanceType: string;
  /** That of its cluster's control plane, if it has one. */
  version?: string;
}

export function machineApiSet(group: GroupSpec, zone: string = PLATFORMS[group.platform].zones[0]): TypedManifest {
  const { name, namespace, cluster, platform, replicas, instanceType } = group;
  const matchLabels = { [MAPI_CLUSTER_LABEL]: cluster, [MAPI_SET_LABEL]: name };
  return {
    apiVersion: MapiMachineSets.apiVersion,
    kind: MapiMachineSets.kind,
    metadata: { name, namespace, labels: { [MAPI_CLUSTER_LABEL]: cluster } },
    spec: {
      replicas,
      selector: { matchLabels },
      template: {
        metadata: { labels: { ...roleLabels('worker'), ...matchLabels } },
        spec: machineSpec(platform, 'worker', zone, instanceType),
      },
    },
  };
}

/** Nothing is reconciled without its Cluster. */
export function clusterApiCluster({ cluster: name, namespace }: GroupSpec, profile: Profile): object {
  const apiVersion = `${Clusters.group}/${preferredVersion(Clusters, profile).name}`;
  return {
    apiVersion,
    kind: Clusters.kind,
    metadata: { name, namespace },
    spec: { controlPlaneEndpoint: standInEndpoint(name) },
  };
}

export function machineTemplate({
  name,
  namespace,
  platform,
  instanceType,
}: Omit<GroupSpec, 'cluster' | 'replicas'>): TypedManifest {
  const { templates, typeField } = INFRA_PROVIDERS[platform];
  return {
    apiVersion: templates.apiVersion,
    kind: templates.kind,
    metadata: { name, namespace },
    spec: { template: { spec: { [typeField]: instanceType } } },
  };
}

/** A machine template of the same name, then the set or deployment, in the API version that the release prefers. */
export function clusterApiGroup(
  group: GroupSpec,
  sort: 'MachineSet' | 'MachineDeployment',
  profile: Profile,
): [TypedManifest, TypedManifest] {
  const { name, namespace, cluster: clusterName, platform, replicas } = group;
  const { templates } = INFRA_PROVIDERS[platform];
  const kind: Kind = sort === 'MachineSet' ? CapiMachineSets : MachineDeployments;
  const labels = {
    [CLUSTER_NAME_LABEL]: clusterName,
    [`${kind.group}/${sort === 'MachineSet' ? 'set' : 'deployment'}-name`]: name,
  };
  const machine = {
    clusterName,
    bootstrap: { dataSecretName: 'worker-user-data' },
    infrastructureRef: { apiGroup: INFRA_GROUP, kind: templates.kind, name },
    // From v1.14, a Machine that does not name its kubelet's version is never up to date.
    ...(profile.atLeast('capi', '1.14') && { version: kubernetesVersion(profile.versions.openshift) }),
    ...(group.version && { version: group.version }),
  };
  const spec = {
    clusterName,
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: machine },
  };
  return [machineTemplate(group), inRelease(kind, profile, { name, namespace }, spec)];
}

export function nodePool(group: GroupSpec, releaseImage: string, upgradeType: string = 'Replace'): TypedManifest {
  const { name, namespace, cluster: clusterName, replicas, instanceType } = group;
  const { title, typeField, hypershift } = PLATFORMS[group.platform];
  const platform = { type: title, [group.platform]: { [typeField]: instanceType, ...hypershift.poolFields } };
  return {
    apiVersion: NodePools.apiVersion,
    kind: NodePools.kind,
    metadata: { name, namespace },
    spec: { clusterName, replicas, management: { upgradeType }, platform, release: { image: releaseImage } },
  };
}
