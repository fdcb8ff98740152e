import { ApiError } from '../../api/errors';
import {
  Pods,
  PriorityClasses,
  SYSTEM_PRIORITY_CLASSES,
  type Pod,
  type PodSpec,
  type PriorityClass,
} from '../../api/kinds/workloads';
import { mergePatch, withField } from '../../api/merge-patch';
import { nameOf, type Manifest } from '../../api/object';
import type { Policy } from '../../api/policy';
import type { View } from '../../api/view';
import { memoized } from '../../engine/memo';

// Kubernetes, plugin/pkg/admission/priority/admission.go.

function globalDefault(view: View): PriorityClass | undefined {
  const defaults = view.list(PriorityClasses).filter((found) => found.globalDefault);
  return defaults.sort((a, b) => (a.value ?? 0) - (b.value ?? 0))[0];
}

function provided(field: string, given: string | number, computed: string | number): string {
  return `the ${field} (${given}) must not be provided in pod spec; priority admission controller computed ${computed} from the given PriorityClass name`;
}

type Class = Partial<Manifest<PriorityClass>>;

const NO_CLASS: Class = {};

function fieldsFrom({ metadata, value = 0, preemptionPolicy = 'PreemptLowerPriority' }: Class): {
  priority: number;
  priorityClassName: string | undefined;
  preemptionPolicy: string;
} {
  return { priority: value, priorityClassName: metadata?.name, preemptionPolicy };
}

/** The pods of a workload come with one spec, and go on sharing one. */
const withClass = memoized((found: Class) => memoized((spec: PodSpec) => mergePatch(spec, fieldsFrom(found))));

/** Fills in a pod's priority and preemption policy from its class. */
const podPriority: Policy<Pod> = {
  kind: Pods,
  always: true,
  admit({ object: pod, previous, view }): Pod | undefined {
    if (previous) return undefined;
    const { priorityClassName: name, priority: given, preemptionPolicy: givenPolicy } = pod.spec;
    const found = name
      ? (view.get(PriorityClasses, undefined, name) ??
        SYSTEM_PRIORITY_CLASSES.find(({ metadata }) => metadata.name === name))
      : globalDefault(view);
    const { priority, preemptionPolicy } = fieldsFrom(found ?? NO_CLASS);
    const refuse = (problem: string): ApiError =>
      new ApiError('Forbidden', `pods "${nameOf(pod)}" is forbidden: ${problem}`);
    if (name && !found) throw refuse(`no PriorityClass with name ${name} was found`);
    if (given !== undefined && given !== priority) throw refuse(provided('integer value of priority', given, priority));
    if (givenPolicy && givenPolicy !== preemptionPolicy)
      throw refuse(provided('string value of PreemptionPolicy', givenPolicy, preemptionPolicy));
    return withField(pod, 'spec', withClass(found ?? NO_CLASS)(pod.spec));
  },
};

const oneDefault: Policy<PriorityClass> = {
  kind: PriorityClasses,
  always: true,
  admit({ object, view }): undefined {
    const rival = object.globalDefault ? globalDefault(view) : undefined;
    if (!rival || nameOf(rival) === nameOf(object)) return;
    const problem = `PriorityClass ${nameOf(rival)} is already marked as default. Only one default can exist`;
    throw new ApiError('Forbidden', `${PriorityClasses.id} "${nameOf(object)}" is forbidden: ${problem}`);
  },
};

export const priorityAdmission: readonly Policy[] = [podPriority, oneDefault];
