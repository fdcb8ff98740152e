import { stringify } from 'yaml';
import { withConditions, statusOf, type Condition } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { ConfigMaps, Secrets } from '../../../api/kinds/core';
import { mergePatch, patchBetween } from '../../../api/merge-patch';
import { MINUTE } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { Clusters } from '../../cluster-api/api/kinds';
import { HostedClusters } from '../api/kinds';
import { CORE_CONFIGS } from '../api/names';
import { minorIn4, oldestSupported, payloadArch, releaseProblem, skipsValidation, versionInTag } from '../api/release';
import type { HostedCluster, Update } from '../api/types';
import { releaseImage } from '../../../versions/releases';
import { capiClusterName } from '../nodepool/child';
import { isPaused, pauseEndMs, reconciliationActive } from '../pause';
import { pauseReachesMachines } from '../switches';
import { CLUSTER_PAUSED, CONTROL_PLANE, CORE_CONFIG_WRITTEN, PAUSED, RELEASE_REFUSED, UPGRADING } from './rules';
import type { Work } from './work';

// What follows from a HostedCluster's spec once its control plane is up: its version, its pause, and its pools' configs.

/** Stands for the rollout of the control plane and of the cluster's operators. */
const UPGRADE_MS = 10 * MINUTE;

type Status = NonNullable<HostedCluster['status']>;

function historyOf({ status }: HostedCluster): Update[] {
  return status?.version?.history ?? [];
}

/** validateReleaseImage. The operator is taken to have been upgraded first, so no release is too new for it. */
function imageProblem({ cluster }: Work, reconcile: Reconcile): string | undefined {
  const [current] = historyOf(cluster);
  const { image } = cluster.spec.release;
  if (!current || current.image === image) return undefined;
  const bounds = { current: current.version, minimum: oldestSupported(reconcile) };
  return releaseProblem(image, cluster, skipsValidation(cluster) ? undefined : bounds, reconcile);
}

function upgradeEndMs({ startedTime }: Update, { clock }: Reconcile): number {
  return startedTime ? clock.msOf(startedTime) + UPGRADE_MS : -Infinity;
}

/** A first release is there at once. An upgrade that another overtakes stays Partial. */
function nextHistory(work: Work, reconcile: Reconcile): Update[] {
  const { cluster } = work;
  const { now, clock } = reconcile;
  const { image } = cluster.spec.release;
  const [last, ...earlier] = historyOf(cluster);
  const version = versionInTag(image) ?? last?.version ?? '';
  const started = { state: 'Partial', version, image, startedTime: now, verified: false };
  if (!last) return [{ ...started, state: 'Completed', completionTime: now }];
  const ended = { ...last, completionTime: last.completionTime ?? now };
  if (last.image !== image && !isPaused(cluster, clock) && !imageProblem(work, reconcile))
    return [started, ended, ...earlier];
  const finished = last.state !== 'Completed' && upgradeEndMs(last, reconcile) <= clock.nowMs;
  return [finished ? { ...ended, state: 'Completed' } : last, ...earlier];
}

function wantedStatus(work: Work, reconcile: Reconcile): Status {
  const { cluster } = work;
  const history = nextHistory(work, reconcile);
  const { version, image, state } = required(history[0]);
  const [problem, upgrading] = [imageProblem(work, reconcile), state !== 'Completed'];
  const progress = upgrading ? `Working towards ${version}` : `Cluster version is ${version}`;
  const conditions: Condition[] = [
    { type: 'Available', status: 'True', reason: 'AsExpected', message: 'The hosted control plane is available' },
    { type: 'Progressing', status: 'False', reason: 'AsExpected', message: 'HostedCluster is at expected version' },
    { type: 'ClusterVersionProgressing', status: statusOf(upgrading), reason: 'FromClusterVersion', message: progress },
    problem
      ? { type: 'ValidReleaseImage', status: 'False', reason: 'InvalidImage', message: problem }
      : { type: 'ValidReleaseImage', status: 'True', reason: 'AsExpected', message: 'Release image is valid' },
    reconciliationActive(cluster, reconcile.clock),
  ];
  return mergePatch<Status>(cluster.status ?? {}, {
    conditions: withConditions(cluster.status?.conditions, conditions, reconcile.now),
    kubeconfig: cluster.status?.kubeconfig ?? { name: `${reconcile.name}-admin-kubeconfig` },
    payloadArch: payloadArch(image),
    version: { desired: { version, image }, history },
  });
}

/** Each core ConfigMap with its manifest, or none. One whose Secret cannot be read is left as it is. */
function coreConfigs({ cluster: { spec } }: Work, reconcile: Reconcile): [name: string, config?: string][] {
  const { sshKey, imageContentSources } = spec;
  const secret = reconcile.view.get(Secrets, reconcile.namespace, sshKey?.name ?? '');
  const key = { ...secret?.data, ...secret?.stringData }['id_rsa.pub'];
  const ssh = {
    apiVersion: 'machineconfiguration.openshift.io/v1',
    kind: 'MachineConfig',
    metadata: { name: '99-worker-ssh' },
    spec: { config: { passwd: { users: [{ name: 'core', sshAuthorizedKeys: [key] }] } } },
  };
  const mirrors = {
    apiVersion: 'config.openshift.io/v1',
    kind: 'ImageDigestMirrorSet',
    metadata: { name: 'cluster' },
    spec: { imageDigestMirrors: imageContentSources },
  };
  const ofMirrors: [string, string?] = [
    CORE_CONFIGS.mirrors,
    imageContentSources?.length ? stringify(mirrors, { sortMapEntries: true }) : undefined,
  ];
  return sshKey?.name && !key ? [ofMirrors] : [ofMirrors, [CORE_CONFIGS.ssh, key ? stringify(ssh) : undefined]];
}

