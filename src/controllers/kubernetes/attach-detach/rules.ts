import type { Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

function source(symbol: string): Rule['source'] {
  return kubernetesSource('controller/volume/attachdetach/reconciler/reconciler.go', symbol, 'master');
}

interface Disk {
  volume: string;
  node: string;
}

export const ATTACHES: Rule<Disk> = {
  id: 'attach-detach/attaches',
  effect: 'acts',
  source: source('attachDesiredVolumes'),
  evidence: 'read',
  say: ({ volume, node }) => `A pod on ${node} needs volume ${volume}, so it has that attached.`,
};

export const ATTACHED_ELSEWHERE: Rule<{ volume: string; node: string; because: string[] }> = {
  id: 'attach-detach/attached-elsewhere',
  effect: 'waits',
  source: source('reportMultiAttachError'),
  evidence: 'read',
  say: ({ volume, node }) => `Volume ${volume} is still attached to ${node}, and a disk serves one Node at a time.`,
  release: ({ node }) => `It is attached here once it has been detached from ${node}.`,
};

export const DETACHES: Rule<Disk & { force: 'timeout' | 'taint' | undefined }> = {
  id: 'attach-detach/detaches',
  effect: 'acts',
  source: source('reconcile'),
  evidence: 'read',
  say({ volume, node, force }) {
    if (!force) return `No pod on ${node} needs volume ${volume} any more, so it has that detached.`;
    const cause =
      force === 'taint' ? 'is tainted out-of-service' : 'has not unmounted it in 6 minutes, and is not Ready';
    return `It detaches volume ${volume} by force, since ${node} ${cause}.`;
  },
};

export const STILL_MOUNTED: Rule<Disk & { healthy: boolean }> = {
  id: 'attach-detach/still-mounted',
  effect: 'waits',
  source: source('reconcile'),
  evidence: 'read',
  say: ({ volume, node }) => `No pod on ${node} needs volume ${volume}, but its kubelet has not reported it unmounted.`,
  release: ({ healthy }) =>
    healthy
      ? 'It is detached when the kubelet has.'
      : 'It is detached by force after 6 minutes, or at once if the Node is tainted out-of-service.',
};

export const REPORTED: Rule<{ node: string; volumes: number }> = {
  id: 'attach-detach/reported',
  effect: 'reports',
  source: source('reconcile'),
  evidence: 'read',
  say: ({ node, volumes }) => `It lists the volumes that are attached to ${node}: ${volumes}.`,
};
