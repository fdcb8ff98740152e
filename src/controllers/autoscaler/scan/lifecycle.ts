import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { ConfigMaps, type ConfigMap } from '../../../api/kinds/core';
import { Nodes } from '../../../api/kinds/node';
import { Deployments } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { statusIsYaml } from '../../../versions/switches/autoscaler';
import type { Pass } from '../../runtime/pass';
import { takeError } from '../provider/resize';
import { badgeUnneeded } from '../scale-down/steps';
import { DELETION_CANDIDATE, setTaint, taintOf, TO_BE_DELETED } from '../taints';
import { CANNOT_START, STARTED, STOPPED, TAINT_CHANGED } from './rules';
import { goTime, nextStatus, statusAsText, statusAsYaml } from './status';
import type { Scan, TaintChange } from './work';

/** There is no pod, so the autoscaler reports on its own Deployment. */
function reportRunning(pass: Pass, replicas: number, ready: number): void {
  const deployment = pass.own(Deployments);
  if (!deployment) return;
  const status = {
    observedGeneration: deployment.metadata.generation,
    replicas: replicas || null,
    updatedReplicas: replicas || null,
    readyReplicas: ready || null,
    availableReplicas: ready || null,
  };
  pass.write((client): unknown =>
    ignoring('NotFound', (): unknown => client.patchStatus(Deployments, deployment, status)),
  );
}

function writeStatusMap({ memory, options }: Scan, pass: Pass, text: string): void {
  const { namespace, statusName: name } = options;
  const annotations = { 'cluster-autoscaler.kubernetes.io/last-updated': goTime(pass.now) };
  const manifest = { metadata: { namespace, name, annotations }, data: { status: text } };
  pass.write(
    (caller): ConfigMap => {
      const client = caller.on(memory.nodeServer);
      return client.view.get(ConfigMaps, namespace, name)
        ? client.patch(ConfigMaps, manifest, manifest)
        : client.create(ConfigMaps, manifest);
    },
    (written): void => void (memory.statusMap = written),
  );
}

export const lifecycleActions = {
  start({ options }: Scan, pass: Pass): void {
    pass.note(STARTED, { apiGroup: options.apiGroup, scanMs: options.scanMs });
    pass.log(`Cluster Autoscaler ${pass.installation.profile.versions.autoscaler}`);
    reportRunning(pass, 1, 1);
  },
  createStatus(scan: Scan, pass: Pass): void {
    if (!scan.options.writeStatus) return;
    const time = goTime(pass.now);
    writeStatusMap(
      scan,
      pass,
      pass.position(statusIsYaml)
        ? `time: ${time}\nautoscalerStatus: Initializing\n`
        : `Cluster-autoscaler status at ${time}:\nInitializing`,
    );
  },
  /** cleanUpIfRequired: an earlier autoscaler may have been stopped in the middle of a removal. */
  findLeftoverTaints(scan: Scan): void {
    const stale = scan.options.maxSoftTaints === 0 ? [TO_BE_DELETED, DELETION_CANDIDATE] : [TO_BE_DELETED];
    scan.taintChanges = scan.groups.flatMap(({ nodes }): TaintChange[] =>
      nodes.flatMap((node): TaintChange[] =>
        stale.filter((key): unknown => taintOf(node, key)).map((key): TaintChange => ({ node, key, present: false })),
      ),
    );
    scan.memory.cleanedUp = true;
  },
  changeTaint({ taintChanges, memory, options }: Scan, pass: Pass): void {
    takeError(pass);
    const { node, key, present } = taintChanges.shift() as TaintChange;
    pass.note(
      TAINT_CHANGED,
      { node: nameOf(node), taint: key, present },
      { about: [keyOf(Nodes, node, memory.nodeServer)] },
    );
    pass.write((client): void =>
      setTaint(client.on(memory.nodeServer), node, key, present, options.cordon && key === TO_BE_DELETED),
    );
  },
  writeStatus(scan: Scan, pass: Pass): void {
    takeError(pass);
    if (!scan.options.writeStatus) return;
    const yaml = pass.position(statusIsYaml);
    const status = nextStatus(scan, pass.now, yaml);
    if (!status) return;
    scan.memory.status = status;
    writeStatusMap(scan, pass, (yaml ? statusAsYaml : statusAsText)(status, pass.now));
  },
  planNextScan(scan: Scan, pass: Pass): void {
    const { memory, options, voice, occasion } = scan;
    const error = takeError(pass);
    if (error) {
      memory.status = undefined;
      voice.warn(`Failed to write status configmap: ${error}`, 'error');
      pass.notice(`The autoscaler could not write its status ConfigMap, which its events are about: ${error}.`);
    }
    badgeUnneeded(scan);
    voice.finish();
    if (occasion === 'scan') memory.loop.end(scan.time, scan.progressed || memory.deletions.size > 0);
    if (options.frequentLoops && (scan.scaleUp === 'succeeded' || scan.scaledDown))
      memory.loop.rescan(pass.clock.nowMs);
    sleepUntilDue(scan.memory, pass);
  },
  crash({ startError: error = '' }: Scan, pass: Pass): void {
    pass.note(CANNOT_START, { error, pitfall: true });
    pass.log(error, 'error');
    pass.notice(`The autoscaler ${pass.name} cannot start: ${error}.`);
    reportRunning(pass, 1, 0);
  },
  deleteStatus({ memory }: Scan, pass: Pass): void {
    const { statusMap, nodeServer } = memory;
    pass.note(STOPPED, {});
    if (statusMap)
      pass.write((client): unknown =>
        ignoring('NotFound', (): unknown => client.on(nodeServer).delete(ConfigMaps, statusMap)),
      );
  },
  reportStopped(_: Scan, pass: Pass): void {
    reportRunning(pass, 0, 0);
  },
};

export function sleepUntilDue({ loop }: Scan['memory'], pass: Pass): void {
  const { atMs, needed } = loop.next();
  if (needed) pass.requeueAfter(atMs - pass.clock.nowMs);
  else if (atMs < Infinity) pass.pollAfter(atMs - pass.clock.nowMs);
}
