import type { Rule, Source } from '../../../engine/rule';
import { healthRules, verdict, type HealthRules, type TargetFacts } from '../../health/rules';
import { upstream } from '../common/source';

function source(symbol: string): Source {
  return upstream('machinehealthcheck/machinehealthcheck_controller.go', symbol);
}

export const RULES: HealthRules = healthRules('capi-healthcheck', source, 'reconcile');

export const PASSED: Rule<{ check: string; machine: string }> = {
  id: 'capi-healthcheck/passed',
  effect: 'reports',
  source: source('patchHealthyTargets'),
  evidence: 'read',
  say: ({ check, machine }) => `${machine} passes health check ${check}.`,
};

export const FAILED: Rule<TargetFacts> = {
  id: 'capi-healthcheck/failed',
  effect: 'reports',
  source: source('reconcile'),
  evidence: 'read',
  say: (facts) => `${verdict(facts)}, so the Machine fails health check ${facts.check}.`,
};

export const HANDED_OVER: Rule<TargetFacts> = {
  id: 'capi-healthcheck/handed-over',
  effect: 'acts',
  source: source('patchUnhealthyTargets'),
  evidence: 'read',
  say: (facts) => `${verdict(facts)}, so health check ${facts.check} marks the Machine for its owner to replace.`,
};
