import type { Rule, Source } from '../../../engine/rule';
import { healthRules, verdict, type HealthRules, type TargetFacts } from '../../health/rules';

function source(symbol: string): Source {
  const file = 'pkg/controller/machinehealthcheck/machinehealthcheck_controller.go';
  return { repo: 'openshift/machine-api-operator', version: '7975408636', file, symbol };
}

export const RULES: HealthRules = healthRules('mapi-healthcheck', source, 'healthCheckTargets');

export const REMEDIATED: Rule<TargetFacts> = {
  id: 'mapi-healthcheck/remediated',
  effect: 'acts',
  source: source('internalRemediation'),
  evidence: 'read',
  say: (facts) => `${verdict(facts)}, so health check ${facts.check} deletes the Machine.`,
};

export const NO_OWNER: Rule<TargetFacts> = {
  id: 'mapi-healthcheck/no-owner',
  effect: 'waits',
  source: source('internalRemediation'),
  evidence: 'read',
  say: (facts) => `${verdict(facts)}, but nothing owns the Machine to replace it, so it is left alone.`,
  release: () => 'Delete it by hand, or let a MachineSet adopt it.',
};
