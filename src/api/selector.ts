import { memoized } from '../engine/memo';
import { count } from '../engine/order';
import type { KubeObject, StringMap } from './object';

export interface Requirement {
  key: string;
  operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  values?: string[];
}

export interface LabelSelector {
  matchLabels?: StringMap;
  matchExpressions?: Requirement[];
}

export function meets({ key, operator, values = [] }: Requirement, labels: StringMap | undefined): boolean {
  const value = labels && Object.hasOwn(labels, key) ? labels[key] : undefined;
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return Number(value) > Number(values[0]);
    case 'Lt':
      return Number(value) < Number(values[0]);
  }
}

/** An empty selector matches everything. */
export function matches(selector: LabelSelector | undefined, labels: StringMap | undefined): boolean {
  for (const key in selector?.matchLabels) if (labels?.[key] !== selector.matchLabels[key]) return false;
  return selector?.matchExpressions?.every((requirement) => meets(requirement, labels)) ?? true;
}

export function isEmptySelector(selector: LabelSelector | undefined): boolean {
  return Object.keys(selector?.matchLabels ?? {}).length === 0 && !selector?.matchExpressions?.length;
}

/** The form in `status.selector`: `a=b,c in (d)`. */
export function selectorText(selector: LabelSelector | undefined): string {
  return selector ? textOf(selector) : '';
}

const textOf = memoized((selector: LabelSelector) => {
  const equalities = Object.entries(selector.matchLabels ?? {}).map(([key, value]) => `${key}=${value}`);
  const expressions = (selector.matchExpressions ?? []).map(({ key, operator, values = [] }) => {
    if (operator === 'Exists') return key;
    return operator === 'DoesNotExist' ? `!${key}` : `${key} ${operator.toLowerCase()} (${values.join(',')})`;
  });
  return [...equalities, ...expressions].sort().join(',');
});

/** A test for many maps: whether one has every entry of `wanted`. Siblings mostly share a map, which is read once. */
export function containsAll(wanted: StringMap = {}): (map: StringMap | undefined) => boolean {
  const entries = Object.entries(wanted);
  let lastFound: StringMap | undefined = wanted;
  return (map): boolean => {
    if (map === lastFound) return true;
    for (const [key, value] of entries) if (map?.[key] !== value) return false;
    lastFound = map;
    return true;
  };
}

/** How many of the objects have all these labels. */
export function countLabelled(objects: readonly KubeObject[], labels: StringMap | undefined): number {
  const hasLabels = containsAll(labels);
  return count(objects, ({ metadata }) => hasLabels(metadata.labels));
}
