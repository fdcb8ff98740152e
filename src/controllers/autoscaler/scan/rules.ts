import { formatDuration } from '../../../engine/duration';
import { plural, type Rule } from '../../../engine/rule';
import type { Dropped } from '../provider/discovery';
import { source } from '../wording';

const CORE = 'core/static_autoscaler.go';
const REGISTRY = 'clusterstate/clusterstate.go';

export const STARTED: Rule<{ apiGroup: string; scanMs: number }> = {
  id: 'autoscaler/started',
  effect: 'reports',
  source: source('main.go', 'run'),
  evidence: 'read',
  say: ({ apiGroup, scanMs }) =>
    `It starts with no timers or backoffs, and will scan the groups of ${apiGroup} every ${formatDuration(scanMs)}.`,
};

export const STOPPED: Rule = {
  id: 'autoscaler/stopped',
  effect: 'reports',
  source: source(CORE, 'ExitCleanUp'),
  evidence: 'read',
  say: () => 'Its Deployment is gone or has no replicas, so it stops, and nothing autoscales.',
};

export const CANNOT_START: Rule<{ error: string }> = {
  id: 'autoscaler/cannot-start',
  effect: 'waits',
  source: source('config/flags/flags.go', 'createAutoscalingOptions'),
  evidence: 'read',
  say: ({ error }) => `It cannot start, so nothing autoscales: ${error}.`,
  release: () => 'Correct the flag in its Deployment, or in what that is made from.',
};

type Unseen = { group: string; reason: Dropped['reason']; detail?: string; apiGroup: string };

export const GROUP_UNSEEN: Rule<Unseen> = {
  id: 'autoscaler/group-unseen',
  effect: 'waits',
  source: source('cloudprovider/clusterapi/clusterapi_nodegroup.go', 'newNodeGroupFromScalableResource'),
  evidence: 'ran',
  say: ({ group, reason, detail, apiGroup }) =>
    ({
      noCapacity: `The autoscaler silently leaves ${group} out of its node groups, because it has 0 replicas and ${detail}.`,
      paused: `The autoscaler leaves ${group} out of its node groups, because it is annotated as paused.`,
      fixedSize: `The autoscaler leaves ${group} out of its node groups, because its minimum equals its maximum.`,
      otherApiBounds: `The autoscaler leaves ${group} out of its node groups, because it reads only the bounds under ${apiGroup}.`,
      badBounds: `The autoscaler finds no node group at all, not even ${group}, because ${detail}.`,
    })[reason],
  release: ({ reason, apiGroup }) =>
    ({
      noCapacity: 'Give it CPU and memory annotations that this release reads, or one replica.',
      paused: 'Remove the cluster.x-k8s.io/paused annotation.',
      fixedSize: 'Raise its maximum.',
      otherApiBounds: `Annotate it with ${apiGroup}/cluster-api-autoscaler-node-group-min-size and -max-size.`,
      badBounds: 'Make both bounds whole numbers, with 0 ≤ min ≤ max.',
    })[reason],
};

export const GROUP_UNHEALTHY: Rule<{ group: string; ready: number; expected: number }> = {
  id: 'autoscaler/group-unhealthy',
  effect: 'waits',
  source: source(REGISTRY, 'IsNodeGroupHealthy'),
  evidence: 'ran',
  say: ({ group, ready, expected }) =>
    `${group} has ${plural(ready, 'Ready Node')} where it should have ${expected}, so it counts as unhealthy and is not scaled up.`,
  release: () => 'Its Nodes must become Ready, or its replicas must come down.',
};

export const AWAITS_REGISTRATION: Rule<{ machines: string; provisionMs: number }> = {
  id: 'autoscaler/awaits-registration',
  effect: 'waits',
  source: source(CORE, 'oldUnregisteredNodes'),
  evidence: 'ran',
  say: ({ machines, provisionMs }) =>
    `It sees no Node for ${machines}, and allows ${formatDuration(provisionMs)} for one to appear.`,
  release: () => 'After that it removes each Machine that still has no Node.',
};

export const NEVER_UNREGISTERED: Rule<{ machines: string }> = {
  id: 'autoscaler/never-unregistered',
  effect: 'waits',
  source: source(REGISTRY, 'expectedToRegister', 'release-4.15'),
  evidence: 'ran',
  say: ({ machines }) =>
    `The provider gives no instance status for ${machines}, and this release counts an instance as unregistered only if it has one, so maxNodeProvisionTime never leads to a removal.`,
  release: () => 'Scale the set down by hand, or use a release in which an absent status counts as unregistered.',
};

export const NOT_AN_INSTANCE: Rule<{ machines: string }> = {
  id: 'autoscaler/not-an-instance',
  effect: 'waits',
  evidence: 'read',
  source: source('cloudprovider/clusterapi/clusterapi_controller.go', 'scalableResourceProviderIDs', '5713408a4c'),
  say: ({ machines }) =>
    `With no provider ID, this release lists no instance for ${machines}, so nothing times out and the Nodes count as on their way for ever.`,
  release: () => 'The cloud must launch the instances, or the set must be scaled down by hand.',
};

