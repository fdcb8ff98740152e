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

export const HANDED_OVER: Rule<TargetFacts & { means: string }> = {
  id: 'mapi-healthcheck/handed-over',
  effect: 'waits',
  source: source('remediate'),
  evidence: 'read',
  say: (facts) => `${verdict(facts)}, so health check ${facts.check} asks for a repair with ${facts.means}.`,
  release: () => 'Another operator must act on that, and none runs here.',
};

export const NO_TEMPLATE: Rule<TargetFacts & { template: string }> = {
  id: 'mapi-healthcheck/no-template',
  effect: 'waits',
  source: source('externalRemediation'),
  evidence: 'read',
  say: (facts) => `${verdict(facts)}, but health check ${facts.check} cannot find its ${facts.template}.`,
  release: () => 'Create that template, or remove remediationTemplate to have the Machine deleted.',
};

export const REQUEST_DELETED: Rule<{ machine: string; kind: string }> = {
  id: 'mapi-healthcheck/request-deleted',
  effect: 'reports',
  source: source('cleanEMR'),
  evidence: 'read',
  say: ({ machine, kind }) => `${machine} is healthy again, so it deletes the ${kind} that asked for its repair.`,
};
