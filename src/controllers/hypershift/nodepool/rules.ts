import type { Key } from '../../../api/key';
import { plural, type Rule } from '../../../engine/rule';
import { ALL_PLATFORMS } from '../../../platforms';
import { OPERATOR, ruleReader } from '../source';

const rule = ruleReader('nodepool', `${OPERATOR}/nodepool`);

const MAIN = 'nodepool_controller.go';
const CAPI = 'capi.go';

type Pool = { pool: string };

export const FINALIZER_ADDED: Rule<Pool> = rule(
  'finalizer-added',
  'reports',
  [MAIN, 'Reconcile'],
  ({ pool }) => `It adds its finalizer, so that NodePool ${pool} will outlast its Machines.`,
);

export const AWAITS_CLUSTER: Rule<Pool & { cluster: string; exists: boolean; because: Key[] }> = rule(
  'awaits-cluster',
  'waits',
  [MAIN, 'Reconcile'],
  ({ pool, cluster, exists }) =>
    `NodePool ${pool} belongs to HostedCluster ${cluster}, which ${exists ? 'has no control plane yet' : 'does not exist'}, so it makes no Machines.`,
  ({ cluster }) => `It goes on once HostedCluster ${cluster} is up, in the same namespace.`,
);

export const INVALID: Rule<Pool & { problem: string }> = rule(
  'invalid',
  'waits',
  [MAIN, 'reconcile'],
  ({ pool, problem }) => `It passes no change of NodePool ${pool} on, not even one of replicas: ${problem}.`,
  () => 'It goes on when that is corrected.',
);

export const RELEASE_REFUSED: Rule<
  Pool & { cluster: string; problem: string; ahead?: { wanted: string; reached: string }; because?: Key[] }
> = rule(
  'release-refused',
  'waits',
  [MAIN, 'getReleaseImage'],
  ({ pool, problem, ahead }) =>
    ahead
      ? `NodePool ${pool} asks for ${ahead.wanted}, but its control plane has only reached ${ahead.reached}, so it passes no change on, not even one of replicas.`
      : `NodePool ${pool} cannot use its release image, so it passes no change on, not even one of replicas: ${problem}.`,
  ({ cluster, ahead }) =>
    ahead
      ? `It goes on once HostedCluster ${cluster} has finished an upgrade to that minor release, or the pool's image is set back.`
      : "It goes on when the pool's spec.release.image is corrected.",
);

export const PAUSED: Rule<Pool & { child: string; until: string }> = rule(
  'paused',
  'waits',
  [CAPI, 'Pause'],
  ({ pool, child, until }) =>
    `NodePool ${pool} has pausedUntil: ${until}, so it pauses ${child} and passes no change on.`,
  () => 'It goes on when that time comes, or the field is removed.',
);

export const SECRET_WRITTEN: Rule<{ secret: string }> = rule(
  'secret-written',
  'reports',
  ['token.go', 'Reconcile'],
  ({ secret }) => `New machines boot from Secrets named for the release and config, so it writes ${secret}.`,
);

export const IGNITION_FETCHED: Rule<{ secret: string }> = {
  id: 'nodepool/ignition-fetched',
  effect: 'reports',
  evidence: 'model',
  say: ({ secret }) => `An instance has started with this config, so it marks ${secret} as the ignition server would.`,
};

export const TOKEN_RESTORED: Rule<{ secret: string }> = rule(
  'token-restored',
  'reports',
  ['token.go', 'reconcileTokenSecret'],
  ({ secret }) =>
    `The cluster was restored from a backup, and its Nodes will not boot again, so it marks ${secret} as fetched.`,
);

export const NO_MACHINES: Rule<Pool & { platform: string }> = rule(
  'no-machines',
  'waits',
  [MAIN, 'isAutomatedMachineManagement'],
  ({ pool, platform }) =>
    `NodePool ${pool} gets no Machines: ${platform === 'None' ? 'on platform None, users bring their own' : `platform ${platform} is not simulated`}.`,
  () => `Use one of ${ALL_PLATFORMS.map(({ title }) => title).join(', ')}.`,
);

export const TEMPLATE_CREATED: Rule<{ template: string; type: string }> = rule(
  'template-created',
  'reports',
  [CAPI, 'machineTemplateBuilders'],
  ({ template, type }) =>
    `It creates machine template ${template} for ${type}; the name holds a hash of the platform spec.`,
);

export const TEMPLATE_OVERWRITTEN: Rule<{ template: string }> = rule(
  'template-overwritten',
  'acts',
  [MAIN, 'machineTemplateBuilders'],
  ({ template }) =>
    `The name of template ${template} does not follow the platform spec, so it writes over it. No Machine is replaced, and only new ones get the change.`,
);

export const MIRROR_KEPT: Rule<{ mirror: string; wanted: boolean }> = rule(
  'mirror-kept',
  'reports',
  ['nto.go', 'reconcileMirroredConfigs'],
  ({ mirror, wanted }) =>
    wanted
      ? `Node tuning reads the pool's kubelet and runtime configs, so it writes the copy ${mirror}.`
      : `The pool no longer has the config of which ${mirror} is a copy, so it deletes that.`,
);

