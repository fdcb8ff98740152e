import { formatDuration } from '../../../engine/duration';
import { plural, type Rule } from '../../../engine/rule';
import { upstream } from '../common/source';

const CONTROLLER = 'machine/machine_controller.go';
const PHASES = 'machine/machine_controller_phases.go';
const NODE_REF = 'machine/machine_controller_noderef.go';
const DELETION = upstream(CONTROLLER, 'reconcileDelete');

interface Named {
  machine: string;
}

const PHASE_MEANINGS: Record<string, string> = {
  Pending: 'it has no bootstrap data yet',
  Provisioning: 'its instance is not running yet',
  Provisioned: 'its instance runs, and is booting',
  Running: 'its Node has joined the cluster',
  Failed: 'its provider has reported a failure',
  Deleting: 'it is on its way out',
};

export const PHASE_CHANGED: Rule<Named & { phase: string }> = {
  id: 'capi-machine/phase-changed',
  effect: 'acts',
  source: upstream('machine/machine_controller_status.go', 'setMachinePhaseAndLastUpdated'),
  evidence: 'read',
  say: ({ machine, phase }) => `${machine} is now ${phase}: ${PHASE_MEANINGS[phase]}.`,
};

export const INFRA_CLAIMED: Rule<Named> = {
  id: 'capi-machine/infra-claimed',
  effect: 'reports',
  source: upstream(PHASES, 'ensureExternalOwnershipAndWatch'),
  evidence: 'read',
  say: ({ machine }) => `It makes ${machine} the owner of its infrastructure object, which lets the provider start.`,
};

export const BOOTSTRAP_CLAIMED: Rule<Named> = {
  id: 'capi-machine/bootstrap-claimed',
  effect: 'reports',
  source: upstream(PHASES, 'ensureExternalOwnershipAndWatch'),
  evidence: 'read',
  say: ({ machine }) => `It makes ${machine} the owner of its bootstrap config.`,
};

export const OWNED_BY_ANOTHER: Rule<Named & { part: string; rival: string }> = {
  id: 'capi-machine/owned-by-another',
  effect: 'waits',
  source: upstream(PHASES, 'ensureExternalOwnershipAndWatch'),
  evidence: 'read',
  say: ({ machine, part, rival }) =>
    `${machine} names ${part}, which belongs to Machine ${rival}, so it gets no further.`,
  release: () => 'Give each Machine an infrastructure object and a bootstrap config of its own.',
};

export const AWAITS_BOOTSTRAP: Rule<Named & { config: string }> = {
  id: 'capi-machine/awaits-bootstrap',
  effect: 'waits',
  source: upstream(PHASES, 'reconcileBootstrap'),
  evidence: 'read',
  say: ({ machine, config }) => `${machine} gets no instance without bootstrap data, and ${config} does not exist.`,
  release: ({ config }) => `Create ${config}.`,
};

export const AWAITS_INSTANCE: Rule<Named & { infra: string; missing: boolean }> = {
  id: 'capi-machine/awaits-instance',
  effect: 'waits',
  source: upstream(PHASES, 'reconcileInfrastructure'),
  evidence: 'read',
  say: ({ machine, infra, missing }) =>
    `${machine} waits for ${infra}, which ${missing ? 'does not exist' : 'is not ready'}.`,
  release: ({ infra, missing }) => (missing ? `Create ${infra}.` : 'The cloud has to start its instance.'),
};

export const AWAITS_NODE: Rule<Named> = {
  id: 'capi-machine/awaits-node',
  effect: 'waits',
  source: upstream(NODE_REF, 'reconcileNode'),
  evidence: 'read',
  say: ({ machine }) => `${machine} has an instance, but no Node has its provider ID.`,
  release: () => 'The instance has to boot and join the cluster.',
};

export const AWAITS_MIN_READY: Rule<Named & { seconds: number }> = {
  id: 'capi-machine/awaits-min-ready',
  effect: 'waits',
  source: upstream('machine/machine_controller_status.go', 'setAvailableCondition'),
  evidence: 'read',
  say: ({ machine, seconds }) =>
    `${machine} is Ready, and counts as available after ${seconds} seconds of that (minReadySeconds).`,
  release: () => 'It has to stay Ready until then.',
};

