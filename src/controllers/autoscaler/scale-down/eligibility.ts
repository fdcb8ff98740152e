import { GPU_RESOURCE } from '../../../api/kinds/node';
import { isDaemonPod, isMirrorPod, requestsOf } from '../../../api/kinds/workloads';
import { annotationOf } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { MINUTE, SECOND } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';
import { thresholdIsInclusive } from '../switches';
import type { Host } from '../../kubernetes/scheduler/host';
import type { Pause, Utilisation } from '../scan/findings';
import { isReady } from '../scan/readiness';
import type { Scan, ScanGroup } from '../scan/work';
import { taintOf, TO_BE_DELETED } from '../taints';
import { isLongTerminating } from './blockers';
import type { NodeNotes } from './node-notes';
import { EXEMPT, POD_BLOCKS, WELL_USED } from './rules';
import { countedRequests } from '../requests';
import { utilisationCountsWholePod } from './switches';
import { tenantsOf } from './tenants';

// Autoscaler 1.35, core/scaledown/eligibility and simulator/utilization.

const DISABLED_ANNOTATION = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
const DELETION_MS = 5 * MINUTE;

/** It starts from the host's sum, and recounts the few pods that may count for less. */
function utilisationOf(scan: Scan, host: Host, clock: Clock): Utilisation {
  const { allocatable, pods } = host;
  const { ignoreDaemonSets, ignoreMirrorPods } = scan.options;
  const { unusual, plainResidents } = tenantsOf(pods);
  const recounted = ignoreDaemonSets || ignoreMirrorPods ? [...unusual, ...plainResidents] : unusual;
  const use = (resource: string): Utilisation => {
    let [requested, available] = [host.requested[resource] ?? 0, allocatable[resource] ?? 0];
    for (const pod of recounted) {
      requested -= requestsOf(pod)[resource] ?? 0;
      const amount = countedRequests(pod, scan.provider.switches, utilisationCountsWholePod)[resource] ?? 0;
      if ((ignoreDaemonSets && isDaemonPod(pod)) || (ignoreMirrorPods && isMirrorPod(pod))) available -= amount;
      else if (!isLongTerminating(pod, scan, clock)) requested += amount;
    }
    return { resource, fraction: available > 0 ? requested / available : 0 };
  };
  if (allocatable[GPU_RESOURCE]) return use(GPU_RESOURCE);
  const [cpu, memory] = [use('cpu'), use('memory')];
  return cpu.fraction > memory.fraction ? cpu : memory;
}

export function tellPaused(
  { options, time, memory }: Scan,
  notes: NodeNotes,
  name: string,
  { pod, podKey, reason, untilMs, changes }: Pause,
): void {
  time.reached(untilMs, changes !== memory.loop.changes);
  notes.add(name, POD_BLOCKS, { pod, reason, recheckMs: options.recheckMs, because: [podKey] }, untilMs);
}

/** Returns the utilisation of a Node whose removal is worth simulating. For any other, it says why not. */
export function checkEligible(
  scan: Scan,
  reconcile: Reconcile,
  notes: NodeNotes,
  host: Host,
  group: ScanGroup,
): Utilisation | undefined {
  const { memory, options, time, reporter } = scan;
  const { node, name } = host;
  const pause = memory.pauses.get(name);
  if (pause) return void tellPaused(scan, notes, name, pause);
  const taintedAt = taintOf(node, TO_BE_DELETED)?.value;
  if (taintedAt && !time.reached(Number(taintedAt) * SECOND - reconcile.clock.epochMs + DELETION_MS)) return undefined;
  if (annotationOf(node, DISABLED_ANNOTATION) === 'true')
    return void notes.add(name, EXEMPT, { reason: `of the annotation ${DISABLED_ANNOTATION}` });
  if (!options.scaleDownUnready && !isReady(node, options))
    return void notes.add(name, EXEMPT, { reason: 'scale-down of unready Nodes is turned off' });
  const utilisation = utilisationOf(scan, host, reconcile.clock);
  const { resource, fraction } = utilisation;
  const threshold = resource === GPU_RESOURCE ? group.options.gpuThreshold : group.options.threshold;
  const percent = Math.round(fraction * 1000) / 10;
  if (options.verbosity >= 4) reporter.info(`Node ${name} - ${resource} requested is ${percent}% of allocatable`, 4);
  if (fraction < threshold || (fraction === threshold && reconcile.switchValue(thresholdIsInclusive)))
    return utilisation;
  return void notes.add(name, WELL_USED, { resource, percent, thresholdPercent: Math.round(threshold * 1000) / 10 });
}
