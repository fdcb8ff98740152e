import { plural, type Rule } from '../../../engine/rule';
import { upstream } from '../common/source';
import type { Limits, Resize } from './counts';

const ROLLING = 'machinedeployment/machinedeployment_rolling.go';
const PLANNER = 'machinedeployment/machinedeployment_rollout_rollingupdate.go';
const SYNC = 'machinedeployment/machinedeployment_sync.go';
const ON_DELETE = 'machinedeployment/machinedeployment_rollout_ondelete.go';
const CONTROLLER = 'machinedeployment/machinedeployment_controller.go';
const NEW_SIZE = upstream('machinedeployment/mdutil/util.go', 'NewMSNewReplicas');

type Room = Limits & { taken: number };
type Availability = Limits & { available: number };

function room({ taken, wanted, surge }: Room): string {
  return `${taken} of ${wanted + surge} places are taken (${wanted} wanted${surge > 0 ? `, plus a surge of ${surge}` : ''})`;
}

export const SET_CREATED: Rule<Room & { deployment: string; set: string; replicas: number }> = {
  id: 'capi-machinedeployment/set-created',
  effect: 'acts',
  source: upstream(SYNC, 'getNewMachineSet'),
  evidence: 'ran',
  say: (facts) =>
    `No set has the template of ${facts.deployment}, so it creates ${facts.set} with ${plural(facts.replicas, 'replica')}: ${room(facts)}.`,
};

export const SET_LABELLED: Rule<{ set: string; deployment: string }> = {
  id: 'capi-machinedeployment/set-labelled',
  effect: 'reports',
  source: upstream(CONTROLLER, 'reconcile'),
  evidence: 'read',
  say: ({ set, deployment }) => `It labels ${set} as a set of ${deployment}.`,
};

export const SET_APPLIED: Rule<{ set: string }> = {
  id: 'capi-machinedeployment/set-applied',
  effect: 'reports',
  source: upstream(SYNC, 'updateMachineSet'),
  evidence: 'read',
  say: ({ set }) => `It applies the fields that need no rollout to ${set}, and goes on with the server's reply.`,
};

export const NEW_SET_RESIZED: Rule<Room & Resize> = {
  id: 'capi-machinedeployment/new-set-resized',
  effect: 'acts',
  source: NEW_SIZE,
  evidence: 'ran',
  say: (facts) =>
    facts.to < facts.from
      ? `The deployment wants ${facts.wanted}, so it lowers ${facts.set} from ${facts.from} to ${facts.to}.`
      : `Only ${room(facts)}, so it raises ${facts.set} from ${facts.from} to ${facts.to}.`,
};

export const NO_ROOM: Rule<Room & { set: string; size: number }> = {
  id: 'capi-machinedeployment/no-room',
  effect: 'waits',
  source: NEW_SIZE,
  evidence: 'ran',
  say: (facts) => `${facts.set} stays at ${facts.size}, because ${room(facts)}.`,
  release: () => 'An old machine has to be gone first: a deleting one still takes a place.',
};

export const OLD_SETS_HELD: Rule<Availability> = {
  id: 'capi-machinedeployment/old-sets-held',
  effect: 'waits',
  source: upstream(ROLLING, 'reconcileOldMachineSets'),
  evidence: 'ran',
  say: ({ available, floor }) =>
    `No further old machine may go yet: ${available} available, and at least ${floor} must stay so.`,
  release: () => 'A new machine has to become available.',
};

export const UNAVAILABLE_DROPPED: Rule<Resize> = {
  id: 'capi-machinedeployment/unavailable-dropped',
  effect: 'acts',
  source: upstream(ROLLING, 'cleanupUnhealthyReplicas'),
  evidence: 'ran',
  say: ({ set, from, to }) =>
    `The old set ${set} has machines that are not available anyway, so it lowers it from ${from} to ${to}.`,
};