export const NODE_LABELLED: Rule<Named & { node: string }> = {
  id: 'capi-machine/node-labelled',
  effect: 'reports',
  source: upstream(NODE_REF, 'patchNode'),
  evidence: 'read',
  say: ({ machine, node }) => `It ties Node ${node} to ${machine}, and copies the Machine's node labels to it.`,
};

export const NODE_OUTDATED: Rule<Named & { node: string; outdated: boolean }> = {
  id: 'capi-machine/node-outdated',
  effect: 'reports',
  source: upstream(NODE_REF, 'shouldNodeHaveOutdatedTaint'),
  evidence: 'read',
  say: ({ machine, node, outdated }) =>
    outdated
      ? `${machine} is of an old revision, so it taints Node ${node}: new pods prefer other Nodes.`
      : `The revision of ${machine} is current again, so it takes the outdated-revision taint off Node ${node}.`,
};

export const NODE_LEFT_ALONE: Rule<Named & { going: string }> = {
  id: 'capi-machine/node-left-alone',
  effect: 'reports',
  source: upstream(CONTROLLER, 'isDeleteNodeAllowed'),
  evidence: 'read',
  say: ({ machine, going }) =>
    `${going} is being deleted, so the Node of ${machine} is not drained, and no budget is asked.`,
};

export const AWAITS_HOOK: Rule<Named & { stage: 'drained' | 'terminated'; hooks: string[] }> = {
  id: 'capi-machine/awaits-hook',
  effect: 'waits',
  source: DELETION,
  evidence: 'read',
  say: ({ machine, stage, hooks }) => `${machine} is not ${stage} while it has the hook ${hooks.join(' and ')}.`,
  release: () => 'Remove that annotation; a hook has no timeout.',
};

export const CORDONED: Rule<Named> = {
  id: 'capi-machine/cordoned',
  effect: 'acts',
  source: upstream(CONTROLLER, 'drainNode'),
  evidence: 'read',
  say: ({ machine }) => `It cordons the Node of ${machine}, so that no new pod lands there, and starts the drain.`,
};

export const EVICTED: Rule<Named & { pod: string; order?: number; by?: string; because: string[] }> = {
  id: 'capi-machine/evicted',
  effect: 'acts',
  source: upstream('machine/drain/drain.go', 'EvictPods'),
  evidence: 'read',
  say: ({ machine, pod, order, by }) =>
    `${machine} is draining, so it asks to evict ${pod}${order === undefined ? '' : `; ${by} gives it order ${order}, the lowest left`}.`,
};

export const AWAITS_DRAIN: Rule<Named & { pods: number; later: number; refusal?: string; timeoutMs: number }> = {
  id: 'capi-machine/awaits-drain',
  effect: 'waits',
  source: upstream(CONTROLLER, 'drainNode'),
  evidence: 'read',
  say: ({ machine, pods, later, refusal }) =>
    `The drain of ${machine} waits for ${plural(pods, 'pod')}${refusal ? `, and an eviction is refused (${refusal})` : ' to stop'}${later > 0 ? `; ${plural(later, 'pod')} of a higher order will follow` : ''}.`,
  release: ({ refusal, timeoutMs }) =>
    `${refusal ? 'The budget has to allow a disruption' : 'The pods have to stop'}; ${timeoutMs ? `the drain is given up after ${formatDuration(timeoutMs)}` : 'it has no timeout'}.`,
};

export const AWAITS_COMPLETION: Rule<Named & { pod: string; by: string; finished: boolean }> = {
  id: 'capi-machine/awaits-completion',
  effect: 'waits',
  source: upstream('machine/drain/drain.go', 'EvictPods'),
  evidence: 'read',
  say: ({ machine, pod, by, finished }) =>
    `The drain of ${machine} waits for ${pod} and never evicts it, because ${by} says so${finished ? '; the pod has finished, but still exists' : ''}.`,
  release: ({ pod }) => `${pod} has to be deleted, or the drain timeout has to run out.`,
};

