import { HOSTNAME_LABEL, ZONE_LABEL, type Node } from '../../../api/kinds/node';
import type { Pod, SpreadConstraint } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { isEmptySelector, matches, type LabelSelector } from '../../../api/selector';
import type { View } from '../../../api/view';
import { naturalLog } from '../../../engine/arithmetic';
import type { Cluster } from './cluster';
import { refusal, REPELLING, selectsNode, untoleratedTaint, type Refusal } from './fit';
import type { Host } from './host';
import { defaultSelector, narrowed } from './selectors';

// Kubernetes v1.34, pkg/scheduler/framework/plugins/podtopologyspread.

export const SKEWED = refusal("node(s) didn't match pod topology spread constraints", true);
const UNLABELLED = refusal("node(s) didn't match pod topology spread constraints (missing required label)");

const SYSTEM_DEFAULTS = [
  { topologyKey: HOSTNAME_LABEL, maxSkew: 3 },
  { topologyKey: ZONE_LABEL, maxSkew: 5 },
];

function hasKeys(node: Node, keys: readonly string[]): boolean {
  return keys.every((key) => node.metadata.labels?.[key] !== undefined);
}

/** How many of the pods that one constraint selects are in each of its domains. */
export class Domains {
  readonly counts = new Map<string, number>();
  /** 1 if the pod to be placed would count too. */
  readonly self: number;
  private readonly selector: LabelSelector | undefined;
  /** How many domains have each count. */
  private readonly histogram = new Map<number, number>();

  /** A Node that lacks one of `keys` is in no domain. */
  constructor(
    readonly constraint: SpreadConstraint,
    readonly keys: readonly string[],
    private readonly pod: Pod,
    cluster: Cluster,
  ) {
    this.selector = narrowed(constraint, pod);
    this.self = Number(this.selector !== undefined && matches(this.selector, pod.metadata.labels));
    if (constraint.whenUnsatisfiable === 'DoNotSchedule') for (const { node } of cluster.hosts()) this.add(node, 0);
    cluster.survey(
      { namespace: pod.metadata.namespace },
      (other) => this.selects(other),
      (_, node, amount) => this.add(node, amount),
    );
  }

  /** The emptiest domain's count, or 0 while there are too few domains. */
  get least(): number {
    return this.counts.size < (this.constraint.minDomains ?? 1) ? 0 : Math.min(...this.histogram.keys());
  }

  count(other: Pod, node: Node, amount: number): void {
    if (this.selects(other)) this.add(node, amount);
  }

  private selects(other: Pod): boolean {
    const { namespace, labels } = other.metadata;
    if (namespace !== this.pod.metadata.namespace || isDeleting(other)) return false;
    return !isEmptySelector(this.selector) && matches(this.selector, labels);
  }

  private add(node: Node, amount: number): void {
    const { topologyKey, nodeAffinityPolicy, nodeTaintsPolicy } = this.constraint;
    if (!hasKeys(node, this.keys)) return;
    if (nodeAffinityPolicy !== 'Ignore' && !selectsNode(this.pod.spec, node)) return;
    if (nodeTaintsPolicy === 'Honor' && untoleratedTaint(this.pod.spec, node, REPELLING)) return;
    const domain = node.metadata.labels?.[topologyKey] ?? '';
    const before = this.counts.get(domain);
    if (before !== undefined) this.tally(before, -1);
    this.counts.set(domain, (before ?? 0) + amount);
    this.tally((before ?? 0) + amount, 1);
  }

  private tally(count: number, change: number): void {
    const domains = (this.histogram.get(count) ?? 0) + change;
    if (domains > 0) this.histogram.set(count, domains);
    else this.histogram.delete(count);
  }
}

function ownDomains(pod: Pod, cluster: Cluster, action: SpreadConstraint['whenUnsatisfiable']): Domains[] {
  const own = pod.spec.topologySpreadConstraints?.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === action) ?? [];
  const keys = own.map(({ topologyKey }) => topologyKey);
  return own.map((constraint) => new Domains(constraint, keys, pod, cluster));
}

export function hardSpread(pod: Pod, cluster: Cluster): Domains[] {
  return ownDomains(pod, cluster, 'DoNotSchedule');
}

/** A pod with no constraints of its own is spread among its siblings, by host and by zone. */
export function softSpread(pod: Pod, cluster: Cluster, view: View): Domains[] {
  if (pod.spec.topologySpreadConstraints?.length) return ownDomains(pod, cluster, 'ScheduleAnyway');
  const labelSelector = defaultSelector(pod, view);
  if (!labelSelector) return [];
  return SYSTEM_DEFAULTS.map(
    (rule) => new Domains({ ...rule, whenUnsatisfiable: 'ScheduleAnyway', labelSelector }, [], pod, cluster),
  );
}

export function spreadRefusal(spread: readonly Domains[], node: Node): Refusal | undefined {
  for (const { constraint, counts, self, least } of spread) {
    const domain = node.metadata.labels?.[constraint.topologyKey];
    if (domain === undefined) return UNLABELLED;
    if ((counts.get(domain) ?? 0) + self - least > constraint.maxSkew) return SKEWED;
  }
  return undefined;
}

/** Score and NormalizeScore: from 0 to 100 for each host, the more for the fewer like pods around it. */
export function spreadScores(spread: readonly Domains[], hosts: readonly Host[]): number[] {
  const keys = spread[0]?.keys;
  if (!keys) return hosts.map(() => 0);
  const judged = keys.length > 0 ? hosts.filter(({ node }) => hasKeys(node, keys)) : hosts;
  const crowding = judged.map(() => 0);
  for (const { constraint, counts } of spread) {
    const { topologyKey, maxSkew } = constraint;
    const domains = judged.map(({ node }) => node.metadata.labels?.[topologyKey]);
    const weight = naturalLog((topologyKey === HOSTNAME_LABEL ? judged.length : new Set(domains).size) + 2);
    domains.forEach((domain, index) => {
      if (domain !== undefined)
        crowding[index] = (crowding[index] ?? 0) + ((counts.get(domain) ?? 0) * weight + (maxSkew - 1));
    });
  }
  const [least, most] = [Math.round(Math.min(...crowding)), Math.round(Math.max(0, ...crowding))];
  let next = 0;
  return hosts.map((host) => {
    if (host !== judged[next]) return 0;
    const own = Math.round(crowding[next++] ?? 0);
    return most === 0 ? 100 : Math.floor((100 * (most + least - own)) / most);
  });
}
