import type { Node } from '../../../api/kinds/node';
import type { Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { memoized } from '../../../engine/memo';
import { required } from '../../../engine/required';
import { withPod, type Host } from './host';

/** Hears that `amount` pods like this one are on the Node, or have left it if that is negative. */
export type Count = (pod: Pod, node: Node, amount: number) => void;

const textOf = memoized((part: object) => JSON.stringify(part));

function hasPodAffinity({ spec: { affinity } }: Pod): boolean {
  return affinity?.podAffinity !== undefined || affinity?.podAntiAffinity !== undefined;
}

const opinionatedOn = memoized((pods: readonly Pod[]) => pods.filter(hasPodAffinity));

/** Where the pods are, by what a selector or an affinity term can see of them. A workload's pods make one group. */
class Census {
  readonly groups = new Map<string, { sample: Pod; counts: Map<string, number> }>();

  change(pod: Pod, host: string, amount: number): void {
    const { namespace, labels } = pod.metadata;
    const { podAffinity, podAntiAffinity } = pod.spec.affinity ?? {};
    const parts = [labels, podAffinity, podAntiAffinity].map((part) => part && textOf(part));
    const key = `${namespace} ${isDeleting(pod)} ${parts.join(' ')}`;
    let group = this.groups.get(key);
    if (!group) this.groups.set(key, (group = { sample: pod, counts: new Map() }));
    const count = (group.counts.get(host) ?? 0) + amount;
    if (count !== 0) group.counts.set(host, count);
    else if (group.counts.delete(host) && group.counts.size === 0) this.groups.delete(key);
  }
}

/** The hosts on which pods are tried: the scheduler's cache, or the autoscaler's scratch copy. */
export class Cluster {
  /** The pods that came and went since the hosts last did. What is counted from the cluster catches up from it. */
  journal: Parameters<Count>[] = [];
  private readonly byName = new Map<string, Host>();
  private readonly opinionated = new Census();
  /** Taken when it is first needed. */
  private everyone: Census | undefined;

  constructor(hosts: Iterable<Host> = []) {
    for (const host of hosts) this.addHost(host);
  }

  get size(): number {
    return this.byName.size;
  }

  /** In the order in which they were added. */
  hosts(): MapIterator<Host> {
    return this.byName.values();
  }

  host(name: string): Host | undefined {
    return this.byName.get(name);
  }

  /** One that replaces its namesake keeps that one's place. */
  addHost(host: Host): void {
    this.countHost(this.byName.get(host.name), -1);
    this.byName.set(host.name, host);
    this.countHost(host, 1);
  }

  removeHost(name: string): void {
    this.countHost(this.byName.get(name), -1);
    this.byName.delete(name);
  }

  /** Puts the pod on a host, or with a `sign` of -1, takes it off. */
  place(pod: Pod, name: string, sign: 1 | -1 = 1): Host {
    const host = withPod(required(this.byName.get(name)), pod, sign);
    this.byName.set(name, host);
    this.everyone?.change(pod, name, sign);
    if (hasPodAffinity(pod)) this.opinionated.change(pod, name, sign);
    this.journal.push([pod, host.node, sign]);
    return host;
  }

  /** Makes all who follow the journal count afresh. */
  newJournal(): void {
    this.journal = [];
  }

  /** Counts the pods that pass `test`: among all, or only among those that have pod affinity terms of their own. */
  survey(among: 'all' | 'opinionated', test: (pod: Pod) => boolean, count: Count): void {
    for (const { sample, counts } of (among === 'all' ? this.census() : this.opinionated).groups.values()) {
      if (!test(sample)) continue;
      for (const [name, amount] of counts) count(sample, required(this.byName.get(name)).node, amount);
    }
  }

  private census(): Census {
    if (this.everyone) return this.everyone;
    this.everyone = new Census();
    for (const { name, pods } of this.hosts()) for (const pod of pods) this.everyone.change(pod, name, 1);
    return this.everyone;
  }

  private countHost(host: Host | undefined, sign: 1 | -1): void {
    if (!host) return;
    this.newJournal();
    for (const pod of opinionatedOn(host.pods)) this.opinionated.change(pod, host.name, sign);
    if (this.everyone) for (const pod of host.pods) this.everyone.change(pod, host.name, sign);
  }
}