export const POD_SKIPPED: Rule<Named & { pod: string; by: string }> = {
  id: 'capi-machine/pod-skipped',
  effect: 'reports',
  source: upstream('machine/drain/drain.go', 'GetPodsForEviction'),
  evidence: 'read',
  say: ({ machine, pod, by }) => `The drain of ${machine} leaves ${pod} on the Node, because ${by} says so.`,
};

export const DRAIN_GIVEN_UP: Rule<Named & { timeoutMs: number }> = {
  id: 'capi-machine/drain-given-up',
  effect: 'reports',
  source: upstream(CONTROLLER, 'nodeDrainTimeoutExceeded'),
  evidence: 'read',
  say: ({ machine, timeoutMs }) =>
    `The drain timeout of ${machine}, ${formatDuration(timeoutMs)}, has run out, so deletion goes on.`,
};

export const DRAIN_NOT_REPEATED: Rule<Named> = {
  id: 'capi-machine/drain-not-repeated',
  effect: 'reports',
  source: { ...upstream(CONTROLLER, 'isNodeDrainAllowed', 'v1.14.0'), file: `core/reconcilers/${CONTROLLER}` },
  evidence: 'read',
  say: ({ machine }) =>
    `${machine} has reached a pre-terminate hook, or is losing its instance, so its Node is drained no more.`,
};

export const AWAITS_VOLUMES: Rule<Named & { volumes: number }> = {
  id: 'capi-machine/awaits-volumes',
  effect: 'waits',
  source: upstream(CONTROLLER, 'shouldWaitForNodeVolumes'),
  evidence: 'read',
  say: ({ machine, volumes }) => `The Node of ${machine} still has ${plural(volumes, 'volume')} attached.`,
  release: () => 'They have to detach, or the volume detach timeout has to run out.',
};

export const INFRA_DELETED: Rule<Named & { going?: string }> = {
  id: 'capi-machine/infra-deleted',
  effect: 'acts',
  source: upstream(CONTROLLER, 'reconcileDeleteInfrastructure'),
  evidence: 'read',
  say: ({ machine, going }) =>
    `${going ? `${going} is being deleted, so ${machine} needs no drain:` : `Nothing holds ${machine} back any more, so`} it asks the provider to terminate its instance.`,
};

export const AWAITS_TERMINATION: Rule<Named> = {
  id: 'capi-machine/awaits-termination',
  effect: 'waits',
  source: upstream(CONTROLLER, 'reconcileDeleteInfrastructure'),
  evidence: 'read',
  say: ({ machine }) => `${machine} stays until its instance is gone.`,
  release: () => 'The provider has to remove its infrastructure object.',
};

export const BOOTSTRAP_DELETED: Rule<Named> = {
  id: 'capi-machine/bootstrap-deleted',
  effect: 'reports',
  source: upstream(CONTROLLER, 'reconcileDeleteBootstrap'),
  evidence: 'read',
  say: ({ machine }) => `The instance of ${machine} is gone, so it deletes the bootstrap config, and waits for that.`,
};

export const NODE_DELETED: Rule<Named> = {
  id: 'capi-machine/node-deleted',
  effect: 'reports',
  source: upstream(CONTROLLER, 'deleteNode'),
  evidence: 'read',
  say: ({ machine }) => `The instance of ${machine} is gone, so it deletes the Node.`,
};

export const MACHINE_RELEASED: Rule<Named> = {
  id: 'capi-machine/released',
  effect: 'acts',
  source: DELETION,
  evidence: 'read',
  say: ({ machine }) =>
    `The instance of ${machine} is gone, and nothing is left to clean up, so it removes its finalizer.`,
};

export const AWAITS_CONTROL_PLANE: Rule<{ machine: string; because: string[] }> = {
  id: 'capi-machine/awaits-control-plane',
  effect: 'waits',
  source: {
    ...upstream('', 'handleClusterNotInitialized'),
    file: 'bootstrap/kubeadm/internal/controllers/kubeadmconfig_controller.go',
  },
  evidence: 'read',
  say: ({ machine }) =>
    `${machine} gets no bootstrap data, and so no instance, while there is no control plane to join.`,
  release: () => 'The first control-plane Machine has to come up.',
};
