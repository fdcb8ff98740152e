import { Nodes } from '../../../api/kinds/node';
import { isActive, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { hostOf, place, type Host } from './fit';

export interface Snapshot {
  /** In order of creation. */
  hosts: Host[];
  /** Oldest first. */
  pending: Pod[];
}

/** The Node of each pod, by uid, that it has bound but does not yet see bound. */
export function assumptions(): Map<string, string> {
  return new Map();
}

export function takeSnapshot(view: View, assumed: Map<string, string>): Snapshot {
  const hosts = new Map<string, Host>();
  for (const node of view.table(Nodes).inCreationOrder()) hosts.set(nameOf(node), hostOf(node));
  const pending: Pod[] = [];
  for (const pod of view.table(Pods).inCreationOrder()) {
    const { nodeName = assumed.get(pod.metadata.uid), schedulingGates } = pod.spec;
    if (pod.spec.nodeName) assumed.delete(pod.metadata.uid);
    const host = hosts.get(nodeName ?? '');
    if (host && !isFinished(pod)) place(host, pod);
    if (!nodeName && isActive(pod) && !schedulingGates?.length) pending.push(pod);
  }
  return { hosts: [...hosts.values()], pending };
}
