import { parseGoDuration } from '../../../engine/duration';
import { aggregate } from '../../../api/errors';
import type { ClusterAutoscaler, MachineAutoscaler, Range } from './kinds';

// cluster-autoscaler-operator main, the validator.go of each controller. Its webhooks and its controllers both run these.

const CLUSTER_AUTOSCALER_NAME = 'default';

function joined(problems: readonly string[]): string | undefined {
  return aggregate(problems) || undefined;
}

function rangeProblems(field: string, range: Range | undefined): string[] {
  if (!range) return [];
  const problem = joined([
    ...(range.min < 0 || range.max < 0 ? ['Min and Max must be greater than zero'] : []),
    ...(range.max < range.min ? ['Max must be greater than or equal to Min'] : []),
  ]);
  return problem ? [`ResourceLimits.${field}: ${problem}`] : [];
}

function durationProblems(field: string, text: string | undefined): string[] {
  if (text === undefined) return [];
  const durationMs = parseGoDuration(text);
  if (durationMs !== undefined) return durationMs < 0 ? [`${field}: cannot use a negative time`] : [];
  const unit = /^[+-]?[\d.]+([^\d.]+)$/.exec(text)?.[1];
  return [`${field}: time: ${unit ? `unknown unit "${unit}" in` : 'invalid'} duration "${text}"`];
}

function thresholdProblems(text: string | undefined): string[] {
  if (text === undefined || (Number(text) > 0 && Number(text) < 1)) return [];
  const unreadable = Number.isNaN(Number(text))
    ? ['ScaleDown.UtilizationThreshold must be a string representing float value.']
    : [];
  return [...unreadable, 'ScaleDown.UtilizationThreshold must be a value between 0 and 1.'];
}

export function clusterAutoscalerProblem({ metadata: { name }, spec = {} }: ClusterAutoscaler): string | undefined {
  const { resourceLimits: limits, scaleDown, scaleUp } = spec;
  return joined([
    ...(name === CLUSTER_AUTOSCALER_NAME
      ? []
      : [`Name "${name}" is invalid, only "${CLUSTER_AUTOSCALER_NAME}" is allowed`]),
    ...rangeProblems('Cores', limits?.cores),
    ...rangeProblems('Memory', limits?.memory),
    ...(limits?.gpus ?? []).flatMap((gpu) => rangeProblems(`GPUS.${gpu.type}`, gpu)),
    ...durationProblems('ScaleDown.DelayAfterAdd', scaleDown?.delayAfterAdd),
    ...durationProblems('ScaleDown.DelayAfterDelete', scaleDown?.delayAfterDelete),
    ...durationProblems('ScaleDown.DelayAfterFailure', scaleDown?.delayAfterFailure),
    ...durationProblems('ScaleDown.UnneededTime', scaleDown?.unneededTime),
    ...thresholdProblems(scaleDown?.utilizationThreshold),
    ...durationProblems('ScaleUp.NewPodScaleUpDelay', scaleUp?.newPodScaleUpDelay),
  ]);
}

export function machineAutoscalerProblem({ spec }: MachineAutoscaler): string | undefined {
  return spec && spec.maxReplicas < spec.minReplicas ? 'max replicas must be greater than or equal to min' : undefined;
}
