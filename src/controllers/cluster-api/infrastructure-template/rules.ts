import type { Rule, Source } from '../../../engine/rule';

const source: Source = {
  repo: 'kubernetes-sigs/cluster-api-provider-aws',
  version: 'v2.11.1',
  file: 'controllers/awsmachinetemplate_controller.go',
  symbol: 'Reconcile',
};

export const CAPACITY_STATED: Rule<{ template: string; type: string; cpu: number; memoryMiB: number }> = {
  id: 'capi-infrastructure-template/capacity-stated',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ template, type, cpu, memoryMiB }) =>
    `It writes in the status of template ${template} that one ${type} has ${cpu} CPUs and ${memoryMiB} MiB, where an autoscaler can read it.`,
};

export const TYPE_UNKNOWN: Rule<{ template: string; type: string }> = {
  id: 'capi-infrastructure-template/type-unknown',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ template, type }) => `The cloud does not know ${type}, so template ${template} states no capacity.`,
  release: () => 'Use a template with an instance type that exists.',
};
