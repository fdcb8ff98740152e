import { invalidValue } from '../errors';
import type { WriteContext } from '../kind';
import { withDefaults } from '../merge-patch';
import type { Manifest } from '../object';
import type { PriorityClass } from './types';

const HIGHEST_USER_PRIORITY = 1_000_000_000;

/** Every API server makes these for itself. */
export const SYSTEM_PRIORITY_CLASSES: readonly Manifest<PriorityClass>[] = [
  { metadata: { name: 'system-cluster-critical' }, value: 2_000_000_000 },
  { metadata: { name: 'system-node-critical' }, value: 2_000_001_000 },
];

export function defaultPriorityClass(priorityClass: PriorityClass): PriorityClass {
  return withDefaults(priorityClass, { value: 0, preemptionPolicy: 'PreemptLowerPriority' });
}

export function validatePriorityClass(next: PriorityClass, { previous }: WriteContext<PriorityClass>): string[] {
  const { metadata, value = 0, preemptionPolicy } = next;
  if (previous && value !== previous.value) return ['value: Forbidden: may not be changed in an update.'];
  if (previous && preemptionPolicy !== previous.preemptionPolicy)
    return [invalidValue('preemptionPolicy', preemptionPolicy, 'field is immutable')];
  if (!metadata.name.startsWith('system-'))
    return value > HIGHEST_USER_PRIORITY
      ? [`value: Forbidden: maximum allowed value of a user defined priority is ${HIGHEST_USER_PRIORITY}`]
      : [];
  if (SYSTEM_PRIORITY_CLASSES.some((known) => known.metadata.name === metadata.name && known.value === value))
    return [];
  return [
    `metadata.name: Forbidden: priority class names with 'system-' prefix are reserved for system use only. error: ${metadata.name} is not a known system priority class`,
  ];
}
