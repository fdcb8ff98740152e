import { Namespaces } from '../../../api/kinds/core';
import { readiness, type Node } from '../../../api/kinds/node';
import type { Pod } from '../../../api/kinds/workloads';
import { isDeleting, labelOf, nameOf, type KubeObject } from '../../../api/object';
import { matches } from '../../../api/selector';
import type { View } from '../../../api/view';
import type { Reconcile } from '../../../runtime/reconcile';
import { machineDrainOptions, planDrain, type DrainOptions, type Refusal } from '../../kubernetes/drain/plan';
import { MachineDrainRules, type DrainBehavior, type MachineDrainRule } from '../api/drain-rule';
import { DRAIN_LABEL } from '../api/names';
import type { Cluster, Machine } from '../api/types';
import { drainRules } from '../switches';
import { unreachableDrainHurries } from './switches';

// Cluster API v1.11.3, machine/drain: GetPodsForEviction, and the sorting in EvictPods.

export interface Treated extends DrainBehavior {
  pod: Pod;
  /** The label or the rule that says so. */
  by?: string;
}

/** One attempt at a drain. A pod moves from `evict` to `stopping` or `refusals`. */
export interface Drain {
  /** Of the lowest order that is still on the Node. */
  evict: Treated[];
  stopping: Pod[];
  refusals: Refusal[];
  /** Never evicted, but waited for. */
  toComplete: Treated[];
  /** Of a higher order. */
  later: Treated[];
  /** Those that a label or a rule leaves on the Node. */
  skipped: Treated[];
  /** Those that every drain leaves. */
  ignored: Pod[];
}

function appliesToMachine({ spec }: MachineDrainRule, machine: Machine, cluster: KubeObject | undefined): boolean {
  return (
    !spec.machines?.length ||
    spec.machines.some(
      ({ selector, clusterSelector }) =>
        matches(selector, machine.metadata.labels) && matches(clusterSelector, cluster?.metadata.labels),
    )
  );
}

function appliesToPod({ spec }: MachineDrainRule, { metadata }: Pod, view: View): boolean {
  const { namespace = '', labels } = metadata;
  const namespaceLabels = {
    ...view.get(Namespaces, undefined, namespace)?.metadata.labels,
    'kubernetes.io/metadata.name': namespace,
  };
  return (
    !spec.pods?.length ||
    spec.pods.some(
      ({ selector, namespaceSelector }) => matches(selector, labels) && matches(namespaceSelector, namespaceLabels),
    )
  );
}

/** drainLabelFilter, then machineDrainRulesFilter. */
function treat(pod: Pod, rules: readonly MachineDrainRule[], canWait: boolean, view: View): Treated {
  const label = labelOf(pod, DRAIN_LABEL)?.toLowerCase();
  const by = `its label ${DRAIN_LABEL}`;
  if (label === 'skip') return { pod, behavior: 'Skip', by };
  if (canWait && label?.replace('-', '') === 'waitcompleted') return { pod, behavior: 'WaitCompleted', by };
  const rule = rules.find((candidate) => appliesToPod(candidate, pod, view));
  return rule ? { pod, ...rule.spec.drain, by: `MachineDrainRule ${nameOf(rule)}` } : { pod, behavior: 'Drain' };
}

/** v1.7.3, machine_controller.go, drainNode. */
const PATIENT_DRAIN: DrainOptions = { skipWaitSeconds: 300 };

export function drainOptions(node: Node, reconcile: Reconcile): DrainOptions {
  const patient = readiness(node) === 'Unknown' && !reconcile.switchValue(unreachableDrainHurries);
  return patient ? PATIENT_DRAIN : machineDrainOptions(node);
}

/** Reads the rules from the cache. What it returns sorts the pods that the Node's server then lists. */
export function drainPlanner(
  machine: Machine,
  cluster: Cluster | undefined,
  node: Node,
  reconcile: Reconcile,
): (view: View) => Drain {
  const known = reconcile.switchValue(drainRules);
  const options = drainOptions(node, reconcile);
  const rules = reconcile.view
    .list(MachineDrainRules, reconcile.namespace)
    .filter((rule) => appliesToMachine(rule, machine, cluster));
  return (view) => {
    const { evict, awaited, ignored } = planDrain(view, nameOf(node), reconcile.clock, options);
    const pods = [...evict, ...awaited].map((pod): Treated =>
      known === 'none' ? { pod, behavior: 'Drain' } : treat(pod, rules, known === 'waitCompleted', view),
    );
    const drain: Drain = { evict: [], stopping: [], refusals: [], toComplete: [], later: [], skipped: [], ignored };
    const lowest = Math.min(...pods.filter(({ behavior }) => behavior !== 'Skip').map(({ order = 0 }) => order));
    for (const treated of pods) {
      const { pod, behavior, order = 0 } = treated;
      if (behavior === 'Skip') drain.skipped.push(treated);
      else if (behavior === 'Drain' && isDeleting(pod)) drain.stopping.push(pod);
      else if (order > lowest) drain.later.push(treated);
      else (behavior === 'Drain' ? drain.evict : drain.toComplete).push(treated);
    }
    return drain;
  };
}
