import { autoscalerDeployment } from '../../controllers/autoscaler/api/deployment';
import { MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION } from '../../controllers/cluster-api/api/names';
import { preferredVersion, served, type Kind } from '../../api/kind';
import { ClusterAutoscalers, MachineAutoscalers } from '../../controllers/autoscaler/api/kinds';
import { NodePools } from '../../controllers/hypershift/api/kinds';
import { MapiMachineSets } from '../../controllers/machine-api/api/kinds';
import { Deployments } from '../../api/kinds/workloads';
import { MAIN_SERVER } from '../../api/key';
import { MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { LAST_APPLIED } from '../../api/metadata';
import { fail, failUnknown } from '../failure';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { groupsOf, targetName, type Group } from './groups';

/** Where `sim autoscaler` puts it too, so that the two never run side by side. */
export const OWN_AUTOSCALER = { namespace: 'kube-system', name: 'cluster-autoscaler' } as const;
const HEADROOM = 3;

interface Bounds {
  min: number;
  max: number;
}

function boundsOf(args: Arguments, replicas: number = 0): Bounds {
  const min = args.integer('min') ?? 1;
  const max = args.integer('max') ?? Math.max(min, replicas) + HEADROOM;
  if (min < 0 || max < Math.max(min, 1)) fail(`--min ${min} and --max ${max} leave no size to choose`);
  return { min, max };
}

function typeOf({ apiVersion, kind }: Pick<Kind, 'apiVersion' | 'kind'>): object {
  return { apiVersion, kind };
}

/** The operator heeds only a ClusterAutoscaler named `default`, so NAME goes to the MachineAutoscaler. */
function forOperator(call: Invocation, name: string, target: { set: string; bounds: Bounds } | undefined): object[] {
  const cluster = {
    ...typeOf(ClusterAutoscalers),
    metadata: { name: 'default' },
    spec: { scaleDown: { enabled: true } },
  };
  if (!target) return [cluster];
  const { set, bounds } = target;
  const machine = {
    ...typeOf(MachineAutoscalers),
    metadata: { name, namespace: MAPI_NAMESPACE },
    spec: {
      minReplicas: bounds.min,
      maxReplicas: bounds.max,
      scaleTargetRef: { ...typeOf(MapiMachineSets), name: set },
    },
  };
  return call.world.api.view().get(ClusterAutoscalers, undefined, 'default') ? [machine] : [cluster, machine];
}

/** The whole group, since `apply` removes what its last manifest had and this one lacks. */
function withBounds(call: Invocation, { kind, object }: Group, { min, max }: Bounds): object {
  const { name, namespace, labels } = object.metadata;
  call.warn(`The bounds go on ${kind.kind} ${name}, which exists: use "oc apply -f -".`);
  const version = preferredVersion(kind, call.world.api.profileOf(MAIN_SERVER, namespace));
  const shown = served(kind, version, object);
  const annotations = { ...object.metadata.annotations, [LAST_APPLIED]: undefined };
  const pool = kind === NodePools;
  const sizes = pool ? {} : { [MIN_SIZE_ANNOTATION]: String(min), [MAX_SIZE_ANNOTATION]: String(max) };
  return {
    ...typeOf(shown),
    metadata: { name, namespace, labels, annotations: { ...annotations, ...sizes } },
    spec: pool ? { ...shown.spec, replicas: null, autoScaling: { min, max } } : shown.spec,
  };
}

/** OpenShift has an operator, a hosted cluster starts its own autoscaler, and elsewhere it is a Deployment. */
export function autoscalerManifests(call: Invocation, args: Arguments, name: string): object[] {
  const { api, cluster } = call.world;
  const wanted = targetName(args, name);
  const groups = groupsOf(call, args);
  const needsTarget = cluster.hosted || ['target', 'min', 'max'].some((flag) => args.has(flag));
  const unowned = groups.filter(
    ({ kind, object }) => kind === NodePools || (!cluster.hosted && !object.metadata.ownerReferences),
  );
  const sole = needsTarget && !args.has('target') && unowned.length === 1 ? unowned[0] : undefined;
  const group = groups.find(({ object }) => object.metadata.name === wanted) ?? sole;
  if (!group && needsTarget)
    failUnknown(
      'group for --target named',
      wanted,
      unowned.map(({ object }) => object.metadata.name),
    );
  const bounds = boundsOf(args, group?.object.spec.replicas);
  if (!group) call.warn('It resizes only groups that have bounds. --target NAME gives one its bounds.');
  const openShift = cluster.namespace === MAPI_NAMESPACE && args.string('api') !== 'cluster';
  if (group ? group.kind === MapiMachineSets : openShift)
    return forOperator(call, name, group && { set: group.object.metadata.name, bounds });
  const own = { ...typeOf(Deployments), ...autoscalerDeployment({ ...OWN_AUTOSCALER, args: [] }) };
  if (!group) return [own];
  const runs = group.kind === NodePools || api.view().get(Deployments, OWN_AUTOSCALER.namespace, OWN_AUTOSCALER.name);
  return [...(runs ? [] : [own]), withBounds(call, group, bounds)];
}
