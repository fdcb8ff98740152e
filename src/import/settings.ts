import type { Platform } from '../api/api';
import { MINUTE } from '../engine/duration';
import { OPENSHIFT_RELEASES } from '../versions/releases';
import type { Scenario } from '../scenario/format';
import type { Material } from './gather';
import type { ImportReport } from './report';

type Cluster = NonNullable<Scenario['cluster']>;
type Release = (typeof OPENSHIFT_RELEASES)[number];

export interface Settings {
  cluster: Cluster;
  bare?: boolean;
  platform: Platform;
  versions: { openshift: Release };
  start?: string;
}

const MACHINE_API =
  /machine\.openshift\.io\/v1beta1|autoscaling\.openshift\.io|openshift-machine-api|machine(?:set)?s?\.m(?:achine|\b)/;
const CLUSTER_API =
  /(?:"|: )(?:infrastructure\.)?cluster\.x-k8s\.io\/v1|machinedeployment|machine(?:set)?s?\.c(?:luster|\b)/i;
const TECH_PREVIEW = /openshift-cluster-api|authoritativeAPI"?: ?"?(?:ClusterAPI|Migrating)/;
const HYPERSHIFT = /hypershift\.openshift\.io\/v1|\bnodepools?\b|\b(?:hypershift|hcp) (?:install|create)/i;

function clusterFor(text: string): Cluster {
  const machineApi = MACHINE_API.test(text);
  if (TECH_PREVIEW.test(text) || (machineApi && CLUSTER_API.test(text))) return 'openshift-tech-preview';
  if (machineApi) return 'openshift';
  if (HYPERSHIFT.test(text)) return 'hypershift';
  return CLUSTER_API.test(text) ? 'cluster-api' : 'openshift';
}

function platformFor(text: string): Platform {
  if (/AzureMachine|"type":"Azure"|nodepool azure|azure:\/\/|Standard_[A-Z]/.test(text)) return 'azure';
  return /GCPMachine|"type":"GCP"|gce:\/\//.test(text) ? 'gcp' : 'aws';
}

/** A release that is named outright comes before one that a kubelet's version implies. */
function releaseFor(text: string, cluster: Cluster): { minor: number; clue: string } | undefined {
  const named =
    /(?:ocp-release:|release:|\b(?:OCP|OpenShift|version)\b\W{0,12})(4\.(\d\d))\b|\b(4\.(\d\d))\.\d+\b/i.exec(text);
  if (named) return { minor: Number(named[2] ?? named[4]), clue: `the text names ${named[1] ?? named[3]}` };
  const kubelet =
    cluster === 'cluster-api' ? null : /kubeletVersion":"(v1\.(\d+))|\bReady\b.{1,80}\s(v1\.(\d+))\./.exec(text);
  return kubelet
    ? { minor: Number(kubelet[2] ?? kubelet[4]) - 13, clue: `its Nodes run Kubernetes ${kubelet[1] ?? kubelet[3]}` }
    : undefined;
}

/** A minute after the last thing that a dump records, so that its objects keep their ages. */
function startFor(text: string): string | undefined {
  const times = text.matchAll(
    /"(?:creationTimestamp|deletionTimestamp|lastTransitionTime|lastUpdated|lastHeartbeatTime)":"([^"]+)"/g,
  );
  let latestMs = -Infinity;
  for (const [, time = ''] of times) latestMs = Math.max(latestMs, Date.parse(time) || -Infinity);
  return latestMs > 0 && latestMs < Date.UTC(9000)
    ? new Date(latestMs + MINUTE).toISOString().replace(/\.\d+Z$/, 'Z')
    : undefined;
}

export function chooseSettings({ objects, files, commands, prose }: Material, report: ImportReport): Settings {
  const manifests = JSON.stringify([objects, [...files.values()]]);
  const typed = commands.map(({ text }): string => text).join('\n');
  const cluster = clusterFor(`${manifests}\n${typed}`);
  const all = `${manifests}\n${typed}\n${prose}`;
  const platform = platformFor(all);
  const found = releaseFor(all, cluster);
  const openshift = found ? (OPENSHIFT_RELEASES[Math.max(0, found.minor - 14)] ?? 'main') : 'main';
  // The demo machines would take the user's pods and clutter the stage, so they stay only if the user brings none.
  const bringsGroups =
    /"kind":"(?:MachineSet|Machine|HostedCluster|NodePool|Node)"|kind: (?:MachineSet|HostedCluster)\b|^NAME +DESIRED +CURRENT/m.test(
      all,
    );
  const bare =
    cluster !== 'cluster-api' &&
    bringsGroups &&
    !/\bdemo(?:-worker|-master|\b(?!-))/.test(typed) &&
    !manifests.includes('"clusterName":"demo"');
  const start = startFor(manifests);
  report.assumed.push(
    `The starting cluster is ${cluster} on ${platform}${bare ? ', with none of its own machines' : ''}.`,
    `The release is ${openshift}, ${found ? `because ${found.clue}` : 'since nothing names one'}.`,
    ...(start
      ? [`The clock starts at ${start}, a minute after the latest time in the objects, so that they keep their ages.`]
      : []),
  );
  return { cluster, ...(bare && { bare }), platform, versions: { openshift }, ...(start && { start }) };
}
