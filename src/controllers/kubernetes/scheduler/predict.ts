import { Namespaces } from '../../../api/kinds/core';
import type { Kind } from '../../../api/kind';
import { Nodes } from '../../../api/kinds/node';
import { Claims, CsiNodes, StorageClasses, Volumes } from '../../../api/kinds/storage';
import {
  byNodeName,
  PodDisruptionBudgets,
  Pods,
  ReplicaSets,
  StatefulSets,
  type Pod,
} from '../../../api/kinds/workloads';
import { nameOf, type KubeObject } from '../../../api/object';
import { Snapshot } from '../../../api/view';
import { addTo } from '../../../engine/grouping';
import { Cluster } from './cluster';
import { Cycle } from './cycle';
import { KUBERNETES_1_34, type Dialect } from './dialect';
import { hostOf } from './host';
import { findCandidates, leastHarmful, whyIneligible } from './preemption';
import { leaders, markOf, scoresOf } from './score';
import { failureMessage, findNodesThatFit, Rotation } from './search';
import { Services } from './selectors';

const READ: readonly Kind[] = [
  Nodes,
  Pods,
  Namespaces,
  Services,
  ReplicaSets,
  StatefulSets,
  PodDisruptionBudgets,
  Claims,
  Volumes,
  StorageClasses,
  CsiNodes,
];

export interface Prediction {
  /** The Nodes that share the highest score. It is empty if the pod fits none. */
  best: string[];
  /** For each Node that the pod fits, its `total` and each plugin's weighted score. */
  scores: Record<string, Record<string, number>>;
  /** If it fits none: what it would be told. */
  message?: string;
  /** If it fits none: the equally good ways to make room. */
  preemptions: { node: string; victims: string[] }[];
}

/**
 * What the scheduler may do with a pod among these objects, with every Node looked at and nothing left to chance.
 * They are Nodes and pods, and whatever selects those: ReplicaSets, StatefulSets, Services, budgets and Namespaces,
 * with any claims, volumes, storage classes and CSINodes.
 */
export function predict(pod: Pod, objects: readonly KubeObject[], dialect: Dialect = KUBERNETES_1_34): Prediction {
  const view = new Snapshot().view('');
  for (const kind of READ) for (const object of objects) if (object.kind === kind.kind) view.table(kind).put(object);
  view.table(Pods).remove(pod);
  const nodes = view.table(Nodes).inCreationOrder();
  const cluster = new Cluster(nodes.map((node) => hostOf(node, view.lookup(Pods, byNodeName, nameOf(node)))));
  const nominations = new Map<string, Pod[]>();
  for (const other of view.lookup(Pods, byNodeName, ''))
    if (other.status?.nominatedNodeName) addTo(nominations, other.status.nominatedNodeName, other);
  const cycle = new Cycle(pod, cluster, view, dialect);
  const nominatedTo = pod.status?.nominatedNodeName;
  const search = findNodesThatFit(cycle, new Rotation(cluster), nominations, nominatedTo, (all) => all);
  const { feasible } = search;
  if (feasible.length === 0) {
    const ineligible = whyIneligible(pod, nominatedTo, search);
    const { candidates, failure } = findCandidates(cycle, search, nominations, () => 0);
    const preemptions = leastHarmful(ineligible ? [] : candidates).map(({ host, victims }) => ({
      node: host.name,
      victims: victims.map(nameOf),
    }));
    return { best: [], scores: {}, message: failureMessage(cycle, search, ineligible ?? failure), preemptions };
  }
  const scores = scoresOf(cycle, feasible);
  const rowOf = (index: number): Record<string, number> => ({
    total: scores.totals[index] ?? 0,
    ...Object.fromEntries(
      scores.parts.map((part) => [part.scorer.plugin, part.scorer.weight * markOf(part.scores, index)]),
    ),
  });
  return {
    best: leaders(scores).flatMap((index) => feasible[index]?.name ?? []),
    scores: Object.fromEntries(feasible.map(({ name }, index) => [name, rowOf(index)])),
    preemptions: [],
  };
}
