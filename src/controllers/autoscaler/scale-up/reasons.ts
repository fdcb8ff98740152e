import { byNodeName, isUnschedulable, Pods } from '../../../api/kinds/workloads';
import { count } from '../../../engine/order';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Scan, ScanGroup } from '../scan/work';
import { listed } from '../../../engine/rule';
import type { Batch } from './estimate';
import { whyUnfit, type Objection } from './options';
import { podKeys } from './pending';
import { BELOW_MINIMUM, CLUSTER_FULL, GROUP_PASSED_OVER, NO_GROUP_HELPS, NOTHING_PENDING } from './rules';

// What a scan says when it adds no Node: notes for "why", events and log lines.

export function tellNothingPending({ groups, options, reporter, nodeView }: Scan, reconcile: Reconcile): void {
  const empty = groups.filter(({ target, min }) => target === 0 && min === 0);
  reporter.info('No unschedulable pods');
  for (const { name, key, target, min } of options.enforceMin ? [] : groups) {
    if (target < min) reconcile.note(BELOW_MINIMUM, { group: name, target, min }, { about: [key] });
  }

  if (empty.length === 0) return;
  reconcile.note(
    NOTHING_PENDING,
    {
      groups: listed(
        empty.map(({ name }) => name),
        'groups',
      ),
      waiting: count(nodeView.lookup(Pods, byNodeName, ''), isUnschedulable),
    },
    { about: empty.map(({ key }) => key) },
  );
}

export function tellClusterFull(scan: Scan, reconcile: Reconcile, nodes: number): void {
  const { pending, options, reporter, groups } = scan;
  reporter.warn(`Max total nodes in cluster reached: ${options.maxNodes}`);
  reporter.statusEvent('Warning', 'MaxNodesTotalReached', `Max total nodes in cluster reached: ${options.maxNodes}`);
  reconcile.note(
    CLUSTER_FULL,
    { pods: pending.length, nodes, max: options.maxNodes },
    { about: [...podKeys(scan, pending), ...groups.map(({ key }) => key)] },
  );
}

export function tellNoHelp(
  scan: Scan,
  reconcile: Reconcile,
  batch: Batch,
  skipped: ReadonlyMap<ScanGroup, Objection | undefined>,
): void {
  const { pods } = batch;
  const tally = new Map<string, number>();
  const reasons: string[] = [];
  for (const [group, skip] of skipped) {
    const objection = skip ?? whyUnfit(batch, group);
    if (!objection) return;
    for (const word of objection.event) tally.set(word, (tally.get(word) ?? 0) + 1);
    reasons.push(`${group.name} ${objection.clause}`);
  }
  const message = `pod didn't trigger scale-up: ${[...tally].map(([word, groups]) => `${groups} ${word}`).join(', ')}`;
  if (scan.expansions.length === 0)
    for (const pod of pods) scan.reporter.event(pod, 'Normal', 'NotTriggerScaleUp', message);
  const because = [...scan.unseen, ...scan.groups.map(({ key }) => key)];
  reconcile.note(
    NO_GROUP_HELPS,
    { pods: pods.length, reasons, unseen: scan.unseen.length, because },
    { about: podKeys(scan, pods) },
  );
}

export function tellPassedOver(
  scan: Scan,
  reconcile: Reconcile,
  group: ScanGroup,
  skip: Objection | undefined,
  batches: readonly Batch[],
): void {
  const unfit = skip ? [] : batches.map((batch) => whyUnfit(batch, group));
  const objection = skip ?? (unfit.every(Boolean) ? unfit[0] : undefined);
  if (!objection) return;
  reconcile.note(GROUP_PASSED_OVER, { group: group.name, reason: objection.clause }, { about: [group.key] });
  scan.reporter.info(`Skipping node group ${group.id} - ${objection.event.join(', ')}`);
}
