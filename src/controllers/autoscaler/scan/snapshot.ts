import type { Node } from '../../../api/kinds/node';
import { byNodeName, Pods, priorityOf, type Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import { fits, hostOf, place, shapeOf, type Host } from '../../kubernetes/scheduler/fit';
import type { Options } from '../options';

export interface HostCache {
  options: Options;
  /** Each Node with its pods. A change to one of the pods drops the entry. */
  hosts: Map<string, Host>;
}

/** A Node with its pods, less the expendable ones. The result is shared between scans: do not change it. */
export function hostFor(node: Node, view: View, { hosts, options }: HostCache): Host {
  const { name } = node.metadata;
  let host = hosts.get(name);
  if (host?.node !== node) {
    const pods = view.lookup(Pods, byNodeName, name).filter((pod) => priorityOf(pod) >= options.priorityCutoff);
    hosts.set(name, (host = hostOf(node, pods)));
  }
  return host;
}

/** A scratch cluster on which pods are tried. It never changes the hosts that it is given. */
export class Snapshot {
  private readonly hosts: Host[] = [];
  private readonly positions = new Map<string, number>();
  /** For each shape of pod, the first host that has not yet refused it. */
  private firstOpen = new Map<string, number>();
  private readonly closed = new Set<number>();
  private undo: [position: number, host: Host][] | undefined;

  constructor(hosts: readonly Host[] = []) {
    for (const host of hosts) this.add(host);
  }

  add(host: Host): void {
    this.positions.set(host.node.metadata.name, this.hosts.length);
    this.hosts.push(host);
  }

  /** The hosts that still take pods. */
  open(): Host[] {
    return this.hosts.filter((_, position) => !this.closed.has(position));
  }

  host(name: string): Host | undefined {
    return this.hosts[this.positions.get(name) ?? -1];
  }

  /** No more pods go there. */
  close(name: string): void {
    this.closed.add(this.positions.get(name) ?? -1);
  }

  /** Puts the pod on the first host that it fits, and returns that host. */
  schedule(pod: Pod): Host | undefined {
    const shape = shapeOf(pod);
    let position = this.firstOpen.get(shape) ?? 0;
    let host: Host | undefined;
    while ((host = this.hosts[position]) && (this.closed.has(position) || !fits(pod, host))) position++;
    this.firstOpen.set(shape, position);
    if (!host) return undefined;
    this.undo?.push([position, host]);
    const fuller = { ...host, requested: { ...host.requested }, pods: [...host.pods] };
    place(fuller, pod);
    return (this.hosts[position] = fuller);
  }

  /** Moves the pods off a host and closes it. If one has nowhere to go, it returns that pod and changes nothing. */
  evacuate(name: string, pods: readonly Pod[]): Pod | undefined {
    const firstOpen = new Map(this.firstOpen);
    const undo: [number, Host][] = (this.undo = []);
    this.close(name);
    const homeless = pods.find((pod) => !this.schedule(pod));
    this.undo = undefined;
    if (!homeless) return undefined;
    for (const [position, host] of undo.reverse()) this.hosts[position] = host;
    this.closed.delete(this.positions.get(name) ?? -1);
    this.firstOpen = firstOpen;
    return homeless;
  }
}
