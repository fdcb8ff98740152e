import type { Node } from '../../../api/kinds/node';
import type { Pod, PodAffinity, PodAffinityTerm } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import type { Among, Cluster } from './cluster';
import { refusal, type Refusal } from './fit';
import type { Host } from './host';
import { termMatches } from './selectors';

// Kubernetes v1.34, pkg/scheduler/framework/plugins/interpodaffinity.

const NO_COMPANY = refusal("node(s) didn't match pod affinity rules");
const SHUNS = refusal("node(s) didn't match pod anti-affinity rules", true);
const SHUNNED = refusal("node(s) didn't satisfy existing pods anti-affinity rules", true);
/** The default `hardPodAffinityWeight`: how much a pod is drawn to one that requires its company. */
const HARD_WEIGHT = 1;

function requiredTerms(affinity: PodAffinity | undefined): PodAffinityTerm[] {
  return affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
}

/** A topology key, and what one pod adds to its domain under that key. */
type Effect = [key: string, weight: number];

/** For each topology key and domain, the sum of the effects of the pods there. */
export class Tally {
  private readonly sums = new Map<string, Map<string, number>>();

  constructor(
    private readonly effectsOf: (other: Pod) => Effect[],
    cluster: Cluster,
    among: Among,
  ) {
    let effects: Effect[] = [];
    cluster.survey(
      among,
      (other) => (effects = effectsOf(other)).length > 0,
      (_, node, amount) => this.add(effects, node, amount),
    );
  }

  get isEmpty(): boolean {
    return this.sums.size === 0;
  }

  count(other: Pod, node: Node, amount: number): void {
    this.add(this.effectsOf(other), node, amount);
  }

  under(key: string, node: Node): number {
    const domain = node.metadata.labels?.[key];
    return domain === undefined ? 0 : (this.sums.get(key)?.get(domain) ?? 0);
  }

  /** Over all the domains that the Node is in. */
  around(node: Node): number {
    if (this.isEmpty) return 0;
    let total = 0;
    for (const key of this.sums.keys()) total += this.under(key, node);
    return total;
  }

  private add(effects: readonly Effect[], node: Node, amount: number): void {
    for (const [key, weight] of effects) {
      const domain = node.metadata.labels?.[key];
      if (domain === undefined) continue;
      const domains = this.sums.get(key) ?? new Map<string, number>();
      const total = (domains.get(domain) ?? 0) + weight * amount;
      if (total === 0) domains.delete(domain);
      else domains.set(domain, total);
      if (domains.size === 0) this.sums.delete(key);
      else this.sums.set(key, domains);
    }
  }
}

function matching(terms: readonly PodAffinityTerm[], owner: Pod, other: Pod, view: View, weight: number = 1): Effect[] {
  return terms.filter((term) => termMatches(term, owner, other, view)).map(({ topologyKey }) => [topologyKey, weight]);
}

/** The pods that these terms of a pod can speak of. */
function reachOf(terms: readonly PodAffinityTerm[], { metadata: { namespace } }: Pod): Among {
  return terms.some(({ namespaces, namespaceSelector }) => namespaceSelector ?? namespaces?.length)
    ? 'all'
    : { namespace };
}

/** The required terms: the pod's own, and the anti-affinity of the pods that are there. */
export class RequiredAffinity {
  private readonly terms: PodAffinityTerm[];
  private readonly suitsItself: boolean;
  private readonly company: Tally | undefined;
  private readonly shuns: Tally | undefined;
  private readonly shunned: Tally;

  constructor(pod: Pod, cluster: Cluster, view: View) {
    const terms = (this.terms = requiredTerms(pod.spec.affinity?.podAffinity));
    const antiTermsOf = ({ spec }: Pod): PodAffinityTerm[] => requiredTerms(spec.affinity?.podAntiAffinity);
    const suits = (other: Pod): boolean => terms.every((term) => termMatches(term, pod, other, view));
    this.suitsItself = suits(pod);
    if (terms.length > 0)
      this.company = new Tally(
        (other) => (suits(other) ? matching(terms, pod, other, view) : []),
        cluster,
        reachOf(terms, pod),
      );
    if (antiTermsOf(pod).length > 0)
      this.shuns = new Tally(
        (other) => matching(antiTermsOf(pod), pod, other, view),
        cluster,
        reachOf(antiTermsOf(pod), pod),
      );
    this.shunned = new Tally((other) => matching(antiTermsOf(other), other, pod, view), cluster, 'opinionated');
  }

  /** Whether PreFilter would skip the plugin, which then overlooks the anti-affinity of nominated pods too. */
  get isIdle(): boolean {
    return !this.company && !this.shuns && this.shunned.isEmpty;
  }

  count(other: Pod, node: Node, amount: number): void {
    this.company?.count(other, node, amount);
    this.shuns?.count(other, node, amount);
    this.shunned.count(other, node, amount);
  }

  refusal(node: Node): Refusal | undefined {
    if (this.company && !this.hasCompany(this.company, node)) return NO_COMPANY;
    if (this.shuns && this.shuns.around(node) > 0) return SHUNS;
    return this.shunned.around(node) > 0 ? SHUNNED : undefined;
  }

  /** The first of a group of pods that want each other may go anywhere. */
  private hasCompany(company: Tally, node: Node): boolean {
    const isFirst = company.isEmpty && this.suitsItself;
    return this.terms.every(({ topologyKey: key }) =>
      isFirst ? node.metadata.labels?.[key] !== undefined : company.under(key, node) > 0,
    );
  }
}

function preferences({ spec: { affinity } }: Pod): { term: PodAffinityTerm; weight: number }[] {
  const signed = (side: PodAffinity | undefined, sign: number): { term: PodAffinityTerm; weight: number }[] =>
    (side?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(({ podAffinityTerm, weight }) => ({
      term: podAffinityTerm,
      weight: sign * weight,
    }));
  return [...signed(affinity?.podAffinity, 1), ...signed(affinity?.podAntiAffinity, -1)];
}

/** PreScore: how much the pod and those that are there draw or repel each other. */
export function attraction(pod: Pod, cluster: Cluster, view: View): Tally {
  const own = preferences(pod);
  const effectsOf = (other: Pod): Effect[] => [
    ...own.flatMap(({ term, weight }) => matching([term], pod, other, view, weight)),
    ...preferences(other).flatMap(({ term, weight }) => matching([term], other, pod, view, weight)),
    ...matching(requiredTerms(other.spec.affinity?.podAffinity), other, pod, view, HARD_WEIGHT),
  ];
  return new Tally(effectsOf, cluster, own.length > 0 ? 'all' : 'opinionated');
}

export function attractionScores(tally: Tally, hosts: readonly Host[]): number[] {
  const raw = hosts.map(({ node }) => tally.around(node));
  const [least, most] = [Math.min(...raw), Math.max(...raw)];
  return raw.map((score) => (most > least ? Math.trunc(100 * ((score - least) / (most - least))) : 0));
}
