import type { Machine, MachineDeployment, MachineSet, MachineSpec } from './api/types';
import { invalid } from '../../api/errors';
import type { Kind } from '../../api/kind';
import { CapiMachines, CapiMachineSets, MachineDeployments } from './api/kinds';
import type { Policy } from '../../api/policy';
import { scaledValue } from '../../api/quantity';
import { matches, selectorText } from '../../api/selector';
import { capiHealthCheckWebhook } from './healthcheck/admission';

// Cluster API v1.11.3, internal/webhooks: the validate method of each kind.

const SEMANTIC_VERSION = /^v\d+\.\d+\.\d+([-+][\w.+-]+)?$/;

function versionProblems(path: string, { version }: MachineSpec): string[] {
  return !version || SEMANTIC_VERSION.test(version)
    ? []
    : [`${path}.version: Invalid value: "${version}": must be a valid semantic version`];
}

function scalableProblems({ spec }: MachineSet): string[] {
  const mismatch = `spec.template.metadata.labels: Forbidden: must match spec.selector "${selectorText(spec.selector)}"`;
  return [
    ...(matches(spec.selector, spec.template.metadata?.labels) ? [] : [mismatch]),
    ...versionProblems('spec.template.spec', spec.template.spec),
  ];
}

function deploymentProblems(deployment: MachineDeployment): string[] {
  const { rollout, remediation } = deployment.spec;
  const { maxSurge, maxUnavailable } = rollout?.strategy?.rollingUpdate ?? {};
  const amounts = {
    'rollout.strategy.rollingUpdate.maxSurge': maxSurge,
    'rollout.strategy.rollingUpdate.maxUnavailable': maxUnavailable,
    'remediation.maxInFlight': remediation?.maxInFlight,
  };
  const unreadable = Object.entries(amounts)
    .filter(([, value]) => scaledValue(value ?? 0, 1, 'up') === undefined)
    .map(([path, value]) => `spec.${path}: Invalid value: "${value}": must be either an int or a percentage`);
  return [...scalableProblems(deployment), ...unreadable];
}

function machineProblems({ spec }: Machine): string[] {
  const { configRef, dataSecretName } = spec.bootstrap;
  const missing =
    'spec.bootstrap: Required value: expected either spec.bootstrap.dataSecretName or spec.bootstrap.configRef to be populated';
  return [...(configRef || dataSecretName !== undefined ? [] : [missing]), ...versionProblems('spec', spec)];
}

function webhook<T extends Machine | MachineSet>(kind: Kind<T>, problemsOf: (object: T) => string[]): Policy<T> {
  return {
    kind,
    admit({ object, previous }): undefined {
      if (object.spec === previous?.spec) return;
      const moved = previous && previous.spec.clusterName !== object.spec.clusterName;
      const problems = [...problemsOf(object), ...(moved ? ['spec.clusterName: Forbidden: field is immutable'] : [])];
      if (problems.length > 0) throw invalid(kind, object.metadata.name, problems);
    },
  };
}

const capiMachineWebhook: Policy<Machine> = webhook(CapiMachines, machineProblems);
const capiMachineSetWebhook: Policy<MachineSet> = webhook(CapiMachineSets, scalableProblems);
const machineDeploymentWebhook: Policy<MachineDeployment> = webhook(MachineDeployments, deploymentProblems);

export const admission: readonly Policy[] = [
  capiMachineWebhook,
  capiMachineSetWebhook,
  machineDeploymentWebhook,
  capiHealthCheckWebhook,
];
