import { keyOf } from '../../../api/key';
import { isDaemonPod, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { addTo } from '../../../engine/grouping';
import type { Frame } from './frame';
import type { PodDot } from './types';

const sorted = new WeakMap<object, { revision: number; byNode: Map<string, Pod[]> }>();

/** The pods that still run or wait, by the name of their Node; those that wait are under the empty name. */
export function podsByNode({ model: { snapshot } }: Frame, server: string): Map<string, Pod[]> {
  const table = snapshot.view(server).table(Pods);
  const before = sorted.get(table);
  if (before?.revision === table.revision) return before.byNode;
  const byNode = new Map<string, Pod[]>();
  for (const pod of table.inCreationOrder()) if (!isFinished(pod)) addTo(byNode, pod.spec?.nodeName ?? '', pod);
  sorted.set(table, { revision: table.revision, byNode });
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
      return { uid, key, name, state: stateOf(pod), daemon: isDaemonPod(pod) };
    });
}
