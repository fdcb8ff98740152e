import { CAPI_GROUP, CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL } from '../../controllers/cluster-api/api/names';
import { MAIN_SERVER } from '../../api/key';
import { Clusters } from '../../controllers/cluster-api/api/kinds';
import { CapiHealthChecks } from '../../controllers/cluster-api/api/health-check';
import { MapiHealthChecks } from '../../controllers/machine-api/api/health-check';
import { labelOf, nameOf } from '../../api/object';
import { KubeadmControlPlanes } from '../../controllers/kubeadm-control-plane/api/kinds';
import { NodePools } from '../../controllers/hypershift/api/kinds';
import { MapiMachineSets } from '../../controllers/machine-api/api/kinds';
import { MAPI_NAMESPACE, MAPI_SET_LABEL } from '../../controllers/machine-api/api/names';
import { roleLabels } from '../../cluster/openshift-install';
import { MINUTE, SECOND } from '../../engine/duration';
import { fail, failUnknown } from '../failure';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { groupsOf, targetName, type Group, type GroupObject } from './groups';
import { inRelease } from './in-release';
import { countOrPercent } from './workloads';

const NOT_READY = ['False', 'Unknown'].map((status) => ({ type: 'Ready', status }));
const TIMEOUT_MINUTES = 5;

function forMachineApi(args: Arguments, name: string, set: GroupObject | undefined): object {
  const everyWorker = {
    matchLabels: roleLabels('worker'),
    matchExpressions: [{ key: MAPI_SET_LABEL, operator: 'Exists' }],
  };
  const timeout = args.string('timeout') ?? `${TIMEOUT_MINUTES}m`;
  return {
    apiVersion: MapiHealthChecks.apiVersion,
    kind: MapiHealthChecks.kind,
    metadata: { name, namespace: set?.metadata.namespace ?? MAPI_NAMESPACE },
    spec: {
      selector: set?.spec.selector ?? everyWorker,
      unhealthyConditions: NOT_READY.map((condition) => ({ ...condition, timeout })),
      maxUnhealthy: countOrPercent(args.string('max-unhealthy')),
      nodeStartupTimeout: args.string('startup-timeout'),
    },
  };
}

function forClusterApi(call: Invocation, args: Arguments, name: string, group: GroupObject | undefined): object {
  const { api } = call.world;
  const { metadata } =
    group ??
    api.view().list(Clusters, args.string('namespace'))[0] ??
    fail('a Cluster API health check needs a Cluster, and there is none');
  const { namespace } = metadata;
  const clusterName = group?.spec.clusterName ?? metadata.name;
  const everyWorker = {
    matchLabels: { [CLUSTER_NAME_LABEL]: clusterName },
    matchExpressions: [{ key: CONTROL_PLANE_LABEL, operator: 'DoesNotExist' }],
  };
  const timeoutSeconds = Math.trunc((args.milliseconds('timeout') ?? TIMEOUT_MINUTES * MINUTE) / SECOND);
  const startupMs = args.milliseconds('startup-timeout');
  const most = countOrPercent(args.string('max-unhealthy'));
  return inRelease(
    CapiHealthChecks,
    api.profileOf(MAIN_SERVER, namespace),
    { name, namespace },
    {
      clusterName,
      selector: group?.spec.selector ?? everyWorker,
      checks: {
        unhealthyNodeConditions: NOT_READY.map((condition) => ({ ...condition, timeoutSeconds })),
        ...(startupMs !== undefined && { nodeStartupTimeoutSeconds: Math.trunc(startupMs / SECOND) }),
      },
      ...(most !== undefined && { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: most } } }),
    },
  );
}

/** Each KubeadmControlPlane, with the two fields by which a set tells which Machines are its own. */
function controlPlanesOf(call: Invocation, args: Arguments): Group[] {
  const planes =
    args.string('api') === 'machine' ? [] : call.world.api.view().list(KubeadmControlPlanes, args.string('namespace'));
  return planes.map((plane) => {
    const clusterName = labelOf(plane, CLUSTER_NAME_LABEL) ?? nameOf(plane);
    const spec = { clusterName, selector: { matchLabels: { [CONTROL_PLANE_LABEL]: '' } } };
    return { kind: KubeadmControlPlanes, object: { ...plane, spec, status: undefined } };
  });
}

/** It watches the group of `--target`, or else that of its own name, or else every worker. */
export function healthCheckManifest(call: Invocation, args: Arguments, name: string): object {
  // A pool's Machines are selected by its deployment or set, which has its name.
  const groups = [...groupsOf(call, args).filter(({ kind }) => kind !== NodePools), ...controlPlanesOf(call, args)];
  const wanted = targetName(args, name);
  const group = groups.find(({ object }) => object.metadata.name === wanted);
  if (!group && args.has('target'))
    failUnknown('group for --target named', wanted, [...new Set(groups.map(({ object }) => object.metadata.name))]);
  const { machineGroup, namespace } = call.world.cluster;
  const usual = machineGroup === CAPI_GROUP && namespace !== MAPI_NAMESPACE ? 'cluster' : 'machine';
  const machineApi = group ? group.kind === MapiMachineSets : (args.string('api') ?? usual) === 'machine';
  return machineApi ? forMachineApi(args, name, group?.object) : forClusterApi(call, args, name, group?.object);
}
