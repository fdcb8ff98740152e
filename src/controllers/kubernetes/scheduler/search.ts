import { REGION_LABEL, ZONE_LABEL } from '../../../api/kinds/node';
import type { Pod } from '../../../api/kinds/workloads';
import { labelOf } from '../../../api/object';
import { addTo } from '../../../engine/grouping';
import { required } from '../../../engine/required';
import type { Cluster } from './cluster';
import type { Cycle } from './cycle';
import type { Refusal } from './fit';
import type { Host } from './host';

// Kubernetes v1.34, pkg/scheduler/schedule_one.go, findNodesThatFitPod.

const FEWEST_TO_FIND = 100;

/** The default `percentageOfNodesToScore`: half of a small cluster, falling to a twentieth of a huge one. */
export function numFeasibleNodesToFind(nodes: number): number {
  const percent = Math.max(5, 50 - Math.floor(nodes / 125));
  return Math.min(nodes, Math.max(FEWEST_TO_FIND, Math.floor((nodes * percent) / 100)));
}

/** The Nodes' names, taken from each zone in turn. backend/cache/node_tree.go, list. */
function zoneByZone(cluster: Cluster): string[] {
  const zones = new Map<string, string[]>();
  for (const { name, node } of cluster.hosts())
    addTo(zones, `${labelOf(node, REGION_LABEL)} ${labelOf(node, ZONE_LABEL)}`, name);
  const order: string[] = [];
  for (let round = 0; order.length < cluster.size; round++)
    for (const names of zones.values()) if (round < names.length) order.push(required(names[round]));
  return order;
}

/** Where the search goes on for the next pod, so that every Node gets its turn. */
export class Rotation {
  next = 0;
  private known: string[] | undefined;

  constructor(private readonly cluster: Cluster) {}

  /** Worked out when it is needed: a daemon's pod names its Node. */
  get order(): readonly string[] {
    return (this.known ??= zoneByZone(this.cluster));
  }

  nodesChanged(): void {
    this.known = undefined;
  }
}

export interface Search {
  feasible: Host[];
  refused: [Host, Refusal][];
}

/** The pods that wait for a Node's room, by its name. */
export type Nominations = ReadonlyMap<string, readonly Pod[]>;

export function findNodesThatFit(
  cycle: Cycle,
  rotation: Rotation,
  nominations: Nominations,
  nominatedTo: string | undefined,
  enough: (nodes: number) => number = numFeasibleNodesToFind,
): Search {
  const search: Search = { feasible: [], refused: [] };
  if (cycle.hopeless) return search;
  const favourite = cycle.cluster.host(nominatedTo ?? '');
  if (favourite && !cycle.filterAmong(favourite, nominations.get(favourite.name)))
    return { feasible: [favourite], refused: [] };
  const names = cycle.named ?? rotation.order;
  const wanted = enough(names.length);
  let tried = 0;
  while (tried < names.length && search.feasible.length < wanted) {
    const host = cycle.cluster.host(names[(rotation.next + tried++) % names.length] ?? '');
    if (!host) continue;
    const refused = cycle.filterAmong(host, nominations.size > 0 ? nominations.get(host.name) : undefined);
    if (refused) search.refused.push([host, refused]);
    else search.feasible.push(host);
  }
  rotation.next = (rotation.next + tried) % Math.max(1, cycle.cluster.size);
  return search;
}

/** FitError: `0/4 nodes are available: 1 Insufficient cpu, 3 node(s) were unschedulable.` */
export function fitError(nodes: number, refusals: readonly Refusal[], ofTheRest: string): string {
  const counts = new Map<string, number>();
  for (const { reasons } of refusals) for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  if (refusals.length < nodes) counts.set(ofTheRest, nodes - refusals.length);
  const histogram = [...counts].map(([reason, amount]) => `${amount} ${reason}`);
  return `0/${nodes} nodes are available: ${histogram.sort().join(', ')}.`;
}

/** Why the pod fits nowhere, and what preemption said of that, if it could not help. */
export function failureMessage(
  { cluster, hopeless, dialect }: Cycle,
  { refused }: Search,
  preemption?: string,
): string {
  if (cluster.size === 0) return 'no nodes available to schedule pods';
  const refusals = refused.map(([, why]) => why);
  const filters = hopeless
    ? `0/${cluster.size} nodes are available: ${hopeless}.`
    : fitError(cluster.size, refusals, "node(s) didn't satisfy plugin(s) [NodeAffinity]");
  if (!preemption) return filters;
  return `${filters} ${dialect.mentionsClaims ? 'no new claims to deallocate, ' : ''}preemption: ${preemption}`;
}
