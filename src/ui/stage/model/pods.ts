import { keyOf } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { isResidentPod, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import type { Index } from '../../../api/table';
import { isShown } from './folded';
import type { Frame } from './frame';
import type { PodDot } from './types';

function shownByNode(cordoned: boolean): Index<Pod> {
  return (pod): string[] => (!isFinished(pod) && isShown(pod, cordoned) ? [pod.spec?.nodeName ?? ''] : []);
}

const byNode = shownByNode(false);
const byCordonedNode = shownByNode(true);

/** The shown pods that still run on a Node, oldest first. Those that wait for one are under the empty name. */
export function podsOn({ past }: Frame, server: string, nodeName: string): readonly Pod[] {
  const cordoned = past.tableOf(server, Nodes).get(undefined, nodeName)?.spec?.unschedulable;
  return past.tableOf(server, Pods).oldestFirst(cordoned ? byCordonedNode : byNode, nodeName);
}

export function placedCountOf(frame: Frame, server: string): number {
  const pods = frame.past.tableOf(server, Pods);
  let count = 0;
  for (const nodeName of pods.valuesOf(byCordonedNode))
    if (nodeName && pods.countOf(byCordonedNode, nodeName) > 0) count += podsOn(frame, server, nodeName).length;
  return count;
}

function stateOf(pod: Pod): PodDot['state'] {
  if (isDeleting(pod)) return 'leaving';
  if (!pod.spec?.nodeName) return 'waiting';
  return pod.status?.phase === 'Running' ? 'running' : 'starting';
}

/** The first `limit` of them. */
export function podDots(server: string, pods: readonly Pod[], limit: number): PodDot[] {
  return pods.slice(0, limit).map((pod): PodDot => {
    const { uid, name } = pod.metadata;
    const key = keyOf(Pods, pod, server);
    return { uid, key, name, state: stateOf(pod), daemon: isResidentPod(pod) };
  });
}
