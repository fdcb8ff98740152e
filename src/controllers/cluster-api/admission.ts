import { invalidValue } from '../../api/errors';
import { keyProblem, labelValueProblem, nameProblem } from '../../api/metadata';
import { annotationOf } from '../../api/object';
import type { AdmissionRequest, Policy } from '../../api/policy';
import { scaledValue } from '../../api/quantity';
import { matches, selectorText } from '../../api/selector';
import { MachineDrainRules, type MachineDrainRule } from './api/drain-rule';
import { CapiMachines, CapiMachineSets, MachineDeployments, servesV1beta2 } from './api/kinds';
import { SKIP_PREFLIGHT_ANNOTATION } from './api/names';
import { machineName, RANDOM_FIELD } from './api/naming';
import type { Machine, MachineDeployment, MachineSet, MachineSpec } from './api/types';
import { isSemanticVersion } from './api/version';
import { isHosted, webhook, type Problems } from './common/webhook';
import { capiHealthCheckWebhook } from './healthcheck/admission';
import { templateWebhooks } from './infrastructure-template/admission';
import { setsRunPreflightChecks } from './machineset/switches';
import { strictWebhooks } from './switches';

// Cluster API v1.13.4, internal/webhooks: the validate method of each kind.

type Found = ReturnType<Problems<Machine>>;

function isStrict(request: AdmissionRequest<MachineSet>): boolean {
  return !isHosted(request) && request.profile.switchValue(strictWebhooks);
}

function bootstrapProblem(path: string, { bootstrap }: MachineSpec): string | false {
  return (
    !bootstrap.configRef &&
    bootstrap.dataSecretName === undefined &&
    `${path}.bootstrap: Required value: expected either ${path}.bootstrap.dataSecretName or ${path}.bootstrap.configRef to be populated`
  );
}

function machineSpecProblems(path: string, { version, taints }: MachineSpec): Found {
  return [
    !!version &&
      !isSemanticVersion(version) &&
      invalidValue(`${path}.version`, version, 'must be a valid semantic version'),
    !!taints?.length &&
      `${path}.taints: Forbidden: taints are not allowed to be set when the feature gate MachineTaintPropagation is disabled`,
  ];
}

function clusterMoved({ object, previous }: AdmissionRequest<Machine | MachineSet>): string | false {
  const moved = previous !== undefined && previous.spec.clusterName !== object.spec.clusterName;
  return moved && 'spec.clusterName: Forbidden: field is immutable';
}

function namingProblems({ object, profile }: AdmissionRequest<MachineSet>): Found {
  const template = object.spec.machineNaming?.template;
  if (!template) return [];
  const name = machineName(template, 'cluster', 'machineset', 'bcdfg');
  const problem = nameProblem(name);
  const path = `spec.${servesV1beta2(profile) ? 'machineNaming' : 'machineNamingStrategy'}.template`;
  return [
    !template.includes(RANDOM_FIELD) && invalidValue(path, template, `invalid template, ${RANDOM_FIELD} is missing`),
    name.includes('{{')
      ? invalidValue(path, template, 'invalid template: only .cluster.name, .machineSet.name and .random are known')
      : problem &&
        invalidValue(
          path,
          template,
          `invalid template, generated names would not be valid Kubernetes object names: ${problem}`,
        ),
  ];
}

function templateMetadataProblems({ spec }: MachineSet): Found {
  const { labels = {}, annotations = {} } = spec.template.metadata ?? {};
  const at = (field: string, text: string, problem: string | undefined): string | undefined =>
    problem && invalidValue(`spec.template.metadata.${field}`, text, problem);
  return [
    ...Object.entries(labels).flatMap(([key, value]) => [
      at('labels', key, keyProblem(key)),
      at('labels', value, labelValueProblem(value)),
    ]),
    ...Object.keys(annotations).map((key) => at('annotations', key, keyProblem(key.toLowerCase()))),
  ];
}

const SKIPPABLE = [
  'All',
  'ControlPlaneIsStable',
  'ControlPlaneVersionSkew',
  'KubeadmVersionSkew',
  'KubernetesVersionSkew',
];