export const OPTIONS_MISSING: Rule<{ group: string; machines: string }> = {
  id: 'autoscaler/options-missing',
  effect: 'waits',
  source: source(CORE, 'removeOldUnregisteredNodes', 'f7e7200c6'),
  evidence: 'ran',
  say: ({ group, machines }) =>
    `It is time to remove ${machines}, but the provider answers "not implemented" when asked for the options of ${group}, and this build skips the group on any error.`,
  release: () => 'Scale the set down by hand, or use a build that tolerates that answer.',
};

export const KEPT_FOR_MINIMUM: Rule<{ group: string; machines: string; target: number; min: number }> = {
  id: 'autoscaler/kept-for-minimum',
  effect: 'waits',
  source: source(CORE, 'removeOldUnregisteredNodes'),
  evidence: 'ran',
  say: ({ group, machines, min }) =>
    `It keeps ${machines}, with no Node, because a removal would take ${group} below its minimum of ${min}.`,
  release: () => 'Lower the minimum, or delete the Machines by hand.',
};

export const REMOVAL_REFUSED: Rule<{
  group: string;
  machines: string;
  target: number;
  min: number;
  belowMin: boolean;
  error: string;
}> = {
  id: 'autoscaler/removal-refused',
  effect: 'waits',
  source: source('cloudprovider/clusterapi/clusterapi_nodegroup.go', 'DeleteNodes'),
  evidence: 'ran',
  say: ({ group, machines, target, min, belowMin, error }) =>
    belowMin
      ? `It asks to remove ${machines} in one call, which would take ${group} from ${target} to below its minimum of ${min}, so the provider removes none.`
      : `It could not remove ${machines} from ${group}: ${error}.`,
  release: ({ belowMin }) =>
    belowMin ? 'Lower the minimum, or delete the Machines by hand.' : 'It tries again on the next scan.',
};

export const CLUSTER_UNHEALTHY: Rule<{ unready: number; nodes: number }> = {
  id: 'autoscaler/cluster-unhealthy',
  effect: 'waits',
  source: source(REGISTRY, 'IsClusterHealthy'),
  evidence: 'read',
  say: ({ unready, nodes }) =>
    `${unready} of the cluster's ${nodes} Nodes are not Ready, which is too many, so it scales nothing up or down.`,
  release: () => 'Enough Nodes must become Ready, or be removed.',
};

export const SHRUNK: Rule<{ group: string; by: number; timedOut: boolean }> = {
  id: 'autoscaler/target-lowered',
  effect: 'acts',
  source: source('cloudprovider/clusterapi/clusterapi_nodegroup.go', 'DecreaseTargetSize'),
  evidence: 'read',
  say: ({ group, by, timedOut }) =>
    `${timedOut ? `The scale-up of ${group} timed out` : `${group} has been short of Nodes for longer than maxNodeProvisionTime`}, so it lowers the replicas by ${by}, and marks no Machine.`,
};

export const SHRINK_REFUSED: Rule<{ group: string; by: number; error: string }> = {
  id: 'autoscaler/shrink-refused',
  effect: 'waits',
  source: source(CORE, 'fixNodeGroupSize'),
  evidence: 'ran',
  say: ({ group, by, error }) =>
    `Every scan fails to lower ${group} by ${by} (${error}) and ends there, so no group is scaled up or down.`,
  release: ({ group }) => `Scale ${group} down by hand to the Nodes that it has.`,
};

export const TAINT_CHANGED: Rule<{ node: string; taint: string; present: boolean }> = {
  id: 'autoscaler/taint-changed',
  effect: 'reports',
  source: source(CORE, 'updateSoftDeletionTaints'),
  evidence: 'read',
  say: ({ node, taint, present }) =>
    present
      ? `${node} is unneeded, so it gets the taint ${taint}.`
      : `${node} is not about to be removed, so it loses the taint ${taint}.`,
};

export const PANICKED: Rule<{ group: string; taint: string }> = {
  id: 'autoscaler/panicked',
  effect: 'waits',
  source: source('cloudprovider/clusterapi/clusterapi_unstructured.go', 'unstructuredToTaint', '7c44f91a0'),
  evidence: 'read',
  say: ({ group, taint }) =>
    `It crashes on every start, so nothing autoscales: it has to imagine a Node of ${group}, whose taint ${taint} has no value.`,
  release: () => 'Give the taint a value, or use a release with the fix.',
};

export const STATUS_MAP_EMPTY: Rule<{ name: string }> = {
  id: 'autoscaler/status-map-empty',
  effect: 'waits',
  source: source('clusterstate/utils/status.go', 'WriteStatusConfigMap', 'release-4.14'),
  evidence: 'read',
  say: ({ name }) =>
    `It crashes on every start, so nothing autoscales: its status ConfigMap ${name} exists and has no data.`,
  release: () => 'Delete that ConfigMap, or use a release with the fix.',
};

export const MACHINE_VANISHED: Rule<{ machine: string }> = {
  id: 'autoscaler/machine-vanished',
  effect: 'waits',
  source: source(CORE, 'deleteCreatedNodesWithErrors', 'release-4.17'),
  evidence: 'read',
  say: ({ machine }) =>
    `Its cached list still has the failed Machine ${machine}, which has gone, so this scan scales nothing.`,
  release: () => 'The next scan has a fresh list.',
};
