import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { ConfigMaps } from '../../../api/kinds/core';
import { Nodes } from '../../../api/kinds/node';
import { Deployments } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { noteOf } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { statusIsYaml } from '../switches';
import { takeError } from '../provider/resize';
import { badgeUnneeded } from '../scale-down/steps';
import { DELETION_CANDIDATE, taintOf, TO_BE_DELETED, type TaintChange } from '../taints';
import { CANNOT_START, PANICKED, STARTED, STATUS_MAP_EMPTY, STOPPED, TAINT_CHANGED } from './rules';
import { goTime, nextStatus, statusAsText, statusAsYaml } from './status';
import type { Scan } from './work';
import { fatalGroup } from './templates';
import { heldBack } from './repairs';
import { mayUntaint } from './registry';

/** There is no pod, so the autoscaler reports on its own Deployment. */
function reportRunning(reconcile: Reconcile, replicas: number, ready: number): void {
  const deployment = reconcile.own(Deployments);
  if (!deployment) return;
  const status = {
    observedGeneration: deployment.metadata.generation,
    replicas: replicas || null,
    updatedReplicas: replicas || null,
    readyReplicas: ready || null,
    availableReplicas: ready || null,
  };
  reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Deployments, deployment, status)));
}

/** Autoscaler 1.35, clusterstate/utils/status.go, WriteStatusConfigMap, begins with this read. */
function getStatusMap(scan: Scan, reconcile: Reconcile, text: string): void {
  const { namespace, statusName } = scan.options;
  scan.statusText = text;
  reconcile.read(
    (view) => view.get(ConfigMaps, namespace, statusName),
    (found) => void (scan.liveStatusMap = found),
    scan.memory.nodeServer,
  );
}

export const lifecycleActions = {
  start({ options }: Scan, reconcile: Reconcile): void {
    reconcile.note(STARTED, { apiGroup: options.apiGroup, scanMs: options.scanMs });
    reconcile.log(`Cluster Autoscaler ${reconcile.installation.profile.versions.autoscaler}`);
    reportRunning(reconcile, 1, 1);
  },
  getFirstStatus(scan: Scan, reconcile: Reconcile): void {
    if (!scan.options.writeStatus) return;
    const time = goTime(reconcile.now);
    getStatusMap(
      scan,
      reconcile,
      reconcile.switchValue(statusIsYaml)
        ? `time: ${time}\nautoscalerStatus: Initializing\n`
        : `Cluster-autoscaler status at ${time}:\nInitializing`,
    );
  },
  /** cleanUpIfRequired: an earlier autoscaler may have been stopped in the middle of a removal. */
  findLeftoverTaints(scan: Scan): void {
    const stale = scan.options.maxSoftTaints === 0 ? [TO_BE_DELETED, DELETION_CANDIDATE] : [TO_BE_DELETED];
    scan.taintChanges = scan.nodes.flatMap((node) =>
      stale
        .filter((key) => taintOf(node, key) && mayUntaint(scan, node))
        .map((key): TaintChange => ({ node, key, present: false })),
    );
    scan.memory.cleanedUp = true;
  },
  changeTaint(scan: Scan, reconcile: Reconcile): void {
    takeError(reconcile);
    const change = required(scan.taintChanges.shift());
    const { node, key, present } = change;
    const about = [keyOf(Nodes, node, scan.memory.nodeServer)];
    scan.taintUpdate = {
      ...change,
      note: noteOf(TAINT_CHANGED, { node: nameOf(node), taint: key, present }, { about }),
    };
  },
  getStatus(scan: Scan, reconcile: Reconcile): void {
    takeError(reconcile);
    if (!scan.options.writeStatus) return;
    const yaml = reconcile.switchValue(statusIsYaml);
    const status = nextStatus(scan, reconcile.now, yaml);
    if (!status) return;
    scan.memory.status = status;
    getStatusMap(scan, reconcile, (yaml ? statusAsYaml : statusAsText)(status, reconcile.now));
  },
  writeStatus({ memory, options, statusText, liveStatusMap }: Scan, reconcile: Reconcile): void {
    if (statusText === undefined) return;
    const { namespace, statusName: name } = options;
    const annotations = { 'cluster-autoscaler.kubernetes.io/last-updated': goTime(reconcile.now) };
    const manifest = { metadata: { namespace, name, annotations }, data: { status: statusText } };
    reconcile.write(
      (client) =>
        liveStatusMap
          ? client.on(memory.nodeServer).update(ConfigMaps, mergePatch(liveStatusMap, manifest))
          : client.on(memory.nodeServer).create(ConfigMaps, manifest),
      (written) => void (memory.statusMap = written),
    );
  },
  planNextScan(scan: Scan, reconcile: Reconcile): void {
    const { memory, options, reporter, occasion } = scan;
    const error = takeError(reconcile);
    if (error) {
      memory.status = undefined;
      reporter.warn(`Failed to write status configmap: ${error}`, 'error');
      reconcile.notice(`The autoscaler could not write its status ConfigMap, which its events are about: ${error}.`);
    }
    badgeUnneeded(scan);
    reporter.finish();
    if (occasion === 'scan') memory.loop.end(scan.time, scan.progressed || memory.deletions.size > 0);
    if (options.frequentLoops && (scan.scaleUp === 'succeeded' || scan.scaledDown))
      memory.loop.rescan(reconcile.clock.nowMs);
    sleepUntilDue(scan.memory, reconcile);
  },
  crash({ startError: error = '' }: Scan, reconcile: Reconcile): void {
    reconcile.note(CANNOT_START, { error });
    reconcile.log(error, 'error');
    reconcile.notice(`The autoscaler ${reconcile.name} cannot start: ${error}.`);
    reportRunning(reconcile, 1, 0);
  },
  panic(scan: Scan, reconcile: Reconcile): void {
    const { group, taint } = required(fatalGroup(scan));
    scan.memory.panicked = true;
    reconcile.note(PANICKED, { group: group.name, taint }, { about: heldBack(scan) });
    reconcile.log('panic: interface conversion: interface {} is nil, not string', 'error');
    reportRunning(reconcile, 1, 0);
  },

  panicAtStatus({ memory, options }: Scan, reconcile: Reconcile): void {
    memory.panicked = true;
    // No scan is due until something changes.
    memory.loop.begin(reconcile.clock.nowMs);
    reconcile.note(STATUS_MAP_EMPTY, { name: options.statusName });
    reconcile.log('panic: assignment to entry in nil map', 'error');
    reportRunning(reconcile, 1, 0);
  },

  deleteStatus({ memory }: Scan, reconcile: Reconcile): void {
    const { statusMap, nodeServer } = memory;
    reconcile.note(STOPPED, {});
    if (statusMap)
      reconcile.write((client) => ignoring('NotFound', () => client.on(nodeServer).delete(ConfigMaps, statusMap)));
  },
  reportStopped(_: Scan, reconcile: Reconcile): void {
    reportRunning(reconcile, 0, 0);
  },
};

export function sleepUntilDue({ loop }: Scan['memory'], reconcile: Reconcile): void {
  const { atMs, needed } = loop.next();
  if (needed) reconcile.requeueAfter(atMs - reconcile.clock.nowMs);
  else if (atMs < Infinity) reconcile.pollAfter(atMs - reconcile.clock.nowMs);
}
