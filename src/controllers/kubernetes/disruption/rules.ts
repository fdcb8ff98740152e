import { plural, type Rule } from '../../../engine/rule';
import { vendoredSource } from '../source';

const FILE = 'controller/disruption/disruption.go';

export const COUNTED: Rule<{ budget: string; healthy: number; desired: number; allowed: number }> = {
  id: 'disruption/counted',
  effect: 'reports',
  source: vendoredSource(FILE, 'updatePdbStatus'),
  evidence: 'ran',
  say: ({ budget, healthy, desired, allowed }) =>
    `Budget ${budget} needs ${plural(desired, 'healthy pod')} and has ${healthy}, so it allows ${plural(allowed, 'eviction')}.`,
};

export const FAILED_SAFE: Rule<{ budget: string; owner: string }> = {
  id: 'disruption/failed-safe',
  effect: 'waits',
  source: vendoredSource(FILE, 'failSafe'),
  evidence: 'read',
  say: ({ budget, owner }) =>
    `Budget ${budget} is relative to a replica count, and ${owner} has none, so it allows no eviction.`,
  release: () => 'Give the budget a whole number as minAvailable.',
};
