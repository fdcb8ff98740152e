import { RE2JS } from 're2js';
import { parseDocument } from 'yaml';
import { ConfigMaps } from '../../../api/kinds/core';
import { resourcesOf } from '../../../api/kinds/workloads';
import { sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Expander } from '../options';
import type { Option, Scan } from '../scan/work';
import { countedRequests } from '../requests';
import { wasteCountsWholePod } from './switches';

// Autoscaler 1.35, expander/.

export const PRIORITY_CONFIG_MAP = 'cluster-autoscaler-priority-expander';

interface Scorer {
  /** The highest wins. */
  score(option: Option, reconcile: Reconcile): number;
  reason(score: number): string;
  /** Ends the sentence of the scale-up. */
  because: string;
}

function wasteOf({ template, nodes, pods }: Option, reconcile: Reconcile): number {
  const capacity = resourcesOf(template.node.status?.capacity);
  const unused = (resource: 'cpu' | 'memory'): number =>
    1 -
    sum(pods, (pod) => countedRequests(pod, reconcile, wasteCountsWholePod)[resource]) /
      (capacity[resource] * nodes || 1);
  return unused('cpu') + unused('memory');
}

const SCORERS: Record<Exclude<Expander, 'priority' | 'random'>, Scorer> = {
  'least-waste': {
    score: (option, reconcile) => -wasteOf(option, reconcile),
    reason: (score) => `${Math.round(-score * 50)}% of CPU and memory unused`,
    because: 'it leaves the least CPU and memory unused',
  },
  'most-pods': {
    score: ({ pods }) => pods.length,
    reason: (score) => `holds ${score} pods`,
    because: 'it holds the most pods',
  },
  'least-nodes': {
    score: ({ nodes }) => -nodes,
    reason: (score) => `needs ${-score} Nodes`,
    because: 'it needs the fewest Nodes',
  },
};

function readPriorities(text: string | undefined): [priority: number, patterns: RE2JS[]][] {
  const document = parseDocument(text ?? '');
  if (document.errors[0]) throw new Error(document.errors[0].message.split('\n')[0]);
  const table: unknown = document.toJS();
  if (typeof table !== 'object' || table === null || Array.isArray(table))
    throw new Error('the key priorities must map numbers to lists of regular expressions');
  return Object.entries(table).map(([priority, patterns]): [number, RE2JS[]] => {
    if (!/^-?\d+$/.test(priority) || !Array.isArray(patterns))
      throw new Error(`${priority} is not a number with a list of regular expressions`);
    return [Number(priority), patterns.map((pattern) => RE2JS.compile(String(pattern)))];
  });
}

/** With no ConfigMap, or a broken one, the priority expander has no opinion. */
function priorityScorer({ nodeView, options, reporter }: Scan, reconcile: Reconcile): Scorer | undefined {
  const config = nodeView.get(ConfigMaps, options.namespace, PRIORITY_CONFIG_MAP);
  if (!config)
    return void reporter.warn(`Priority expander config map ${PRIORITY_CONFIG_MAP} not found in ${options.namespace}`);
  let table: [number, RE2JS[]][];
  try {
    table = readPriorities(config.data?.priorities);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const message = `Wrong configuration for priority expander: ${error.message}. Ignoring update.`;
    reporter.event(config, 'Warning', 'PriorityConfigMapInvalid', message);
    return void reconcile.notice(`${PRIORITY_CONFIG_MAP}: ${message}`);
  }
  return {
    score: ({ group }) =>
      Math.max(
        ...table.map(([priority, patterns]) =>
          patterns.some((pattern) => pattern.matcher(group.id).find()) ? priority : -Infinity,
        ),
      ),
    reason: (score) => (score === -Infinity ? 'no priority matches' : `priority ${score}`),
    because: 'it has the highest priority',
  };
}

export interface Choice {
  option: Option;
  /** Absent when there was only one option. */
  because?: string;
  ranking?: Ranked[];
}

/** Each expander in turn narrows the options. A tie that is left is drawn at random. */
export function choose(scan: Scan, reconcile: Reconcile): Choice {
  const { expansions, options, memory } = scan;
  if (expansions.length === 1) return { option: required(expansions[0]) };
  const verdicts = new Map<Option, Pick<Ranked, 'score' | 'reason'>>();
  let left = expansions;
  let because = '';
  for (const name of options.expanders) {
    if (name === 'random' || left.length === 1) break;
    const scorer = name === 'priority' ? priorityScorer(scan, reconcile) : SCORERS[name];
    if (!scorer) continue;
    const scored = left.map((option) => ({ option, score: scorer.score(option, reconcile) }));
    for (const { option, score } of scored)
      verdicts.set(option, {
        score: Number.isFinite(score) ? Math.round(score * 100) / 100 : 0,
        reason: scorer.reason(score),
      });
    const best = Math.max(...scored.map(({ score }) => score));
    left = scored.filter(({ score }) => score === best).map(({ option }) => option);
    because = scorer.because;
  }
  const option = required(
    left[reconcile.random.below(`${reconcile.key} expander ${memory.scaleUpsTried}`, left.length)],
  );
  const ranking = expansions.map((each): Ranked => ({
    name: each.group.name,
    score: 0,
    reason: 'would help',
    ...verdicts.get(each),
    chosen: each === option,
  }));
  ranking.sort((a, b) => Number(b.chosen) - Number(a.chosen) || b.score - a.score);
  return {
    option,
    because: left.length > 1 ? `it was drawn at random from ${left.length} equal groups` : because,
    ranking,
  };
}
