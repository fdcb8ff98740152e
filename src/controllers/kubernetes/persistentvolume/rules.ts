import type { Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

function source(symbol: string): Rule['source'] {
  return kubernetesSource('controller/volume/persistentvolume/pv_controller.go', symbol, '003e86297d');
}

export const BINDS: Rule<{ claim: string; volume: string }> = {
  id: 'persistentvolume/binds',
  effect: 'acts',
  source: source('bind'),
  evidence: 'read',
  say: ({ claim, volume }) => `Volume ${volume} suits claim ${claim}, so it binds the two.`,
};

export const CLASS_ASSIGNED: Rule<{ claim: string; storageClass: string }> = {
  id: 'persistentvolume/class-assigned',
  effect: 'reports',
  source: source('assignDefaultStorageClass'),
  evidence: 'read',
  say: ({ claim, storageClass }) => `Claim ${claim} names no class, so it gets the new default, ${storageClass}.`,
};

export const UNBOUND: Rule<{ claim: string; reason: string; remedy: string }> = {
  id: 'persistentvolume/unbound',
  effect: 'waits',
  source: source('syncUnboundClaim'),
  evidence: 'read',
  say: ({ claim, reason }) => `Claim ${claim} is Pending, since ${reason}.`,
  release: ({ remedy }) => remedy,
};

export const LOST: Rule<{ claim: string; volume: string }> = {
  id: 'persistentvolume/lost',
  effect: 'reports',
  source: source('syncBoundClaim'),
  evidence: 'read',
  say: ({ claim, volume }) => `Volume ${volume} is gone or belongs to another claim, so claim ${claim} is Lost.`,
};

export const PHASE: Rule<{ volume: string; phase: string }> = {
  id: 'persistentvolume/phase',
  effect: 'reports',
  source: source('syncVolume'),
  evidence: 'read',
  say: ({ volume, phase }) =>
    `Volume ${volume} ${phase === 'Released' ? 'has lost its claim' : 'is bound to no claim'}, so it is ${phase}.`,
};
