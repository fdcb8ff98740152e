import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { listed } from '../../../engine/rule';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Host } from '../../kubernetes/scheduler/host';
import { tightestLimit } from '../limits';
import { getScale, setSizeAsRead, takeError } from '../provider/resize';
import { isUsable } from '../scan/readiness';
import { tell } from '../scan/registry';
import type { Increase, Scan, ScanGroup } from '../scan/work';
import { shareOut } from './balance';
import { batchesOf } from './estimate';
import { choose } from './expanders';
import { optionsFor, roomInCluster, whySkipped, type Objection } from './options';
import { addPlaceholders, batchingWaitMs, filterPods, podKeys } from './pending';
import { tellClusterFull, tellNoHelp, tellNothingPending, tellPassedOver } from './reasons';
import { PODS_TOO_NEW, RAISED_TO_MINIMUM, SCALE_UP_REFUSED, SCALED_UP, TOTALS_UNKNOWN } from './rules';
import { chargedNodes, nodeTotal, uncountableGroup } from './totals';

const LOGGED_PODS = 20;
const CITED_PODS = 3;

function readyNodes({ nodes, options }: Scan): number {
  return count(nodes, (node) => isUsable(node, options));
}

function inHand({ increases }: Scan): Increase {
  return required(increases[0]);
}

/** How many more Nodes like the template the cluster-wide limits allow. */
function roomFor(scan: Scan, { node }: Host): number {
  return Math.min(roomInCluster(scan), tightestLimit(scan.options.limits, chargedNodes(scan), node)?.room ?? Infinity);
}

export const scaleUpGuards = {
  noPodsToHelp: ({ pending }: Scan): Verdict => given(pending.length === 0, { pods: pending.length }),
  clusterFull: (scan: Scan): Verdict =>
    scan.options.maxNodes > 0 &&
    given(readyNodes(scan) >= scan.options.maxNodes, { readyNodes: readyNodes(scan), max: scan.options.maxNodes }),
  podsVeryNew: (scan: Scan, reconcile: Reconcile): boolean => batchingWaitMs(scan, reconcile.clock) !== undefined,
  totalsUnknown: (scan: Scan): boolean => uncountableGroup(scan) !== undefined,
  someGroupHelps: ({ expansions }: Scan): Verdict => given(expansions.length > 0, { options: expansions.length }),
  increasesLeft: ({ increases }: Scan): boolean => increases.length > 0,
};