function staleConfig(work: Work, reconcile: Reconcile): [string, string?] | undefined {
  return coreConfigs(work, reconcile).find(
    ([name, config]) =>
      !work.configsWritten.includes(name) &&
      reconcile.view.get(ConfigMaps, work.namespace, name)?.data?.config !== config,
  );
}

export const settingsGuards = {
  coreConfigStale: (work: Work, reconcile: Reconcile): boolean =>
    !isPaused(work.cluster, reconcile.clock) && staleConfig(work, reconcile) !== undefined,
  statusStale: (work: Work, reconcile: Reconcile): boolean => wantedStatus(work, reconcile) !== work.cluster.status,
  clusterPauseDiffers({ cluster, capiCluster: own }: Work, reconcile: Reconcile): boolean {
    const differs = own !== undefined && (own.spec?.paused ?? false) !== isPaused(cluster, reconcile.clock);
    return differs && reconcile.switchValue(pauseReachesMachines);
  },
  paused: ({ cluster }: Work, { clock }: Reconcile): Verdict =>
    given(isPaused(cluster, clock), { pausedUntil: cluster.spec.pausedUntil }),
  releaseInvalid: (work: Work, reconcile: Reconcile): boolean => imageProblem(work, reconcile) !== undefined,
  upgrading: ({ cluster }: Work): boolean => historyOf(cluster)[0]?.state === 'Partial',
};

export const settingsActions = {
  writeCoreConfig(work: Work, reconcile: Reconcile): void {
    const [name, config] = required(staleConfig(work, reconcile));
    const wanted = { metadata: { namespace: work.namespace, name }, data: { config: config ?? '' } };
    const exists = reconcile.view.get(ConfigMaps, work.namespace, name);
    work.configsWritten.push(name);
    reconcile.note(CORE_CONFIG_WRITTEN, {
      cluster: reconcile.name,
      setting: name === CORE_CONFIGS.ssh ? 'SSH key' : 'imageContentSources',
    });
    reconcile.write((client) => {
      if (!exists) return ignoring('AlreadyExists', () => client.create(ConfigMaps, wanted));
      return config
        ? client.patch(ConfigMaps, exists, wanted)
        : ignoring('NotFound', () => client.delete(ConfigMaps, exists));
    });
  },
  writeStatus(work: Work, reconcile: Reconcile): void {
    const { cluster } = work;
    const patch = patchBetween(cluster.status, wantedStatus(work, reconcile)) ?? {};
    reconcile.note(CONTROL_PLANE, { cluster: reconcile.name, part: 'its status' });
    reconcile.write(
      (client) => client.patchStatus(HostedClusters, cluster, patch),
      ({ status }) => void (work.cluster = { ...cluster, status }),
    );
  },
  pauseCluster({ cluster, namespace }: Work, reconcile: Reconcile): void {
    const paused = isPaused(cluster, reconcile.clock);
    const metadata = { namespace, name: capiClusterName(cluster) };
    reconcile.note(CLUSTER_PAUSED, { cluster: reconcile.name, paused });
    reconcile.write((client) => client.patch(Clusters, { metadata }, { spec: { paused: paused || null } }));
  },
  stayPaused({ cluster }: Work, reconcile: Reconcile): void {
    const endMs = pauseEndMs(cluster, reconcile.clock);
    const untilMs = endMs === Infinity ? undefined : endMs;
    reconcile.note(PAUSED, { cluster: reconcile.name, until: cluster.spec.pausedUntil ?? '' }, { untilMs });
    if (untilMs !== undefined) reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  refuseRelease(work: Work, reconcile: Reconcile): void {
    reconcile.note(RELEASE_REFUSED, {
      cluster: reconcile.name,
      problem: required(imageProblem(work, reconcile)),
    });
  },
  awaitUpgrade({ cluster }: Work, reconcile: Reconcile): void {
    const update = required(historyOf(cluster)[0]);
    const untilMs = upgradeEndMs(update, reconcile);
    const operator = versionInTag(releaseImage(reconcile.installation.hostedProfile.versions.openshift));
    if (operator && minorIn4(update.version) > minorIn4(operator))
      reconcile.notice(
        `A HyperShift operator supports no release after its own, so the upgrade to ${update.version} assumes that the operator was upgraded first. The controllers still behave as in ${operator}.`,
      );
    reconcile.note(UPGRADING, { cluster: reconcile.name, version: update.version }, { untilMs });
    reconcile.requeueAfter(Math.max(0, untilMs - reconcile.clock.nowMs));
  },
};
