import { conditionOf } from '../../../api/conditions';
import { keyOf, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import {
  byNodeName,
  isActive,
  isFinished,
  isUnschedulable,
  Pods,
  priorityOf,
  type Pod,
} from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import type { Surroundings } from '../../../runtime/controller';
import { Cluster } from './cluster';
import { hostOf } from './host';
import { Rotation } from './search';
import { shapeOf } from './shape';

/** A pod that waits for a Node. */
export interface Entry {
  pod: Pod;
  key: Key;
  priority: number;
  shape: string;
  /** The message that it was last marked Unschedulable with. */
  marked: string | undefined;
  /** The Node where pods were preempted for it. */
  nominatedTo: string | undefined;
}

/** A pod that holds room on a Node while its volumes are made. */
export interface Reservation {
  entry: Entry;
  host: string;
}

/** What the scheduler knows of one server. It reads again only what its watches have named, however large the fleet. */
export class Cache {
  readonly cluster = new Cluster();
  readonly rotation = new Rotation(this.cluster);
  /** Whether a pod that fitted nowhere might fit once another has been placed. */
  awaitsPlacements = false;
  readonly reservations = new Map<Key, Reservation>();
  /** Oldest first. */
  private readonly pending = new Map<Key, Entry>();
  private readonly placed = new Map<Key, { pod: Pod; host: string }>();
  private readonly changedPods = new Map<Key, Pod>();
  private readonly changedNodes = new Set<string>();

  constructor(private readonly server: string) {}

  podChanged(key: Key, pod: Pod, gone: boolean = false): void {
    if (gone && !this.pending.has(key) && !this.placed.has(key)) this.changedPods.delete(key);
    else this.changedPods.set(key, pod);
  }

  nodeChanged(name: string): void {
    this.changedNodes.add(name);
  }

  /** For a reconcile that reads a view of which the watches have not told. */
  doubtEverything(view: View): void {
    for (const [key, { pod }] of [...this.pending, ...this.placed]) this.podChanged(key, pod);
    for (const pod of view.table(Pods).inCreationOrder()) this.podChanged(keyOf(Pods, pod, this.server), pod);
    for (const name of [...this.rotation.order, ...view.list(Nodes).map(nameOf)]) this.nodeChanged(name);
  }

  /** Gives the pod its room before the view shows it bound. */
  assume({ key, pod }: Entry, host: string): void {
    this.pending.delete(key);
    this.placed.set(key, { pod, host });
    this.cluster.place(pod, host);
  }

  reserve(entry: Entry, host: string): void {
    this.assume(entry, host);
    this.reservations.set(entry.key, { entry, host });
  }

  /** Takes back `assume` or `reserve`. */
  forget({ key, pod }: Entry): void {
    this.reservations.delete(key);
    this.unplace(key);
    this.podChanged(key, pod);
  }

  /** Catches up with the view, and gives the queue: by priority, and then by age. */
  update(view: View): Entry[] {
    for (const name of this.changedNodes) this.updateNode(name, view);
    if (this.changedNodes.size > 0) this.rotation.nodesChanged();
    for (const [key, { metadata }] of this.changedPods)
      this.updatePod(key, view.get(Pods, metadata.namespace, metadata.name));
    for (const key of this.reservations.keys()) {
      const pod = this.placed.get(key)?.pod;
      if (!pod || pod.spec.nodeName) this.reservations.delete(key);
    }
    this.changedNodes.clear();
    this.changedPods.clear();
    this.cluster.newJournal();
    return [...this.pending.values()].sort((a, b) => b.priority - a.priority);
  }

  private updateNode(name: string, view: View): void {
    const node = view.get(Nodes, undefined, name);
    const known = this.cluster.host(name);
    if (node) this.cluster.addHost(hostOf(node, known?.pods));
    if (node && known) return;
    for (const pod of known?.pods ?? view.lookup(Pods, byNodeName, name)) {
      const key = keyOf(Pods, pod, this.server);
      this.unplace(key);
      this.podChanged(key, pod);
    }
    if (!node) this.cluster.removeHost(name);
  }

  private updatePod(key: Key, pod: Pod | undefined): void {
    const before = this.unplace(key);
    const assumed = before?.pod.metadata.uid === pod?.metadata.uid ? before?.host : undefined;
    const host = pod?.spec.nodeName || assumed;
    if (pod && !host && isActive(pod) && !pod.spec.schedulingGates?.length)
      return void this.pending.set(key, entryFor(key, pod));
    this.pending.delete(key);
    if (!pod || !host || isFinished(pod) || !this.cluster.host(host)) return;
    this.placed.set(key, { pod, host });
    this.cluster.place(pod, host);
  }

  private unplace(key: Key): { pod: Pod; host: string } | undefined {
    const before = this.placed.get(key);
    if (before) this.cluster.place(before.pod, before.host, -1);
    this.placed.delete(key);
    return before;
  }
}

function entryFor(key: Key, pod: Pod): Entry {
  return {
    pod,
    key,
    priority: priorityOf(pod),
    shape: shapeOf(pod),
    marked: isUnschedulable(pod) ? (conditionOf(pod.status?.conditions, 'PodScheduled')?.message ?? '') : undefined,
    nominatedTo: pod.status?.nominatedNodeName,
  };
}

function caches(): Map<string, Cache> {
  return new Map();
}

export function cacheOf(server: string, around: Surroundings): Cache {
  const all = around.memory(caches);
  let cache = all.get(server);
  if (!cache) all.set(server, (cache = new Cache(server)));
  return cache;
}