export const COUNTS_DISAGREE: Rule<{ set: string; spec: number; available: number }> = {
  id: 'capi-machinedeployment/counts-disagree',
  effect: 'waits',
  source: upstream(ROLLING, 'cleanupUnhealthyReplicas'),
  evidence: 'ran',
  say: ({ set, spec, available }) =>
    `${set} wants ${spec} but still reports ${available} available, so the reconcile ends with an error.`,
  release: () => 'The set has to stop counting the machine that is going.',
};

function sayLowered({ available, floor, set, from, to }: Availability & Resize): string {
  return `With ${available} available and ${floor} needed, it lowers the old set ${set} from ${from} to ${to}.`;
}

export const OLD_SET_LOWERED: Rule<Availability & Resize> = {
  id: 'capi-machinedeployment/old-set-lowered',
  effect: 'acts',
  source: upstream(ROLLING, 'scaleDownOldMachineSetsForRollingUpdate'),
  evidence: 'ran',
  say: sayLowered,
};

export const OLD_SET_SWEPT: Rule<Availability & Resize> = {
  ...OLD_SET_LOWERED,
  id: 'capi-machinedeployment/old-set-swept',
  source: upstream(PLANNER, 'scaleDownOldMSs', 'v1.12.7'),
};

export const DEADLOCK_BROKEN: Rule<Resize> = {
  id: 'capi-machinedeployment/deadlock-broken',
  effect: 'acts',
  source: upstream(PLANNER, 'reconcileDeadlockBreaker', 'v1.12.7'),
  evidence: 'read',
  say: ({ set, from, to }) =>
    `Only an unavailable machine of ${set} holds up the rollout, so it lowers that set from ${from} to ${to}.`,
};

export const CREATION_TURNED_OFF: Rule<{ set: string }> = {
  id: 'capi-machinedeployment/creation-turned-off',
  effect: 'reports',
  source: upstream(ON_DELETE, 'reconcileOldMachineSetsOnDelete'),
  evidence: 'read',
  say: ({ set }) => `The strategy is OnDelete, so it forbids the old set ${set} to create machines.`,
};

export const OLD_SET_FOLLOWS: Rule<Resize> = {
  id: 'capi-machinedeployment/old-set-follows',
  effect: 'acts',
  source: upstream(ON_DELETE, 'reconcileOldMachineSetsOnDelete'),
  evidence: 'read',
  say: ({ set, from, to }) =>
    `Under OnDelete an old set keeps only the machines that remain and are wanted, so ${set} goes from ${from} to ${to}.`,
};

export const AWAITS_USER: Rule<{ old: number }> = {
  id: 'capi-machinedeployment/awaits-user',
  effect: 'waits',
  source: upstream(ON_DELETE, 'reconcileOldMachineSetsOnDelete'),
  evidence: 'read',
  say: ({ old }) => `The strategy is OnDelete, so it keeps ${plural(old, 'old machine')}.`,
  release: () => 'Delete an old machine, and it is replaced once it is gone.',
};

export const ROLLOUT_PAUSED: Rule<{ deployment: string }> = {
  id: 'capi-machinedeployment/rollout-paused',
  effect: 'waits',
  source: upstream(SYNC, 'sync'),
  evidence: 'read',
  say: ({ deployment }) => `${deployment} has spec.paused, so it still scales but rolls nothing out.`,
  release: () => 'Set spec.paused to false.',
};

export const PANICKED: Rule<{ deployment: string }> = {
  id: 'capi-machinedeployment/panicked',
  effect: 'waits',
  source: upstream(CONTROLLER, 'createOrUpdateMachineSetsAndSyncMachineDeploymentRevision', 'v1.13.4'),
  evidence: 'read',
  say: ({ deployment }) =>
    `${deployment} has spec.paused and no set with its template, so the reconcile panics before it scales.`,
  release: () => 'Set spec.paused to false, or put the old template back.',
};

