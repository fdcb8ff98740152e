import type { Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { isPodReady, Pods, type DaemonSet, type Pod, type PodTemplate } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { byOwnerUid, Follower, type Index } from '../../../api/table';
import type { View } from '../../../api/view';
import type { Reconcile } from '../../../runtime/reconcile';
import { daemonTemplate, isCurrent, slotOf, targetOf, type Slot } from './placement';

const byOwnerAndTarget: Index<Pod> = (pod) => byOwnerUid(pod).map((uid) => `${uid} ${targetOf(pod)}`);

export interface Counts {
  desired: number;
  placed: number;
  current: number;
  ready: number;
  misscheduled: number;
}

/** How one DaemonSet stands on every Node. Only the Nodes with news are judged again, however large the fleet. */
export class Coverage {
  readonly template: PodTemplate;
  readonly counts: Counts = { desired: 0, placed: 0, current: 0, ready: 0, misscheduled: 0 };
  private readonly slots = new Map<string, Slot>();
  /** The Nodes where a pod is to be created or deleted. */
  private readonly unsettled = new Set<string>();
  /** By the name of each of the set's pods: its Node. */
  private readonly targets = new Map<string, string>();
  private readonly nodes: Follower<Node>;
  private readonly pods: Follower<Pod>;

  constructor(
    private readonly set: DaemonSet,
    view: View,
  ) {
    this.template = daemonTemplate(set.spec.template);
    this.nodes = new Follower(view.table(Nodes));
    this.pods = new Follower(view.table(Pods));
  }

  serves({ metadata, spec }: DaemonSet, view: View): boolean {
    const sameView = this.nodes.table === view.table(Nodes) && this.pods.table === view.table(Pods);
    return sameView && metadata.uid === this.set.metadata.uid && spec.template === this.set.spec.template;
  }

  catchUp(): void {
    const { uid, namespace } = this.set.metadata;
    const changed = new Set(this.nodes.catchUp().map(nameOf));
    for (const pod of this.pods.catchUp()) {
      if (pod.metadata.namespace !== namespace) continue;
      const before = this.targets.get(nameOf(pod));
      if (before !== undefined) changed.add(before);
      this.targets.delete(nameOf(pod));
      if (!byOwnerUid(pod).includes(uid)) continue;
      changed.add(targetOf(pod));
      if (this.pods.table.get(namespace, nameOf(pod))) this.targets.set(nameOf(pod), targetOf(pod));
    }
    for (const name of changed) this.judge(name);
  }

  /** The names of the Nodes that lack a pod, and the pods that have no place: both in the order of their Nodes. */
  chores(): { vacant: string[]; unwanted: Pod[] } {
    const names = [...this.unsettled].sort();
    return {
      vacant: names.filter((name) => this.slots.get(name)?.vacant),
      unwanted: names.flatMap((name) => this.slots.get(name)?.unwanted ?? []),
    };
  }

  /** It goes through every Node, so it is for a rollout or for `minReadySeconds`. */
  placed(): Pod[] {
    return [...this.slots.keys()].sort().flatMap((name) => this.slots.get(name)?.placed ?? []);
  }

  private judge(name: string): void {
    const pods = this.pods.table.lookup(byOwnerAndTarget, `${this.set.metadata.uid} ${name}`);
    const node = this.nodes.table.get(undefined, name);
    const [before, slot] = [this.slots.get(name), slotOf(this.template, node, pods)];
    if (before) this.count(before, -1);
    this.count(slot, 1);
    if (node || pods.length > 0) this.slots.set(name, slot);
    else this.slots.delete(name);
    if (slot.vacant || slot.unwanted.length > 0) this.unsettled.add(name);
    else this.unsettled.delete(name);
  }

  private count({ desired, placed, misscheduled }: Slot, sign: 1 | -1): void {
    const { counts } = this;
    if (desired) counts.desired += sign;
    if (misscheduled) counts.misscheduled += sign;
    if (!placed) return;
    counts.placed += sign;
    if (isCurrent(placed, this.template)) counts.current += sign;
    if (isPodReady(placed)) counts.ready += sign;
  }
}

function coverages(): Map<Key, Coverage> {
  return new Map();
}

export function coverageOf(set: DaemonSet, reconcile: Reconcile): Coverage {
  const known = reconcile.memory(coverages);
  let coverage = known.get(reconcile.key);
  if (!coverage?.serves(set, reconcile.view)) known.set(reconcile.key, (coverage = new Coverage(set, reconcile.view)));
  coverage.catchUp();
  return coverage;
}
