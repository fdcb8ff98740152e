import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { CLUSTER_NAME } from '../../cluster/cluster-api-install';
import { clusterOfPlane, clusterPrefix, withoutSuffix } from '../names';
import { isMachine, KUBEADM_PLANE, type Noun } from '../noun';
import type { TicketStep } from '../steps/step';
import { isGroup, isKubeadmPlane, type Resource, type Setting } from './resource';
import type { Appearance } from './appearances';

// Which API, namespace and cluster an object is in, where the ticket only names it.

interface Known {
  setting: Setting;
  steps: readonly TicketStep[];
  appearances: readonly Appearance[];
  resources: readonly Resource[];
}

export const INSTALLERS_SET = /-worker-(?:[a-z]{2}(?:-[a-z]+)+-\d[a-z]|[a-z]+\d?|[a-f0])$/;

/** The API that a bare `machineset` means in this ticket's prose. */
export function usualGroup({ cluster }: Setting): Noun {
  if (cluster === 'hypershift') return { kind: 'NodePool' };
  return cluster === 'cluster-api'
    ? { kind: 'MachineDeployment', api: 'cluster' }
    : { kind: 'MachineSet', api: 'machine' };
}

/** On a hosted cluster every group is a NodePool's, and a set is in whichever API the ticket shows it. */
export function groupNoun(inventory: Known, noun: Noun, name: string): Noun {
  const { cluster } = inventory.setting;
  const seen = inventory.appearances.filter((one) => one.name === name || withoutSuffix(one.name) === name);
  if (isKubeadmPlane({ noun })) return { kind: KUBEADM_PLANE, api: 'cluster' };
  if (cluster === 'hypershift' || seen.some((one) => one.noun.kind === 'NodePool' && cluster !== 'cluster-api'))
    return { kind: 'NodePool' };
  if (noun.kind === 'NodePool')
    return name || cluster !== 'cluster-api'
      ? inventory.steps.some(({ text }) => /node ?-?pool/i.test(text))
        ? noun
        : usualGroup(inventory.setting)
      : usualGroup(inventory.setting);
  if (noun.kind === 'MachineDeployment' || seen.some((one) => one.noun.kind === 'MachineDeployment'))
    return { kind: 'MachineDeployment', api: 'cluster' };
  if (cluster !== 'openshift-tech-preview')
    return { kind: 'MachineSet', api: cluster === 'cluster-api' ? 'cluster' : 'machine' };
  // A mirror shows no phase and no counts.
  const isMirror = ({ row, noun: own }: Appearance): boolean =>
    !!row?.cells.CLUSTER &&
    !row.cells.PHASE &&
    (isMachine(own) || Object.values(row.cells).filter(Boolean).length <= 3);
  const inMachineApi = seen.some((one) => one.noun.api === 'machine' || isMirror(one)) || INSTALLERS_SET.test(name);
  return {
    kind: 'MachineSet',
    api: inMachineApi ? 'machine' : (noun.api ?? seen.find((one) => one.noun.api)?.noun.api ?? 'machine'),
  };
}

export function homeOf(
  inventory: Known,
  noun: Noun,
  name: string,
  { fields = {} }: Partial<Resource>,
): Pick<Resource, 'namespace' | 'cluster'> {
  const own = inventory.appearances.filter((seen) => seen.name === name || seen.name.startsWith(`${name}-`));
  const alike = (kind: (other: Noun) => boolean): Appearance[] =>
    [...own, ...inventory.appearances].filter((seen) => kind(seen.noun));
  const namespaceOf = (seen: readonly Appearance[]): string | undefined =>
    seen.find(({ namespace }) => namespace && !namespace.includes('$'))?.namespace;
  const inClusterApi = alike(
    (other) => other.api === 'cluster' || (!other.api && (isMachine(other) || other.kind === 'MachineSet')),
  );
  const shownCluster = (seen: readonly Appearance[]): string | undefined =>
    seen.find(({ row }) => row?.cells.CLUSTER)?.row?.cells.CLUSTER;
  if (noun.kind === 'NodePool') {
    const pools = alike(({ kind }) => kind === 'NodePool');
    const namespace = fields.namespace ?? namespaceOf(pools) ?? 'clusters';
    const spaces = inventory.steps.flatMap(
      ({ text }) => new RegExp(`[ =]${namespace}-([a-z0-9-]+)`).exec(text)?.[1] ?? [],
    );
    const cluster =
      shownCluster(pools) ??
      fields.clusterName ??
      spaces[0] ??
      inventory.resources.find((one) => one.noun.kind === 'HostedCluster')?.name ??
      shownCluster(inClusterApi);
    return { namespace, cluster: cluster ?? CLUSTER_NAME };
  }
  const prefix = inventory.appearances
    .map((seen) => (seen.noun.kind === 'Node' ? undefined : clusterPrefix(seen.name)))
    .find(Boolean);
  if (noun.api === 'machine' || noun.kind.endsWith('Autoscaler'))
    return { namespace: MAPI_NAMESPACE, cluster: shownCluster(inClusterApi) ?? prefix ?? CLUSTER_NAME };
  if (noun.api !== 'cluster')
    return {
      namespace: fields.namespace ?? namespaceOf(own.filter((seen) => !isGroup(seen) && !isMachine(seen.noun))),
      cluster: CLUSTER_NAME,
    };
  const usual = inventory.setting.cluster === 'cluster-api' ? 'default' : CAPI_NAMESPACE;
  return {
    namespace:
      fields.namespace ?? namespaceOf(inClusterApi.filter((seen) => seen.namespace !== MAPI_NAMESPACE)) ?? usual,
    cluster:
      fields.clusterName ??
      shownCluster(inClusterApi) ??
      (isKubeadmPlane({ noun }) ? clusterOfPlane(name) : CLUSTER_NAME),
  };
}