export const SCALED_WHILE_PAUSED: Rule<Resize & { wanted: number }> = {
  id: 'capi-machinedeployment/scaled-while-paused',
  effect: 'acts',
  source: upstream(SYNC, 'scale'),
  evidence: 'read',
  say: ({ set, from, to, wanted }) =>
    `The paused deployment wants ${wanted}, and the share of ${set} goes from ${from} to ${to}.`,
};

export const ROLLED_OUT: Rule<{ set: string; wanted: number }> = {
  id: 'capi-machinedeployment/rolled-out',
  effect: 'reports',
  source: upstream(ROLLING, 'rolloutRolling'),
  evidence: 'ran',
  say: ({ set, wanted }) =>
    `${set} has the current template and is asked for all ${wanted}, so there is nothing left to scale.`,
  release: () => 'A change of spec.replicas or of the template.',
};

export const OLD_SET_DELETED: Rule<{ set: string }> = {
  id: 'capi-machinedeployment/old-set-deleted',
  effect: 'acts',
  source: upstream(SYNC, 'cleanupDeployment'),
  evidence: 'read',
  say: ({ set }) => `The rollout is complete, so it deletes the empty old set ${set}.`,
};

export const DELETED_WITH_DEPLOYMENT: Rule<{ deployment: string; set: string }> = {
  id: 'capi-machinedeployment/deleted-with-deployment',
  effect: 'acts',
  source: upstream(CONTROLLER, 'reconcileDelete'),
  evidence: 'read',
  say: ({ deployment, set }) => `${deployment} is being deleted, so it deletes ${set}.`,
};

export const AWAITS_SETS: Rule<{ deployment: string; sets: number }> = {
  id: 'capi-machinedeployment/awaits-sets',
  effect: 'waits',
  source: upstream(CONTROLLER, 'reconcileDelete'),
  evidence: 'read',
  say: ({ deployment, sets }) => `${deployment} is being deleted, and stays while it has ${plural(sets, 'set')}.`,
  release: () => 'It goes with its last set.',
};

export const DEPLOYMENT_RELEASED: Rule<{ deployment: string }> = {
  id: 'capi-machinedeployment/released',
  effect: 'acts',
  source: upstream(CONTROLLER, 'reconcileDelete'),
  evidence: 'read',
  say: ({ deployment }) => `${deployment} has no set left, so it removes its finalizer.`,
};

export interface StatusFacts {
  deployment: string;
  replicas: number;
  updated: number;
  available: number;
}

function sayCounts({ deployment, replicas, updated, available }: StatusFacts): string {
  return `It reports ${plural(replicas, 'machine')}, ${updated} updated and ${available} available, for ${deployment}`;
}

export const STATUS_WRITTEN: Rule<StatusFacts> = {
  id: 'capi-machinedeployment/status-written',
  effect: 'reports',
  source: upstream(SYNC, 'calculateV1Beta1Status'),
  evidence: 'ran',
  say: (facts) => `${sayCounts(facts)}.`,
};

/** The same write, when the cache and the server's reply disagreed about the new set. */
export const STATUS_MIXED: Rule<StatusFacts & { set: string; inCache: number; inReply: number }> = {
  id: 'capi-machinedeployment/status-mixed',
  effect: 'acts',
  source: upstream('machinedeployment/machinedeployment_status.go', 'setReplicas'),
  evidence: 'ran',
  say: (facts) =>
    `${sayCounts(facts)}, mixing two readings of ${facts.set}: the total counts the ${facts.inCache} in its cache, and "updated" the ${facts.inReply} in the server's reply.`,
  caveat: ({ inCache, inReply }) => ({
    label: 'One write mixed two readings',
    detail: `One status write mixed two readings of the new set: “machines” counted ${inCache} there, from the cache, and “updated” ${inReply}, from the server.`,
    sources: ['stale cache', 'fresh reply', 'fresh reply'],
  }),
};
