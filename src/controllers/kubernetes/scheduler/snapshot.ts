import { conditionOf } from '../../../api/conditions';
import { keyOf, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { isActive, isFinished, isUnschedulable, Pods, priorityOf, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { hostOf, shapeOf, type Host } from './fit';

/** What the scheduler needs of one version of a pod. It is worked out once, since every reconcile looks at every pod. */
export interface Entry {
  pod: Pod;
  key: Key;
  priority: number;
  /** The Node where it takes room. A pod that was just bound has it before the cache shows that. */
  nodeName: string | undefined;
  /** Only for a pod that waits for a Node: equal for pods that the filters cannot tell apart. */
  shape: number | undefined;
  /** The message that it was last marked Unschedulable with. */
  marked: string | undefined;
}

export interface Snapshot {
  /** In order of creation. */
  hosts: Host[];
  /** Oldest first. */
  pending: Entry[];
  /** Of the pods that have a Node. */
  lowestPriority: number;
}

interface Memory {
  entries: WeakMap<Pod, Entry>;
  hosts: WeakMap<Node, Host>;
  shapes: Map<string, number>;
  /** The Node of each pod, by uid, that it has bound but does not yet see bound. */
  assumed: Map<string, string>;
}

function memory(): Memory {
  return { entries: new WeakMap(), hosts: new WeakMap(), shapes: new Map(), assumed: new Map() };
}

export function assume(entry: Entry, nodeName: string, reconcile: Reconcile): void {
  const { assumed, entries } = reconcile.memory(memory);
  assumed.set(entry.pod.metadata.uid, nodeName);
  entries.delete(entry.pod);
}

function entryFor(pod: Pod, server: string, { entries, shapes, assumed }: Memory): Entry {
  const { nodeName = assumed.get(pod.metadata.uid), schedulingGates } = pod.spec;
  if (pod.spec.nodeName) assumed.delete(pod.metadata.uid);
  const shape = !nodeName && isActive(pod) && !schedulingGates?.length ? shapeOf(pod) : undefined;
  if (shape && !shapes.has(shape)) shapes.set(shape, shapes.size);
  const entry = {
    pod,
    key: keyOf(Pods, pod, server),
    priority: priorityOf(pod),
    nodeName: isFinished(pod) ? undefined : nodeName,
    shape: shape ? shapes.get(shape) : undefined,
    marked: isUnschedulable(pod) ? (conditionOf(pod.status?.conditions, 'PodScheduled')?.message ?? '') : undefined,
  };
  entries.set(pod, entry);
  return entry;
}

function hostFor(node: Node, pods: readonly Pod[], { hosts }: Memory): Host {
  const known = hosts.get(node);
  if (known?.pods.length === pods.length && pods.every((pod, index) => pod === known.pods[index])) return known;
  const host = hostOf(node, pods);
  hosts.set(node, host);
  return host;
}

export function takeSnapshot(reconcile: Reconcile): Snapshot {
  const { view, server } = reconcile;
  const known = reconcile.memory(memory);
  const nodes = view.table(Nodes).inCreationOrder();
  const residents = new Map(nodes.map((node): [string, Pod[]] => [nameOf(node), []]));
  const pending: Entry[] = [];
  let lowestPriority = Infinity;
  for (const pod of view.table(Pods).inCreationOrder()) {
    const entry = known.entries.get(pod) ?? entryFor(pod, server, known);
    if (entry.shape !== undefined) pending.push(entry);
    if (!entry.nodeName) continue;
    residents.get(entry.nodeName)?.push(pod);
    lowestPriority = Math.min(lowestPriority, entry.priority);
  }
  const hosts = [...residents.values()].map((pods, index) => hostFor(required(nodes[index]), pods, known));
  return { hosts, pending, lowestPriority };
}
