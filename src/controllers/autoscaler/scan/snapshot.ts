import type { Node } from '../../../api/kinds/node';
import { byNodeName, Pods, priorityOf, type Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import { memoized } from '../../../engine/memo';
import { required } from '../../../engine/required';
import type { Switches } from '../../../versions/profile';
import { Cluster } from '../../kubernetes/scheduler/cluster';
import { Cycles } from '../../kubernetes/scheduler/cycle';
import type { Dialect } from '../../kubernetes/scheduler/dialect';
import type { Refusal } from '../../kubernetes/scheduler/fit';
import { hostOf, type Host } from '../../kubernetes/scheduler/host';
import { shapeOf } from '../../kubernetes/scheduler/shape';
import type { Options } from '../options';
import { TO_BE_DELETED } from '../taints';
import { expendableWhateverPolicy } from './switches';

export interface HostCache {
  options: Options;
  /** Each Node with its pods. A change to one of the pods drops the entry. */
  hosts: Map<string, Host>;
}

interface Scanning {
  nodeView: View;
  memory: HostCache;
  provider: { switches: Switches };
}

/** core/utils/expendable.go, IsExpendablePod. */
export function isExpendable(pod: Pod, { memory, provider }: Scanning): boolean {
  if (priorityOf(pod) >= memory.options.priorityCutoff) return false;
  return pod.spec.preemptionPolicy !== 'Never' || provider.switches.switchValue(expendableWhateverPolicy);
}

/** A Node with its pods, less the expendable ones. The result is shared between scans: do not change it. */
export function hostFor(node: Node, scan: Scanning): Host {
  const { hosts } = scan.memory;
  const { name } = node.metadata;
  let host = hosts.get(name);
  if (host?.node !== node) {
    const pods = scan.nodeView.lookup(Pods, byNodeName, name).filter((pod) => !isExpendable(pod, scan));
    hosts.set(name, (host = hostOf(node, pods)));
  }
  return host;
}

/** Hosts that are tried in order. */
export class Destinations {
  readonly names: string[] = [];
  /** For each shape of pod, how many at the start have no room for it. They only fill up, so that stands. */
  full = new Map<string, number>();
}

/** What becomes of a Node while its pods are tried elsewhere. */
export type Departure = 'stays' | 'vanishes' | 'lingers';

/** A scratch cluster on which pods are tried with the scheduler's filters. It never changes the hosts that it is given. */
export class Snapshot {
  private readonly cluster = new Cluster();
  private readonly cycles: Cycles;
  private readonly everywhere = new Destinations();
  /** Hosts that take no more pods, as they were when they were closed. */
  private readonly closed = new Map<string, Host>();
  private undo: (() => void)[] | undefined;

  constructor(view: View, dialect: Dialect, hosts: readonly Host[] = []) {
    this.cycles = new Cycles(this.cluster, view, dialect);
    for (const host of hosts) this.add(host);
  }

  /** The hosts that still take pods. */
  open(): Host[] {
    return [...this.cluster.hosts()].filter(({ name }) => !this.closed.has(name));
  }

  isOpen(name: string): boolean {
    return this.cluster.host(name) !== undefined && !this.closed.has(name);
  }

  host(name: string): Host | undefined {
    return this.closed.get(name) ?? this.cluster.host(name);
  }

  add(host: Host): void {
    this.replace(host.name, host);
    this.everywhere.names.push(host.name);
    this.undo?.push(() => this.everywhere.names.pop());
  }

  /** No more pods go there. */
  close(name: string): void {
    const host = this.cluster.host(name);
    if (!host || this.closed.has(name)) return;
    this.closed.set(name, host);
    this.undo?.push(() => this.closed.delete(name));
  }

  /** Nor do its domain and its pods count any more. */
  remove(name: string): void {
    this.close(name);
    this.replace(name, undefined);
  }

  /** CheckPredicates. */
  refusal(pod: Pod, name: string): Refusal | undefined {
    return this.cycles.of(pod).check(required(this.cluster.host(name)));
  }

  /** ForceAddPod. */
  place(pod: Pod, name: string): Host {
    this.undo?.push(() => this.cluster.place(pod, name, -1));
    return this.cluster.place(pod, name);
  }

  /** Puts the pod on the first host that it fits, and returns that host. */
  schedule(pod: Pod, { names, full }: Destinations = this.everywhere): Host | undefined {
    const cycle = this.cycles.of(pod);
    const shape = shapeOf(pod);
    const candidates = cycle.named?.filter((name) => names.includes(name)) ?? names;
    let skipped = cycle.named ? 0 : (full.get(shape) ?? 0);
    for (let position = skipped; position < candidates.length; position++) {
      const name = required(candidates[position]);
      const host = this.closed.has(name) ? undefined : this.cluster.host(name);
      const open = host && !host.node.spec?.unschedulable;
      if (open && !cycle.check(host)) return this.place(pod, name);
      if (position === skipped && (!open || cycle.nodeFilter(host))) full.set(shape, ++skipped);
    }
    return undefined;
  }

  /** Runs a trial, and takes back all that it did unless `keep` holds of the result. */
  fork<T>(trial: () => T, keep: (result: T) => boolean = (): boolean => false): T {
    const full = new Map(this.everywhere.full);
    const undo: (() => void)[] = (this.undo = []);
    const result = trial();
    this.undo = undefined;
    if (keep(result)) return result;
    for (const step of undo.reverse()) step();
    this.everywhere.full = full;
    return result;
  }

  /** SchedulablePodGroups: why each pod would not fit one more Node like the template. */
  refusalsOn(template: Host, pods: readonly Pod[]): (Refusal | undefined)[] {
    return this.fork(() => {
      this.add(template);
      return pods.map((pod) => this.refusal(pod, template.name));
    });
  }

  /** findPlaceFor. If a pod has nowhere to go, it returns that pod. The moves stay only if all work and it `persists`. */
  evacuate(name: string, pods: readonly Pod[], departure: Departure, persists: boolean): Pod | undefined {
    const trial = (): Pod | undefined => {
      const { node, pods: all } = required(this.host(name));
      const staying = departure === 'stays' ? all.filter((pod) => !pods.includes(pod)) : [];
      this.close(name);
      this.replace(
        name,
        departure === 'vanishes'
          ? undefined
          : hostOf(departure === 'lingers' ? withDeletionTaint(node) : node, staying),
      );
      const homeless = pods.find((pod) => !this.schedule(pod));
      if (departure === 'lingers') this.replace(name, undefined);
      return homeless;
    };
    return this.fork(trial, (homeless) => persists && !homeless);
  }

  private replace(name: string, host: Host | undefined): void {
    const before = this.cluster.host(name);
    if (host) this.cluster.addHost(host);
    else this.cluster.removeHost(name);
    this.undo?.push(() => this.replace(name, before));
  }
}

const withDeletionTaint = memoized((node: Node): Node => {
  const taints = [...(node.spec?.taints ?? []), { key: TO_BE_DELETED, effect: 'NoSchedule' }];
  return { ...node, spec: { ...node.spec, taints } };
});
