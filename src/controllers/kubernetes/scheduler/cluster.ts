import type { Node } from '../../../api/kinds/node';
import type { Pod } from '../../../api/kinds/workloads';
import { addTo } from '../../../engine/grouping';
import { memoized } from '../../../engine/memo';
import { required } from '../../../engine/required';
import { Census } from './census';
import { hasPodAffinity, withPod, type Host } from './host';

/** Hears that `amount` pods like this one are on the Node, or have left it if that is negative. */
export type Count = (pod: Pod, node: Node, amount: number) => void;

/** Every pod, those that have pod affinity terms of their own, or those of one namespace. */
export type Among = 'all' | 'opinionated' | { namespace: string | undefined };

/** How far a cluster has changed. What is counted from it catches up from one of these to the next. */
export interface Position {
  /** The pods that came and went since the hosts last did. It goes on growing, past `entries`. */
  journal: Parameters<Count>[];
  entries: number;
  /** How often a pod with affinity terms of its own has come or gone, alone or with its host. */
  opinionChanges: number;
}

/** The autoscaler takes a census in each scan, of hosts that are mostly those of the last. */
const sortedByNamespace = memoized((pods: readonly Pod[]) => {
  const sorted = new Map<string | undefined, Pod[]>();
  for (const pod of pods) addTo(sorted, pod.metadata.namespace, pod);
  return sorted;
});

function censusOf(hosts: Iterable<Host>, chosen: (pods: readonly Pod[]) => readonly Pod[] | undefined): Census {
  const census = new Census();
  for (const { name, pods } of hosts) for (const pod of chosen(pods) ?? []) census.change(pod, name, 1);
  return census;
}

/** The hosts on which pods are tried: the scheduler's cache, or the autoscaler's scratch copy. */
export class Cluster {
  private journal: Position['journal'] = [];
  private opinionChanges = 0;
  private readonly byName = new Map<string, Host>();
  private readonly opinionated = new Census();
  /** These are taken when they are first needed. */
  private everyone: Census | undefined;
  private readonly byNamespace = new Map<string | undefined, Census>();

  constructor(hosts: Iterable<Host> = []) {
    for (const host of hosts) this.addHost(host);
  }

  get size(): number {
    return this.byName.size;
  }

  get position(): Position {
    return { journal: this.journal, entries: this.journal.length, opinionChanges: this.opinionChanges };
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
    this.countPod(pod, name, sign);
    if (hasPodAffinity(pod)) this.countOpinion(pod, name, sign);
    this.journal.push([pod, host.node, sign]);
    return host;
  }

  /** Makes all who follow the journal count afresh. */
  newJournal(): void {
    this.journal = [];
  }

  /** Counts the pods that pass `test`. */
  survey(among: Among, test: (pod: Pod) => boolean, count: Count): void {
    for (const { sample, counts } of this.census(among).groups) {
      if (!test(sample)) continue;
      for (const [name, amount] of counts) count(sample, required(this.byName.get(name)).node, amount);
    }
  }

  private census(among: Among): Census {
    if (among === 'opinionated') return this.opinionated;
    if (among === 'all') return (this.everyone ??= censusOf(this.hosts(), (pods) => pods));
    const { namespace } = among;
    const census =
      this.byNamespace.get(namespace) ?? censusOf(this.hosts(), (pods) => sortedByNamespace(pods).get(namespace));
    this.byNamespace.set(namespace, census);
    return census;
  }

  private countPod(pod: Pod, host: string, sign: 1 | -1): void {
    this.everyone?.change(pod, host, sign);
    this.byNamespace.get(pod.metadata.namespace)?.change(pod, host, sign);
  }

  private countOpinion(pod: Pod, host: string, sign: 1 | -1): void {
    this.opinionated.change(pod, host, sign);
    this.opinionChanges++;
  }

  private countHost(host: Host | undefined, sign: 1 | -1): void {
    if (!host) return;
    this.newJournal();
    for (const pod of host.opinionated) this.countOpinion(pod, host.name, sign);
    if (this.everyone || this.byNamespace.size > 0) for (const pod of host.pods) this.countPod(pod, host.name, sign);
  }
}
