import type { Client } from '../../api/client';
import {
  DaemonSets,
  isActive,
  PodDisruptionBudgets,
  Pods,
  ReplicaSets,
  StatefulSets,
  type DaemonSet,
  type Pod,
  type PodDisruptionBudget,
  type ReplicaSet,
  type StatefulSet,
} from '../../api/kinds/workloads';
import { byCreation, controllerOf, labelOf } from '../../api/object';
import { MINUTE } from '../../engine/duration';
import type { Restorer } from '../../model/restorer';
import { outcomeOf } from './kubelet/outcome';
import { updateRevisionOf } from './statefulset/revisions';
import { REVISION_LABEL, templateHash } from './workload/template';

/** A dump takes some minutes to make. */
const DUMP_MS = 10 * MINUTE;

const pods: Restorer<Pod> = {
  kind: Pods,
  supply(pod, { api, engine }, client): void {
    if (!isActive(pod)) return;
    const owner = controllerOf(pod);
    const kind = owner && api.catalog.of(owner);
    if (owner && (!kind || kind.inert))
      engine.trace.notices.add(
        `Nothing simulates a ${owner.kind}, so its pods are not replaced once they are evicted.`,
      );
    // It has outlived the end that its command line suggests, so that is no guide.
    if (engine.clock.ageMs(pod.status?.startTime) > (outcomeOf(pod.spec)?.afterMs ?? Infinity) + DUMP_MS) {
      const containers = pod.spec.containers.map(({ command, args, ...container }) => container);
      client.patch(Pods, pod, { spec: { containers } });
    }
  },
};

/** Without its pods a budget does nothing, though it may be the very cause of a stuck drain. */
const budgets: Restorer<PodDisruptionBudget> = {
  kind: PodDisruptionBudgets,
  supply({ metadata: { name, namespace }, spec, status }, { engine }, { view }): void {
    const blocked = status?.disruptionsAllowed === 0 && (status.expectedPods ?? 0) > 0;
    if (!blocked || !spec?.selector || view.select(Pods, namespace, spec.selector).length > 0) return;
    engine.trace.notices.add(
      `The budget ${namespace}/${name} allowed no eviction, but its pods were not loaded, so it blocks no drain here. Add the output of \`oc get pods -n ${namespace} -o yaml\`.`,
    );
  },
};

/**
 * A template's hash here is not the real one, so every pod would look outdated and be replaced. `updated` is how many
 * were current, if the status says. In a rollout those are of the newest pod's revision.
 */
function adoptRevision(
  set: DaemonSet | StatefulSet,
  revision: string,
  updated: number | undefined,
  client: Client,
): void {
  const pods = client.view.ownedBy(Pods, set).sort(byCreation);
  const newest = labelOf(pods.at(-1), REVISION_LABEL);
  const labels = { [REVISION_LABEL]: revision };
  for (const pod of pods) {
    const isCurrent = updated === undefined || (updated > 0 && labelOf(pod, REVISION_LABEL) === newest);
    if (isCurrent) client.patch(Pods, pod, { metadata: { labels } });
  }
}

/** One that was made from its pods, or whose labels an import left out, would be released by its Deployment. */
const replicaSets: Restorer<ReplicaSet> = {
  kind: ReplicaSets,
  supply(set, _, client): void {
    const labels = { ...set.spec.template.metadata?.labels, ...set.metadata.labels };
    if (controllerOf(set)) client.patch(ReplicaSets, set, { metadata: { labels } });
  },
};

const daemonSets: Restorer<DaemonSet> = {
  kind: DaemonSets,
  supply: (set, _, client) =>
    adoptRevision(set, templateHash(set.spec.template), set.status && (set.status.updatedNumberScheduled ?? 0), client),
};

const statefulSets: Restorer<StatefulSet> = {
  kind: StatefulSets,
  supply: (set, _, client) =>
    adoptRevision(set, updateRevisionOf(set), set.status && (set.status.updatedReplicas ?? 0), client),
};

export const restorers: readonly Restorer[] = [pods, budgets, replicaSets, daemonSets, statefulSets];
