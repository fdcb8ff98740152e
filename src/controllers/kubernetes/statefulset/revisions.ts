import { ControllerRevisions, type PodTemplate, type StatefulSet } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { templateHash } from '../workload/template';

export interface Revision {
  name: string;
  template: PodTemplate;
}

/** The name of the ControllerRevision of its template, which also labels the pods. */
export function updateRevisionOf(set: StatefulSet): string {
  return `${nameOf(set)}-${templateHash(set.spec.template)}`;
}

/** The revision that the last finished rollout reached. One that is not stored counts as the newest. */
export function currentRevisionOf(set: StatefulSet, view: View): Revision {
  const stored = view.get(ControllerRevisions, set.metadata.namespace, set.status?.currentRevision ?? '');
  const template = stored?.data?.spec?.template;
  if (!template) return { name: updateRevisionOf(set), template: set.spec.template };
  return { name: nameOf(stored), template: { metadata: template.metadata, spec: template.spec } };
}

/** Kubernetes, pkg/controller/statefulset/stateful_set_utils.go, newVersionedStatefulSetPod. */
export function revisionFor(set: StatefulSet, current: Revision, ordinal: number): Revision {
  const { updateStrategy: { type, rollingUpdate } = {}, ordinals, template } = set.spec;
  // The server fills in a partition of 0, unless the type is spelt out and `rollingUpdate` is not.
  const kept = type === 'RollingUpdate' && !rollingUpdate ? set.status?.currentReplicas : rollingUpdate?.partition;
  return ordinal < (ordinals?.start ?? 0) + (kept ?? 0) ? current : { name: updateRevisionOf(set), template };
}