export const scaleUpActions = {
  addPlaceholders,
  filterPods(scan: Scan, reconcile: Reconcile): void {
    filterPods(scan, reconcile);
    if (scan.pending.length === 0) tellNothingPending(scan, reconcile);
  },
  reportClusterFull(scan: Scan, reconcile: Reconcile): void {
    tellClusterFull(scan, reconcile, readyNodes(scan));
    for (const pod of scan.pending)
      scan.reporter.event(
        pod,
        'Normal',
        'NotTriggerScaleUp',
        "pod didn't trigger scale-up: max total nodes in cluster reached",
      );
  },
  awaitMorePods(scan: Scan, reconcile: Reconcile): void {
    scan.podsTooNew = true;
    scan.reporter.info('Unschedulable pods are very new, waiting one iteration for more');
    reconcile.note(
      PODS_TOO_NEW,
      { pods: scan.pending.length, delayMs: batchingWaitMs(scan, reconcile.clock) ?? 0 },
      { about: podKeys(scan, scan.pending) },
    );
  },
  failTotals(scan: Scan, reconcile: Reconcile): void {
    const { id, name } = required(uncountableGroup(scan));
    scan.scaleUp = 'failed';
    scan.reporter.warn(`Failed to scale up: could not compute total resources: No node info for: ${id}`, 'error');
    reconcile.note(
      TOTALS_UNKNOWN,
      { group: name },
      { about: [...podKeys(scan, scan.pending), ...scan.groups.map(({ key }) => key)] },
    );
  },

  estimate(scan: Scan, reconcile: Reconcile): void {
    const { pending, groups, reporter } = scan;
    for (const { metadata } of pending.slice(0, LOGGED_PODS))
      reporter.info(`Pod ${metadata.namespace}/${metadata.name} is unschedulable`);
    if (pending.length > LOGGED_PODS)
      reporter.info(`${pending.length - LOGGED_PODS} other pods are also unschedulable`);
    const batches = batchesOf(pending);
    const skipped = new Map(
      groups.map((group): [ScanGroup, Objection | undefined] => [group, whySkipped(scan, group)]),
    );
    scan.expansions = optionsFor(
      scan,
      groups.filter((group) => !skipped.get(group)),
      batches,
    );
    for (const [group, skip] of skipped) tellPassedOver(scan, reconcile, group, skip, batches);
    for (const batch of batches) tellNoHelp(scan, reconcile, batch, skipped);
    if (roomInCluster(scan) <= 0) tellClusterFull(scan, reconcile, nodeTotal(scan));
    if (scan.expansions.length === 0) reporter.info('No expansion options');
  },
  chooseGroup(scan: Scan, reconcile: Reconcile): void {
    const { option, because, ranking } = choose(scan, reconcile);
    const { group, similar, template, nodes } = option;
    const shares = shareOut([group, ...similar], Math.min(nodes, roomFor(scan, template)));
    const balanced = shares.length > 1 || shares[0]?.group !== group;
    const names = shares.map((share) => share.group.name);
    const chosen = balanced
      ? `, balancing ${listed([...new Set([group.name, ...names])], 'similar groups')}`
      : because
        ? `, chosen because ${because}`
        : '';
    scan.increases = shares.map((share): Increase => ({ ...share, from: share.group.target, option, chosen, ranking }));
    const plan = `[${scan.increases.map(({ group: { id, max }, from, to }) => `{${id} ${from}->${to} (max: ${max})}`).join(' ')}]`;
    const last = scan.increases.at(-1);
    if (last) last.plan = plan;
    scan.reporter.info(`Best option to resize: ${group.id}`);
    scan.reporter.info(`Estimated ${nodes} nodes needed in ${group.id}`);
    scan.reporter.info(`Final scale-up plan: ${plan}`);
  },
  findBelowMinimum(scan: Scan): void {
    if (uncountableGroup(scan)) return;
    for (const group of scan.groups.filter((each) => each.target < each.min && !whySkipped(scan, each))) {
      const to = Math.min(group.min, group.target + roomFor(scan, required(group.template)));
      if (to > group.target) scan.increases.push({ group, from: group.target, to });
    }
  },
  getScaleToRaise: (scan: Scan, reconcile: Reconcile): void => getScale(reconcile, inHand(scan).group),
  raiseSize(scan: Scan, reconcile: Reconcile): void {
    const { group, from, to, option, chosen = '', ranking } = inHand(scan);
    const facts = { group: group.name, from, to };
    const pods = podKeys(scan, option?.pods ?? []);
    scan.memory.scaleUpsTried++;
    scan.reporter.info(`Scale-up: setting group ${group.id} size to ${to}`, 0);
    scan.reporter.statusEvent(
      'Normal',
      'ScaledUpGroup',
      `Scale-up: setting group ${group.id} size to ${to} instead of ${from} (max: ${group.max})`,
    );
    if (!option) reconcile.note(RAISED_TO_MINIMUM, facts, { about: [group.key] });
    else if (to >= group.min)
      reconcile.note(
        SCALED_UP,
        { ...facts, pods: pods.length, chosen, ranking, because: pods.slice(0, CITED_PODS) },
        { about: [group.key, ...pods] },
      );
    setSizeAsRead(reconcile, group, group.target + to - from);
  },
  recordRequest(scan: Scan): void {
    const { group, from, to, option, plan } = required(scan.increases.shift());
    group.registeredTarget = group.target;
    tell(scan, group, 'scaledUp', { increase: to - from });
    scan.reporter.statusEvent(
      'Normal',
      'ScaledUpGroup',
      `Scale-up: group ${group.id} size set to ${to} instead of ${from} (max: ${group.max})`,
    );
    if (scan.increases.length > 0) return;
    for (const pod of option?.pods ?? [])
      scan.reporter.event(pod, 'Normal', 'TriggeredScaleUp', `pod triggered scale-up: ${plan}`);
    scan.scaleUp = 'succeeded';
    scan.memory.lastScaleUpMs = scan.time.nowMs;
  },
  failScaleUp(scan: Scan, reconcile: Reconcile): void {
    const { group, to, option } = inHand(scan);
    const error = takeError(reconcile) ?? '';
    const message = `failed to increase node group size: ${error}`;
    scan.increases = [];
    scan.scaleUp = 'failed';
    scan.progressed = true;
    scan.reporter.statusEvent('Warning', 'FailedToScaleUpGroup', `Scale-up failed for group ${group.id}: ${error}`);
    scan.reporter.warn(`Failed to scale up: ${message}`, 'error');
    reconcile.note(
      SCALE_UP_REFUSED,
      { group: group.name, to, error },
      { about: [group.key, ...podKeys(scan, option?.pods ?? [])] },
    );
    const cause =
      to < group.min
        ? `a step to ${to} would have left it below its minimum of ${group.min}, which the provider refuses`
        : 'its last scale-up was refused';
    tell(scan, group, 'refused', { failure: { code: 'cloudProviderError', message, cause } });
  },
};