/** validateSkippedMachineSetPreflightChecks. */
function skippedChecksProblem(request: AdmissionRequest<MachineSet>): string | false {
  const skipped = annotationOf(request.object, SKIP_PREFLIGHT_ANNOTATION);
  if (!skipped || isHosted(request) || !request.profile.switchValue(setsRunPreflightChecks)) return false;
  const unknown = skipped
    .split(',')
    .map((name) => name.trim())
    .filter((name) => !SKIPPABLE.includes(name));
  return (
    unknown.length > 0 &&
    `metadata.annotations.${SKIP_PREFLIGHT_ANNOTATION}: Invalid value: ${JSON.stringify(unknown)}: skipped preflight check(s) must be among: [${SKIPPABLE.join(' ')}]`
  );
}

/** `mismatch` is how the kind words a selector that misses its template. */
function scalableProblems(request: AdmissionRequest<MachineSet>, mismatch: string): Found {
  const { selector, template, clusterName } = request.object.spec;
  const strict = isStrict(request);
  return [
    strict && bootstrapProblem('spec.template.spec', template.spec),
    !matches(selector, template.metadata?.labels) &&
      `spec.template.metadata.labels: ${mismatch}: must match spec.selector "${selectorText(selector)}"`,
    skippedChecksProblem(request),
    clusterMoved(request),
    strict &&
      clusterName !== template.spec.clusterName &&
      invalidValue(
        'spec.clusterName',
        clusterName,
        'spec.clusterName and spec.template.spec.clusterName must be set to the same value',
      ),
    ...machineSpecProblems('spec.template.spec', template.spec),
    ...namingProblems(request),
    ...(isHosted(request) ? [] : templateMetadataProblems(request.object)),
  ];
}

function setProblems(request: AdmissionRequest<MachineSet>): Found {
  const labels = JSON.stringify(request.object.spec.template.metadata?.labels ?? null);
  return scalableProblems(request, `Invalid value: ${labels}`);
}

function deploymentProblems(request: AdmissionRequest<MachineDeployment>): Found {
  const { metadata, spec } = request.object;
  const { maxSurge, maxUnavailable } = spec.rollout?.strategy?.rollingUpdate ?? {};
  const [rollingUpdate, remediation] = servesV1beta2(request.profile)
    ? ['spec.rollout.strategy.rollingUpdate', 'spec.remediation']
    : ['spec.strategy.rollingUpdate', 'spec.strategy.remediation'];
  const amounts = {
    [`${rollingUpdate}.maxUnavailable`]: maxUnavailable,
    [`${rollingUpdate}.maxSurge`]: maxSurge,
    [`${remediation}.maxInFlight`]: spec.remediation?.maxInFlight,
  };
  const asLabel = isHosted(request) ? undefined : labelValueProblem(metadata.name);
  return [
    asLabel && invalidValue('metadata.name', metadata.name, `must be a valid label value: ${asLabel}`),
    ...scalableProblems(request, 'Forbidden'),
    ...Object.entries(amounts)
      .filter(([, value]) => scaledValue(value ?? 0, 1, 'up') === undefined)
      .map(([path, value]) => invalidValue(path, String(value), 'must be either an int or a percentage')),
    maxSurge === 0 &&
      maxUnavailable === 0 &&
      isStrict(request) &&
      invalidValue(rollingUpdate, '0', 'maxUnavailable and maxSurge cannot both be 0'),
  ];
}

function machineProblems(request: AdmissionRequest<Machine>): Found {
  const { spec } = request.object;
  return [bootstrapProblem('spec', spec), clusterMoved(request), ...machineSpecProblems('spec', spec)];
}

function drainRuleProblems(request: AdmissionRequest<MachineDrainRule>): Found {
  const { behavior, order } = request.object.spec.drain;
  return [
    behavior !== 'Drain' &&
      order !== undefined &&
      invalidValue('spec.drain.order', order, 'order must not be set if drain behavior is "Skip" or "WaitCompleted"'),
  ];
}

export const admission: readonly Policy[] = [
  webhook(CapiMachines, machineProblems),
  webhook(CapiMachineSets, setProblems),
  webhook(MachineDeployments, deploymentProblems),
  webhook(MachineDrainRules, drainRuleProblems),
  capiHealthCheckWebhook,
  ...templateWebhooks,
];
