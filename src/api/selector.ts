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
  return selector?.matchExpressions?.every((requirement): boolean => meets(requirement, labels)) ?? true;
}

export function isEmptySelector(selector: LabelSelector | undefined): boolean {
  return Object.keys(selector?.matchLabels ?? {}).length === 0 && !selector?.matchExpressions?.length;
}

/** The form in `status.selector`: `a=b,c in (d)`. */
export function selectorText(selector: LabelSelector | undefined): string {
  return selector ? textOf(selector) : '';
}

const textOf = memoized((selector: LabelSelector): string => {
  const equalities = Object.entries(selector.matchLabels ?? {}).map(([key, value]): string => `${key}=${value}`);
  const expressions = (selector.matchExpressions ?? []).map(({ key, operator, values = [] }): string => {
    if (operator === 'Exists') return key;
    return operator === 'DoesNotExist' ? `!${key}` : `${key} ${operator.toLowerCase()} (${values.join(',')})`;
  });
  return [...equalities, ...expressions].sort().join(',');
});

/** How many of the objects have all these labels. The members of a set mostly share one map, which is compared once. */
export function countLabelled(objects: readonly KubeObject[], matchLabels: StringMap | undefined): number {
  const selector = { matchLabels };
  let matched: StringMap | undefined;
  return count(objects, ({ metadata: { labels } }): boolean => {
    const held = (matched !== undefined && labels === matched) || matches(selector, labels);
    if (held) matched = labels;
    return held;
  });
}
