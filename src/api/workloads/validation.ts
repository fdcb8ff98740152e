import { memoized } from '../../engine/memo';
import { invalidValue } from '../errors';
import type { WriteContext } from '../kind';
import { sameJson } from '../merge-patch';
import { keyProblem, labelValueProblem } from '../metadata';
import { parseQuantity, scaledValue, type IntOrPercent } from '../quantity';
import { isEmptySelector, matches } from '../selector';
import { parseSchedule } from './cron';
import type {
  Container,
  CronJob,
  Deployment,
  Job,
  Pod,
  PodDisruptionBudget,
  PodSpec,
  PodTemplate,
  Workload,
} from './types';

// The mistakes that users commonly make, worded after the API server's refusals.

function resourceProblems({ resources }: Container, path: string): string[] {
  return Object.entries({ ...resources?.limits, ...resources?.requests }).flatMap(([name, quantity]) => {
    const [amount = 0, limit] = [parseQuantity(quantity), resources?.limits?.[name]];
    const text = String(quantity);
    if (amount < 0) return [invalidValue(`${path}.requests[${name}]`, text, 'must be greater than or equal to 0')];
    if (limit === undefined || amount <= (parseQuantity(limit) ?? 0)) return [];
    return [invalidValue(`${path}.requests`, text, `must be less than or equal to ${name} limit of ${limit}`)];
  });
}

function podSpecProblems(spec: PodSpec | undefined, path: string): string[] {
  if (!spec?.containers?.length) return [`${path}.containers: Required value`];
  return spec.containers.flatMap((container, index) =>
    resourceProblems(container, `${path}.containers[${index}].resources`),
  );
}

function templateProblems({ metadata, spec }: PodTemplate, restartPolicies: string[]): string[] {
  const labels = Object.entries(metadata?.labels ?? {}).flatMap(([key, value]) => {
    const problem = keyProblem(key) ?? labelValueProblem(value);
    return problem ? [invalidValue('spec.template.labels', keyProblem(key) ? key : value, problem)] : [];
  });
  const policy = spec.restartPolicy ?? 'Always';
  const supported = restartPolicies.map((name) => `"${name}"`).join(', ');
  const restart = `spec.template.spec.restartPolicy: Unsupported value: "${policy}": supported values: ${supported}`;
  return [
    ...labels,
    ...podSpecProblems(spec, 'spec.template.spec'),
    ...(restartPolicies.includes(policy) ? [] : [restart]),
  ];
}

function percentProblems(field: string, value: IntOrPercent | undefined): string[] {
  const scaled = value === undefined ? 0 : scaledValue(value, 100, 'up');
  if (scaled === undefined) {
    const problem = `a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')`;
    return [invalidValue(field, value, problem)];
  }
  return scaled < 0 ? [invalidValue(field, value, 'must be greater than or equal to 0')] : [];
}

/** A workload's pods share their spec until they are bound. */
const newPodProblems = memoized((spec: PodSpec) => podSpecProblems(spec, 'spec'));

export function validatePod({ spec }: Pod, { previous }: WriteContext<Pod>): string[] {
  if (spec?.nodeName && spec.schedulingGates?.length)
    return ['spec.nodeName: Forbidden: cannot be set until all schedulingGates have been cleared'];
  if (!previous) return newPodProblems(spec);
  const gates = spec?.schedulingGates ?? [];
  const added = gates.findIndex(({ name }) => !previous.spec.schedulingGates?.some((gate) => gate.name === name));
  if (added >= 0)
    return [
      `spec.schedulingGates[${added}].name: Forbidden: only deletion is allowed, but found new scheduling gate '${gates[added]?.name}'`,
    ];
  const moved = previous.spec.nodeName && spec?.nodeName !== previous.spec.nodeName;
  if (!moved && spec?.containers?.length === previous.spec.containers.length) return [];
  return ['spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`'];
}

export function validateWorkload<T extends Workload>({ spec }: T, { previous }: WriteContext<T>): string[] {
  const { selector, template } = spec;
  const replicas = 'replicas' in spec ? Number(spec.replicas) : 0;
  const problems = templateProblems(template, ['Always']);
  if (replicas < 0) problems.push(invalidValue('spec.replicas', replicas, 'must be greater than or equal to 0'));
  if (isEmptySelector(selector)) problems.push('spec.selector: Required value');
  else if (!matches(selector, template.metadata?.labels)) {
    const labels = template.metadata?.labels ?? null;
    problems.push(invalidValue('spec.template.metadata.labels', labels, '`selector` does not match template `labels`'));
  }
  if (previous && !sameJson(selector, previous.spec.selector))
    problems.push(invalidValue('spec.selector', selector, 'field is immutable'));
  return problems;
}

export function validateDeployment(deployment: Deployment, context: WriteContext<Deployment>): string[] {
  const { maxSurge, maxUnavailable } = deployment.spec.strategy?.rollingUpdate ?? {};
  const path = 'spec.strategy.rollingUpdate';
  const stuck = [maxSurge, maxUnavailable].every((value) => scaledValue(value ?? 1, 100, 'up') === 0);
  return [
    ...validateWorkload(deployment, context),
    ...percentProblems(`${path}.maxSurge`, maxSurge),
    ...percentProblems(`${path}.maxUnavailable`, maxUnavailable),
    ...(stuck ? [invalidValue(`${path}.maxUnavailable`, maxUnavailable, 'may not be 0 when `maxSurge` is 0')] : []),
  ];
}

export function validateCronJob({ spec: { schedule, jobTemplate } }: CronJob): string[] {
  const problems = templateProblems(jobTemplate.spec.template, ['OnFailure', 'Never']).map(
    (text) => `spec.jobTemplate.${text}`,
  );
  const expected = 'expected minute, hour, day of month, month and day of week, or a name such as @hourly';
  return parseSchedule(schedule) ? problems : [invalidValue('spec.schedule', schedule, expected), ...problems];
}

export function validateJob({ spec }: Job, { previous }: WriteContext<Job>): string[] {
  const changed = (['completions', 'template'] as const).filter(
    (field) => previous !== undefined && !sameJson(spec[field], previous.spec[field]),
  );
  return [
    ...templateProblems(spec.template, ['OnFailure', 'Never']),
    ...changed.map((field) => invalidValue(`spec.${field}`, spec[field], 'field is immutable')),
  ];
}

export function validateBudget({ spec = {} }: PodDisruptionBudget): string[] {
  const both = spec.minAvailable !== undefined && spec.maxUnavailable !== undefined;
  return [
    ...(both ? [invalidValue('spec', spec, 'minAvailable and maxUnavailable cannot be both set')] : []),
    ...percentProblems('spec.minAvailable', spec.minAvailable),
    ...percentProblems('spec.maxUnavailable', spec.maxUnavailable),
  ];
}
