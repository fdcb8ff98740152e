import { keyOf } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { isResidentPod, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { addTo } from '../../../engine/grouping';
import { isShown } from './folded';
import type { Frame } from './frame';
import type { PodDot } from './types';

const sorted = new WeakMap<object, { revision: string; byNode: Map<string, Pod[]> }>();

/** The shown pods that still run or wait, by the name of their Node; those that wait are under the empty name. */
export function podsByNode({ model: { snapshot } }: Frame, server: string): Map<string, Pod[]> {
  const view = snapshot.view(server);
  const table = view.table(Pods);
  const revision = `${table.revision} ${view.table(Nodes).revision}`;
  const before = sorted.get(table);
  if (before?.revision === revision) return before.byNode;
  const cordoned = new Set(
    view.list(Nodes).flatMap(({ metadata, spec }) => (spec?.unschedulable ? metadata.name : [])),
  );
  const byNode = new Map<string, Pod[]>();
  for (const pod of table.inCreationOrder()) {
    const nodeName = pod.spec?.nodeName ?? '';
    if (!isFinished(pod) && isShown(pod, cordoned.has(nodeName))) addTo(byNode, nodeName, pod);
  }
  sorted.set(table, { revision, byNode });
  return byNode;
}

function stateOf(pod: Pod): PodDot['state'] {
  if (isDeleting(pod)) return 'leaving';
  if (!pod.spec?.nodeName) return 'waiting';
  return pod.status?.phase === 'Running' ? 'running' : 'starting';
}

/** The oldest `limit` of them. */
export function podDots({ history }: Frame, server: string, pods: readonly Pod[], limit: number): PodDot[] {
  if (limit === 0) return [];
  const born = ({ metadata }: Pod): number => history.births.get(metadata.uid) ?? 0;
  return pods
    .toSorted((a, b) => born(a) - born(b))
    .slice(0, limit)
    .map((pod): PodDot => {
      const { uid, name } = pod.metadata;
      const key = keyOf(Pods, pod, server);
      return { uid, key, name, state: stateOf(pod), daemon: isResidentPod(pod) };
    });
}
