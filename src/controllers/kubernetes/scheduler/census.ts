import type { Pod } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { isDeleting, type StringMap } from '../../../api/object';
import { addTo } from '../../../engine/grouping';
import { memoized } from '../../../engine/memo';

/** Pods that no selector or affinity term can tell apart, such as a workload's. */
interface Group {
  sample: Pod;
  /** By host. */
  counts: Map<string, number>;
}

const textOf = memoized((labels: StringMap) => JSON.stringify(labels));

function sameButForLabels(a: Pod, b: Pod): boolean {
  return (
    a.metadata.namespace === b.metadata.namespace &&
    isDeleting(a) === isDeleting(b) &&
    sameJson(a.spec.affinity?.podAffinity, b.spec.affinity?.podAffinity) &&
    sameJson(a.spec.affinity?.podAntiAffinity, b.spec.affinity?.podAntiAffinity)
  );
}

/** Where some of a cluster's pods are. */
export class Census {
  readonly groups = new Set<Group>();
  private readonly byLabels = new Map<string, Group[]>();

  change(pod: Pod, host: string, amount: number): void {
    const labels = pod.metadata.labels ? textOf(pod.metadata.labels) : '';
    const alike = this.byLabels.get(labels) ?? [];
    let group = alike.find(({ sample }) => sameButForLabels(sample, pod));
    if (!group) {
      this.groups.add((group = { sample: pod, counts: new Map() }));
      addTo(this.byLabels, labels, group);
    }
    const count = (group.counts.get(host) ?? 0) + amount;
    if (count !== 0) return void group.counts.set(host, count);
    group.counts.delete(host);
    if (group.counts.size > 0) return;
    this.groups.delete(group);
    alike.splice(alike.indexOf(group), 1);
    if (alike.length === 0) this.byLabels.delete(labels);
  }
}
