import {
  DEPLOYMENT_NAME_LABEL,
  MAX_SIZE_ANNOTATION,
  MIN_SIZE_ANNOTATION,
  SET_NAME_LABEL,
} from '../../controllers/cluster-api/api/names';
import { CAPI_NAMESPACE, MAPI_NAMESPACE, MAPI_SET_LABEL } from '../../controllers/machine-api/api/names';
import type { Cluster } from '../../import/settings';
import type { Platform } from '../../platforms';
import type { Dice } from './dice';

export type Sort = 'machineset.m' | 'machineset.c' | 'machinedeployment' | 'nodepool';

/** A generated set, deployment or pool, as commands name it. */
export interface Group {
  sort: Sort;
  name: string;
  namespace: string;
  /** Its kind, name and namespace, as `oc` takes them. */
  target: string;
  /** The arguments of `oc get` that list its Machines. */
  machines: string;
}

/** What the parts of one generated scenario share. */
export interface Setting {
  dice: Dice;
  cluster: Cluster;
  platform: Platform;
  groups: Group[];
  /** `oc`, for the server that has the Nodes and Pods. */
  workloadOc: string;
}

export const SORTS_BY_CLUSTER: Record<Cluster, Sort[]> = {
  empty: ['machineset.m', 'machineset.c', 'machinedeployment'],
  openshift: ['machineset.m'],
  'openshift-tech-preview': ['machineset.m', 'machineset.m', 'machineset.c'],
  'cluster-api': ['machineset.c', 'machinedeployment', 'machinedeployment'],
  hypershift: ['nodepool'],
};

const CLUSTER_API_HOMES: Record<string, string> = {
  'openshift-tech-preview': CAPI_NAMESPACE,
  'cluster-api': 'default',
};
const MEMBER_LABELS = {
  'machineset.m': MAPI_SET_LABEL,
  'machineset.c': SET_NAME_LABEL,
  machinedeployment: DEPLOYMENT_NAME_LABEL,
  nodepool: '',
};

export function groupOf(cluster: string, sort: Sort, name: string): Group {
  if (sort === 'nodepool')
    return {
      sort,
      name,
      namespace: 'clusters',
      target: `nodepool ${name} -n clusters`,
      machines: 'machine.c -n clusters-demo',
    };
  const inMachineApi = sort === 'machineset.m';
  const namespace = (!inMachineApi && CLUSTER_API_HOMES[cluster]) || MAPI_NAMESPACE;
  const machines = `machine.${inMachineApi ? 'm' : 'c'} -n ${namespace} -l ${MEMBER_LABELS[sort]}=${name}`;
  return { sort, name, namespace, target: `${sort} ${name} -n ${namespace}`, machines };
}

export function patch(target: string, change: object): string {
  return `oc patch ${target} --type=merge -p '${JSON.stringify(change)}'`;
}

export function create(apiVersion: string, kind: string, metadata: object, spec: object): string {
  return `echo '${JSON.stringify({ apiVersion, kind, metadata, spec })}' | oc apply -f -`;
}

/** Behind the control plane, so that a pool may move between its patch releases. */
export function releaseImage(patchRelease: number): string {
  return `quay.io/openshift-release-dev/ocp-release:4.22.${patchRelease}-multi`;
}

export function createGroup({ dice }: Setting, { sort, name, namespace }: Group): string {
  const what = {
    'machineset.m': 'machineset --api machine',
    'machineset.c': 'machineset --api cluster',
    machinedeployment: 'machinedeployment',
    nodepool: `nodepool --upgrade-type ${dice.pick(['Replace', 'InPlace'])}`,
  }[sort];
  const older = sort === 'nodepool' ? ` | yq '.spec.release.image = "${releaseImage(0)}"'` : '';
  return `sim new ${what} ${name} -n ${namespace} --replicas ${dice.between(0, 3)}${older} | oc create -f -`;
}

export function addHealthCheck({ dice }: Setting, { sort, name, namespace, target }: Group): string {
  if (sort === 'nodepool') return patch(target, { spec: { management: { autoRepair: true } } });
  const timeout = dice.pick(['30s', '5m']);
  const spec = {
    selector: { matchLabels: { [MEMBER_LABELS[sort]]: name } },
    maxUnhealthy: dice.pick(['100%', '50%', 1]),
    unhealthyConditions: ['Unknown', 'False'].map((status): object => ({ type: 'Ready', status, timeout })),
  };
  return sort === 'machineset.m'
    ? create('machine.openshift.io/v1beta1', 'MachineHealthCheck', { name, namespace }, spec)
    : create('cluster.x-k8s.io/v1beta1', 'MachineHealthCheck', { name, namespace }, { ...spec, clusterName: 'demo' });
}

export function addAutoscaler({ dice, cluster }: Setting, { sort, name, namespace, target }: Group): string {
  const [min, max] = [dice.between(sort === 'nodepool' ? 1 : 0, 1), dice.between(2, 4)];
  if (sort === 'nodepool') return patch(target, { spec: { replicas: null, autoScaling: { min, max } } });
  if (sort !== 'machineset.m' && cluster !== 'openshift-tech-preview')
    return `oc annotate --overwrite ${target} ${MIN_SIZE_ANNOTATION}=${min} ${MAX_SIZE_ANNOTATION}=${max}\nsim autoscaler --scale-down-unneeded-time=2m`;
  const scaleDown = { enabled: true, unneededTime: '2m', delayAfterAdd: '2m' };
  const scaleTargetRef = { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name };
  return [
    create('autoscaling.openshift.io/v1', 'ClusterAutoscaler', { name: 'default' }, { scaleDown }),
    create(
      'autoscaling.openshift.io/v1beta1',
      'MachineAutoscaler',
      { name, namespace },
      { minReplicas: min, maxReplicas: max, scaleTargetRef },
    ),
  ].join('\n');
}
