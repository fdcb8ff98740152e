import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

interface Choice {
  pod: string;
  node: string;
  /** How many Nodes it was found to fit, and how many of those share the best score. */
  fits: number;
  tied: number;
  edge: string | undefined;
  nominated: boolean;
  because: string[];
}

export const BOUND: Rule<Choice> = {
  id: 'scheduler/bound',
  effect: 'acts',
  source: kubernetesSource('scheduler/schedule_one.go', 'schedulePod'),
  evidence: 'ran',
  say({ pod, node, fits, tied, edge, nominated }) {
    if (nominated) return `The room that was made for pod ${pod} on ${node} is free, so it goes there.`;
    if (fits === 1) return `The only Node that pod ${pod} fits is ${node}, so it goes there.`;
    if (!edge) return `Pod ${pod} fits ${fits} Nodes that score the same, and chance picks ${node}.`;
    if (tied === 1) return `Pod ${pod} fits ${fits} Nodes, and goes to ${node}, which scores best for having ${edge}.`;
    return `Pod ${pod} fits ${fits} Nodes. Of the ${tied} that score best for having ${edge}, chance picks ${node}.`;
  },
};

const source = kubernetesSource('scheduler/schedule_one.go', 'handleSchedulingFailure');

export const MARKED: Rule<{ pod: string; message: string }> = {
  id: 'scheduler/marked-unschedulable',
  effect: 'reports',
  source,
  evidence: 'ran',
  say: ({ pod, message }) => `Pod ${pod} fits no Node, so it is marked Unschedulable: ${message}`,
};

export const NO_ROOM: Rule<{ pod: string; others: number; message: string }> = {
  id: 'scheduler/no-room',
  effect: 'waits',
  source,
  evidence: 'ran',
  say: ({ pod, others, message }) =>
    `Pod ${pod}${others > 0 ? ` and ${plural(others, 'other')} like it fit` : ' fits'} no Node: ${message}`,
  release: () => 'It is tried again when a Node joins or changes, or a pod leaves.',
};

const preemption = kubernetesSource('scheduler/framework/preemption/preemption.go', 'Preempt');

export const PREEMPTS: Rule<{
  pod: string;
  priority: number;
  victim: string;
  victimPriority: number;
  node: string;
  breaksBudget: boolean;
  because: string[];
}> = {
  id: 'scheduler/preempts',
  effect: 'acts',
  source: preemption,
  evidence: 'ran',
  say: ({ pod, priority, victim, victimPriority, node, breaksBudget }) =>
    `Pod ${pod} of priority ${priority} fits no Node, so it preempts ${victim} of priority ${victimPriority} on ${node}.${breaksBudget ? ' A disruption budget does not stop that when every choice breaks one.' : ''}`,
};

export const AWAITS_VICTIMS: Rule<{ pod: string; node: string }> = {
  id: 'scheduler/awaits-victims',
  effect: 'waits',
  source: preemption,
  evidence: 'read',
  say: ({ pod, node }) => `Pod ${pod} is nominated to ${node}, where the pods that it preempted are stopping.`,
  release: () => 'It is bound when they are gone, or when another Node has room.',
};

export const OUTRANKED: Rule<{ pod: string; node: string; winner: string }> = {
  id: 'scheduler/outranked',
  effect: 'reports',
  source: preemption,
  evidence: 'read',
  say: ({ pod, node, winner }) => `Pod ${pod} loses its nomination to ${node}, since ${winner} has a higher priority.`,
};

const binder = kubernetesSource('scheduler/framework/plugins/volumebinding/binder.go', 'BindPodVolumes');

export const VOLUME_CHOSEN: Rule<{ pod: string; node: string; claim: string; volume: string | undefined }> = {
  id: 'scheduler/volume-chosen',
  effect: 'acts',
  source: binder,
  evidence: 'read',
  say: ({ pod, node, claim, volume }) =>
    `It has chosen ${node} for pod ${pod}, so claim ${claim} is to have ${volume ? `volume ${volume}` : 'a new volume there'}.`,
};

export const AWAITS_VOLUMES: Rule<{ pod: string; node: string; because: string[] }> = {
  id: 'scheduler/awaits-volumes',
  effect: 'waits',
  source: binder,
  evidence: 'read',
  say: ({ pod, node }) => `Pod ${pod} has its room on ${node}, but not yet its volumes.`,
  release: () => 'It is bound when its claims are.',
};

export const VOLUMES_BOUND: Rule<{ pod: string; node: string }> = {
  id: 'scheduler/volumes-bound',
  effect: 'acts',
  source: binder,
  evidence: 'read',
  say: ({ pod, node }) => `The claims of pod ${pod} are bound, so it goes to ${node}, which was chosen for it.`,
};
