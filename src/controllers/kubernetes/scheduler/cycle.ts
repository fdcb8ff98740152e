import type { Node } from '../../../api/kinds/node';
import { claimNamesOf, priorityOf, type Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import type { Cluster, Position } from './cluster';
import type { Dialect } from './dialect';
import { namedNodes, nodeFilter, refusal, type Refusal } from './fit';
import { hasPodAffinity, withPod, type Host } from './host';
import { attraction, RequiredAffinity, type Tally } from './pod-affinity';
import { shapeOf } from './shape';
import { hardSpread, softSpread, spreadRefusal, type Domains } from './spread';
import { VolumeNeeds } from './volumes';

/** What the plugins work out about a pod before they look at single Nodes. It serves every pod of that shape. */
export class Cycle {
  /** The only Nodes worth trying, if the pod names some. */
  readonly named: string[] | undefined;
  /** Why no Node is worth trying. */
  readonly hopeless: string | undefined;
  /** The filters that look at one Node alone. */
  readonly nodeFilter: (host: Host) => Refusal | undefined;
  readonly volumes: VolumeNeeds | undefined;
  private readonly spread: Domains[];
  private readonly affinity: RequiredAffinity;
  private wishes: { spread: Domains[]; attraction: Tally } | undefined;
  /** How far it has followed the cluster. */
  private heard: Position;
  private skipsAffinity: boolean;

  constructor(
    readonly pod: Pod,
    readonly cluster: Cluster,
    readonly view: View,
    readonly dialect: Dialect,
  ) {
    this.named = namedNodes(pod.spec);
    this.volumes = claimNamesOf(pod).length > 0 ? new VolumeNeeds(pod, view, dialect) : undefined;
    this.hopeless = this.named?.length === 0 ? 'pod affinity terms conflict' : this.volumes?.hopeless;
    this.nodeFilter = nodeFilter(pod, dialect);
    this.spread = hardSpread(pod, cluster);
    this.affinity = new RequiredAffinity(pod, cluster, view);
    this.heard = cluster.position;
    this.skipsAffinity = this.affinity.isIdle;
  }

  /** What only scoring needs. */
  get preferences(): { spread: Domains[]; attraction: Tally } {
    const { pod, cluster, view } = this;
    return (this.wishes ??= { spread: softSpread(pod, cluster, view), attraction: attraction(pod, cluster, view) });
  }

  /** Whether a host that refuses the pod may take it once other pods have been placed. */
  get dependsOnOthers(): boolean {
    return this.spread.length > 0 || this.pod.spec.affinity?.podAffinity !== undefined;
  }

  /** False if the hosts have changed in a way that it cannot follow. */
  catchUp(): boolean {
    const { heard } = this;
    const { journal, opinionChanges } = (this.heard = this.cluster.position);
    if (this.mindsOnlyOpinions && opinionChanges === heard.opinionChanges) return true;
    if (journal !== heard.journal) return false;
    for (const [other, node, amount] of journal.slice(heard.entries)) {
      this.count(other, node, amount);
      for (const domains of this.wishes?.spread ?? []) domains.count(other, node, amount);
      this.wishes?.attraction.count(other, node, amount);
    }
    this.skipsAffinity = this.affinity.isIdle;
    return true;
  }

  /** Whether all that it has taken from the cluster is which pods shun this one. */
  private get mindsOnlyOpinions(): boolean {
    return this.spread.length === 0 && !this.wishes && !this.volumes && !hasPodAffinity(this.pod);
  }

  /** Makes the filters believe that a pod has come or gone. A dry run must take that back. */
  count(other: Pod, node: Node, amount: number): void {
    for (const domains of this.spread) domains.count(other, node, amount);
    this.affinity.count(other, node, amount);
  }

  /** RunFilterPlugins: the first refusal, in upstream's order. */
  filter(host: Host): Refusal | undefined {
    return (
      this.nodeFilter(host) ??
      this.volumes?.refusal(host) ??
      spreadRefusal(this.spread, host.node) ??
      (this.skipsAffinity ? undefined : this.affinity.refusal(host.node))
    );
  }

  /** The same, for one who has not heard the PreFilter plugins. */
  check(host: Host): Refusal | undefined {
    return this.hopeless ? refusal(this.hopeless) : this.filter(host);
  }

  /** RunFilterPluginsWithNominatedPods: it must fit both with and without those that wait for the host and rank no lower. */
  filterAmong(host: Host, nominated: readonly Pod[] | undefined): Refusal | undefined {
    const rivals = nominated?.filter((other) => priorityOf(other) >= priorityOf(this.pod));
    if (!rivals?.length) return this.filter(host);
    for (const rival of rivals) this.count(rival, host.node, 1);
    const crowded = this.filter(rivals.reduce((fuller, rival) => withPod(fuller, rival), host));
    for (const rival of rivals) this.count(rival, host.node, -1);
    return crowded ?? this.filter(host);
  }
}

/** Keeps a cycle for each shape of pod, for as long as it can follow the cluster. */
export class Cycles {
  private readonly known = new Map<string, Cycle>();

  constructor(
    readonly cluster: Cluster,
    readonly view: View,
    readonly dialect: Dialect,
  ) {}

  of(pod: Pod): Cycle {
    const shape = shapeOf(pod);
    let cycle = this.known.get(shape);
    if (!cycle?.catchUp()) this.known.set(shape, (cycle = new Cycle(pod, this.cluster, this.view, this.dialect)));
    return cycle;
  }
}