export const TEMPLATE_DELETED: Rule<{ template: string }> = rule(
  'template-deleted',
  'reports',
  [CAPI, 'cleanupMachineTemplates'],
  ({ template }) => `No MachineSet of the pool uses template ${template} any more, so it deletes it.`,
);

export const MACHINE_LABELLED: Rule<{ machine: string }> = rule(
  'machine-labelled',
  'reports',
  [CAPI, 'propagateLabelsAndTaintsToMachines'],
  ({ machine }) => `It puts the pool's labels and taints on Machine ${machine}, for its Node to take when it joins.`,
);

export const CHILD_CREATED: Rule<Pool & { child: string; upgradeType: string; replicas: number }> = rule(
  'child-created',
  'acts',
  [CAPI, 'Reconcile'],
  ({ pool, child, upgradeType, replicas }) =>
    `NodePool ${pool} upgrades by ${upgradeType}, so it creates ${child} with ${plural(replicas, 'replica')}.`,
);

export const ROLLOUT_STARTED: Rule<{ child: string; change: string; inPlace: boolean; newConfig: boolean }> = rule(
  'rollout-started',
  'acts',
  [CAPI, 'propagateVersionAndTemplate'],
  ({ child, change, inPlace, newConfig }) => {
    const inPlaceResult = newConfig
      ? 'its Nodes will upgrade where they stand'
      : 'the Machines that exist stay as they are';
    return `It points ${child} at ${change}; ${inPlace ? inPlaceResult : 'Cluster API will replace the Machines'}.`;
  },
);

export const SCALED: Rule<{ child: string; from: number; to: number; bounds?: [number, number] }> = rule(
  'scaled',
  'acts',
  [CAPI, 'setMachineDeploymentReplicas'],
  ({ child, from, to, bounds }) =>
    `${bounds ? `The pool autoscales between ${bounds[0]} and ${bounds[1]}` : `The pool asks for ${to}`}, so it scales ${child} from ${from} to ${to}.`,
);

export const CHILD_UPDATED: Rule<{ child: string }> = rule(
  'child-updated',
  'reports',
  [CAPI, 'Reconcile'],
  ({ child }) => `It brings the bounds and settings of ${child} in line with the pool; no Machine is replaced.`,
);

export const MINIMUM_RAISED: Rule<Pool> = rule(
  'minimum-raised',
  'waits',
  [CAPI, 'setMachineDeploymentReplicas'],
  ({ pool }) =>
    `NodePool ${pool} has a minimum of 0, but the operator has no scale-from-zero provider for its platform, so it uses 1.`,
  () => 'Run hypershift install with --scale-from-zero-provider and --scale-from-zero-creds.',
);

export const AWAITS_IGNITION: Rule<Pool> = rule(
  'awaits-ignition',
  'waits',
  [CAPI, 'Reconcile'],
  ({ pool }) => `No instance of NodePool ${pool} has fetched the current config, so it writes no health check yet.`,
  () => 'Auto-repair starts with the first instance that does.',
);

export const HEALTH_CHECK_WRITTEN: Rule<Pool> = rule(
  'health-check-written',
  'reports',
  [CAPI, 'reconcileMachineHealthCheck'],
  ({ pool }) => `NodePool ${pool} has autoRepair on, so it keeps a MachineHealthCheck for its Machines.`,
);

export const HEALTH_CHECK_DELETED: Rule<Pool> = rule(
  'health-check-deleted',
  'reports',
  [CAPI, 'Reconcile'],
  ({ pool }) => `NodePool ${pool} has autoRepair off, so it deletes its MachineHealthCheck.`,
);

export const SPOT_CHECK_KEPT: Rule<Pool & { spot: boolean }> = rule(
  'spot-check-kept',
  'reports',
  [CAPI, 'reconcileSpotMachineHealthCheck'],
  ({ pool, spot }) =>
    spot
      ? `NodePool ${pool} runs on spot instances, so it keeps a MachineHealthCheck that replaces those that are lost.`
      : `NodePool ${pool} no longer runs on spot instances, so it deletes their MachineHealthCheck.`,
);

export const SAVED: Rule<Pool> = rule(
  'saved',
  'reports',
  [MAIN, 'Reconcile'],
  ({ pool }) => `It records on NodePool ${pool} what this reconcile found.`,
);

export const CHILD_DELETED: Rule<Pool & { object: string }> = rule(
  'child-deleted',
  'acts',
  [MAIN, 'delete'],
  ({ pool, object }) => `NodePool ${pool} is being deleted, so it deletes ${object}.`,
);

export const LEFTOVER_DELETED: typeof CHILD_DELETED = {
  ...CHILD_DELETED,
  id: 'nodepool/leftover-deleted',
  effect: 'reports',
};

export const AWAITS_MACHINES: Rule<Pool & { machines: number; because: Key[] }> = rule(
  'awaits-machines',
  'waits',
  [MAIN, 'delete'],
  ({ pool, machines }) => `NodePool ${pool} is being deleted, and stays for ${plural(machines, 'Machine')}.`,
  () => 'It goes when they have gone.',
);

export const RELEASED: Rule<Pool> = rule(
  'released',
  'reports',
  [MAIN, 'Reconcile'],
  ({ pool }) => `NodePool ${pool} has no Machines left, so it removes its finalizer.`,
);
