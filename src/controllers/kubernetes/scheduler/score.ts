import { nonZeroRequestsOf, requestsOf } from '../../../api/kinds/workloads';
import { count, sum } from '../../../engine/order';
import type { Cycle } from './cycle';
import { isTolerated, meetsTerm } from './fit';
import type { Host } from './host';
import { attractionScores } from './pod-affinity';
import { spreadScores } from './spread';

// Kubernetes v1.34, pkg/scheduler/apis/config/v1/default_plugins.go, getDefaultPlugins. Go's divisions round down.

interface Scorer {
  plugin: string;
  weight: number;
  /** What a high score says of a Node. */
  merit: string;
  score(cycle: Cycle, hosts: readonly Host[]): Marks;
}

/** From 0 to 100: for each host, or one for all where a plugin has nothing to tell them apart by. */
type Marks = number[] | number;

export function markOf(marks: Marks, host: number): number {
  return typeof marks === 'number' ? marks : (marks[host] ?? 0);
}

/** DefaultNormalizeScore. */
function normalized(raw: number[]): number[] {
  const most = Math.max(0, ...raw);
  return most === 0 ? raw : raw.map((score) => Math.floor((100 * score) / most));
}

function taintScores({ pod }: Cycle, hosts: readonly Host[]): Marks {
  if (!hosts.some(({ node }) => node.spec?.taints)) return 100;
  const untolerated = ({ node: { spec } }: Host): number =>
    spec?.taints
      ? count(spec.taints, (taint) => taint.effect === 'PreferNoSchedule' && !isTolerated(pod.spec, taint))
      : 0;
  return normalized(hosts.map(untolerated)).map((score) => 100 - score);
}

function nodeAffinityScores({ pod }: Cycle, hosts: readonly Host[]): Marks {
  const terms = pod.spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution;
  if (!terms) return 0;
  return normalized(
    hosts.map(({ node }) => sum(terms, ({ weight, preference }) => (meetsTerm(preference, node) ? weight : 0))),
  );
}

function percentFree(requested: number, capacity: number): number {
  return capacity === 0 || requested > capacity ? 0 : Math.floor(((capacity - requested) * 100) / capacity);
}

function leastAllocatedScores({ pod }: Cycle, hosts: readonly Host[]): number[] {
  const { cpu, memory } = nonZeroRequestsOf(pod);
  return hosts.map(({ allocatable, nonZero }) => {
    const free =
      percentFree(nonZero.cpu + cpu, allocatable.cpu) + percentFree(nonZero.memory + memory, allocatable.memory);
    return allocatable.cpu && allocatable.memory ? Math.floor(free / 2) : free;
  });
}

function balance({ allocatable, requested }: Host, cpu: number, memory: number): number {
  if (!allocatable.cpu || !allocatable.memory) return 100;
  const cpuShare = Math.min(1, (requested.cpu + cpu) / allocatable.cpu);
  const memoryShare = Math.min(1, (requested.memory + memory) / allocatable.memory);
  return Math.trunc((1 - Math.abs((cpuShare - memoryShare) / 2)) * 100);
}

function balanceScores({ pod, dialect }: Cycle, hosts: readonly Host[]): Marks {
  const { cpu, memory } = requestsOf(pod);
  if (cpu + memory === 0 && dialect.balance !== 'outcome') return 0;
  if (dialect.balance !== 'change') return hosts.map((host) => balance(host, cpu, memory));
  return hosts.map((host) => 50 + Math.floor((50 + balance(host, cpu, memory) - balance(host, 0, 0)) / 2));
}

const SCORERS: readonly Scorer[] = [
  { plugin: 'TaintToleration', weight: 3, merit: 'fewer PreferNoSchedule taints', score: taintScores },
  { plugin: 'NodeAffinity', weight: 2, merit: 'labels that the pod prefers', score: nodeAffinityScores },
  {
    plugin: 'PodTopologySpread',
    weight: 2,
    merit: 'fewer pods like it nearby',
    score: ({ preferences }, hosts) => spreadScores(preferences.spread, hosts),
  },
  {
    plugin: 'InterPodAffinity',
    weight: 2,
    merit: 'neighbours that suit the pod',
    score: ({ preferences }, hosts) =>
      preferences.attraction.isEmpty ? 0 : attractionScores(preferences.attraction, hosts),
  },
  { plugin: 'NodeResourcesFit', weight: 1, merit: 'more room', score: leastAllocatedScores },
  {
    plugin: 'NodeResourcesBalancedAllocation',
    weight: 1,
    merit: 'a better balance of CPU and memory',
    score: balanceScores,
  },
];

export interface Scores {
  /** For each host. */
  totals: number[];
  /** Each plugin's scores for the hosts, before weighting. */
  parts: { scorer: Scorer; scores: Marks }[];
}

/** prioritizeNodes. */
export function scoresOf(cycle: Cycle, hosts: readonly Host[]): Scores {
  const parts = SCORERS.map((scorer) => ({ scorer, scores: scorer.score(cycle, hosts) }));
  const totals = hosts.map((_, host) => {
    let total = 0;
    for (const { scorer, scores } of parts) total += scorer.weight * markOf(scores, host);
    return total;
  });
  return { totals, parts };
}

/** The indexes of the hosts that share the highest score. */
export function leaders({ totals }: Scores): number[] {
  const best = Math.max(...totals);
  const found: number[] = [];
  for (let index = totals.indexOf(best); index >= 0; index = totals.indexOf(best, index + 1)) found.push(index);
  return found;
}

/** What does most to put a host ahead of the best of those behind it. Undefined if none is behind. */
export function edgeOf({ totals, parts }: Scores, winner: number): string | undefined {
  const best = totals[winner] ?? 0;
  const second = totals.indexOf(Math.max(...totals.filter((total) => total < best)));
  if (second < 0) return undefined;
  const leads = parts.map(({ scorer, scores }) => scorer.weight * (markOf(scores, winner) - markOf(scores, second)));
  return parts[leads.indexOf(Math.max(...leads))]?.scorer.merit;
}
