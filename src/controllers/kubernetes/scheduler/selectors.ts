import { defineKind } from '../../../api/kind';
import { Namespaces } from '../../../api/kinds/core';
import { ReplicaSets, StatefulSets, type Pod, type PodAffinityTerm } from '../../../api/kinds/workloads';
import { controllerOf, groupOf, type KubeObject, type StringMap } from '../../../api/object';
import { isEmptySelector, matches, type LabelSelector, type Requirement } from '../../../api/selector';
import type { View } from '../../../api/view';

/** Services are stored and nothing more, so the catalog has them only once one exists. */
export const Services = defineKind<KubeObject & { spec?: { selector?: StringMap } }>({
  group: '',
  kind: 'Service',
  versions: [{ name: 'v1' }],
});

/** The selector with `matchLabelKeys` and `mismatchLabelKeys` filled in from the pod's own labels. */
export function narrowed(
  {
    labelSelector,
    matchLabelKeys = [],
    mismatchLabelKeys = [],
  }: Pick<PodAffinityTerm, 'labelSelector' | 'matchLabelKeys' | 'mismatchLabelKeys'>,
  { metadata: { labels = {} } }: Pod,
): LabelSelector | undefined {
  if (!labelSelector || matchLabelKeys.length + mismatchLabelKeys.length === 0) return labelSelector;
  const own = (keys: string[], operator: Requirement['operator']): Requirement[] =>
    keys.flatMap((key) => (labels[key] === undefined ? [] : [{ key, operator, values: [labels[key]] }]));
  const added = [...own(matchLabelKeys, 'In'), ...own(mismatchLabelKeys, 'NotIn')];
  return { ...labelSelector, matchExpressions: [...(labelSelector.matchExpressions ?? []), ...added] };
}

/** Whether a term of `owner` speaks of `other`. */
export function termMatches(term: PodAffinityTerm, owner: Pod, other: Pod, view: View): boolean {
  const { namespaces = [], namespaceSelector } = term;
  const { namespace = '', labels } = other.metadata;
  if (!term.labelSelector || !matches(narrowed(term, owner), labels)) return false;
  if (!namespaceSelector && namespaces.length === 0) return namespace === (owner.metadata.namespace ?? '');
  if (namespaces.includes(namespace)) return true;
  const own = view.get(Namespaces, undefined, namespace)?.metadata.labels;
  return !!namespaceSelector && matches(namespaceSelector, { ...own, 'kubernetes.io/metadata.name': namespace });
}

/** A pod's siblings: what its Services and its ReplicaSet or StatefulSet select. plugins/helper/spread.go. */
export function defaultSelector(pod: Pod, view: View): LabelSelector | undefined {
  const { namespace, labels } = pod.metadata;
  const owner = controllerOf(pod);
  const name = owner && groupOf(owner.apiVersion) === 'apps' ? owner.name : '';
  const replicaSet = owner?.kind === ReplicaSets.kind ? view.get(ReplicaSets, namespace, name) : undefined;
  const statefulSet = owner?.kind === StatefulSets.kind ? view.get(StatefulSets, namespace, name) : undefined;
  let selector = (replicaSet ?? statefulSet)?.spec.selector;
  for (const { spec } of view.list(Services, namespace))
    if (matches({ matchLabels: spec?.selector }, labels))
      selector = { ...selector, matchLabels: { ...spec?.selector, ...selector?.matchLabels } };
  return isEmptySelector(selector) ? undefined : selector;
}
