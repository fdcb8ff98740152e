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

export const REQUESTED: Rule<TargetFacts & { kind: string }> = {
  id: 'capi-healthcheck/requested',
  effect: 'waits',
  source: source('patchUnhealthyTargets'),
  evidence: 'read',
  say: (facts) =>
    `${verdict(facts)}, so health check ${facts.check} leaves the Machine to another controller, through a ${facts.kind}.`,
  release: () => 'That controller, which is not simulated, has to repair or delete the Machine.',
};

export const REQUEST_TEMPLATE_MISSING: Rule<TargetFacts & { template: string }> = {
  id: 'capi-healthcheck/request-template-missing',
  effect: 'waits',
  source: source('patchUnhealthyTargets'),
  evidence: 'read',
  say: (facts) =>
    `${verdict(facts)}, but health check ${facts.check} remediates through ${facts.template}, which does not exist.`,
  release: ({ template }) => `Create ${template}, or take the remediation template off the check.`,
};

export const REQUEST_WITHDRAWN: Rule<{ machine: string; kind: string }> = {
  id: 'capi-healthcheck/request-withdrawn',
  effect: 'acts',
  source: source('patchHealthyTargets'),
  evidence: 'read',
  say: ({ machine, kind }) => `${machine} is healthy again, so it deletes its ${kind}.`,
};

export const OWNED: Rule<{ check: string; cluster: string }> = {
  id: 'capi-healthcheck/owned',
  effect: 'reports',
  source: source('reconcile'),
  evidence: 'read',
  say: ({ check, cluster }) => `It makes Cluster ${cluster} an owner of health check ${check}.`,
};
