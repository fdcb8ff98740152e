import { formatDuration, MINUTE } from '../engine/duration';
import { ALL_PLATFORMS, DEFAULT_PLATFORM, type Platform } from '../platforms';
import type { Scenario } from '../scenario/format';
import type { Noun } from './noun';
import { DURATION, durationOf } from './steps/amounts';
import type { Material } from './steps/files';
import { tablesIn, type TicketStep } from './steps/step';

export type Cluster = NonNullable<Scenario['cluster']>;

const MACHINE_API =
  /machine\.openshift\.io\/v1beta1|autoscaling\.openshift\.io|openshift-machine-api|\.machine\.openshift\.io/;
const CLUSTER_API = /(?:"|: )(?:infrastructure\.)?cluster\.x-k8s\.io\/v1|\.cluster\.x-k8s\.io[/ ]/;
const TECH_PREVIEW = /openshift-cluster-api|authoritativeAPI\W{1,5}(?:ClusterAPI|Migrating)|status\.authoritativeAPI/;
const FEATURE_SET = /(?<!\b(?:not|no|without|non)[ -](?:\w+ )?)tech[ -]?preview|\bTPNU\b|MachineAPIMigration/i;
const HYPERSHIFT = /hypershift\.openshift\.io\/v1|\b(?:hypershift|hcp) (?:install|create)|[ =]clusters-\w/;
const HOSTED_WORDS = /hypershift|\bnodepools?\b|hosted ?(?:cluster|control plane)|\bHCP\b/i;

function nounsOf(step: TicketStep): (Noun | undefined)[] {
  if (step.type === 'typed') return [...step.calls.map(({ noun }) => noun), ...tablesIn(step).map(({ noun }) => noun)];
  const { intent, text } = step;
  // A "pool" may be a group of any kind.
  return 'noun' in intent && (intent.noun?.kind !== 'NodePool' || /node ?-?pool/i.test(text)) ? [intent.noun] : [];
}

/** What the manifests and steps use counts first. The prose decides where they leave it open. */
export function clusterFor(
  { objects, files, steps }: Material,
  prose: string,
  named: { openshift: boolean; upstream: boolean },
): Cluster {
  const done = steps.filter((step) => step.type === 'told' || step.role !== 'aside');
  const used = [
    JSON.stringify([objects, [...files.values()]]),
    ...done.map((step) => `${step.text} ${step.type === 'typed' ? step.output : ''}`),
  ].join('\n');
  const nouns = done.flatMap(nounsOf);
  const machineApi =
    MACHINE_API.test(used) || nouns.some((noun) => noun?.api === 'machine' || noun?.kind === 'MachineAutoscaler');
  const clusterApi =
    CLUSTER_API.test(used) ||
    nouns.some((noun) => noun?.api === 'cluster' || /^MachineDeployment$|\wMachine$/.test(noun?.kind ?? ''));
  const pools =
    HYPERSHIFT.test(used) || nouns.some((noun) => noun?.kind === 'NodePool' || noun?.kind === 'HostedCluster');
  const authority = done.some(
    (step) => step.type === 'told' && 'fields' in step.intent && step.intent.fields.authoritativeAPI,
  );
  if (TECH_PREVIEW.test(used) || authority || (machineApi && clusterApi && !pools)) return 'openshift-tech-preview';
  if (
    !machineApi &&
    (pools || (HOSTED_WORDS.test(prose) && !named.upstream) || (HOSTED_WORDS.test(prose) && named.openshift))
  )
    return 'hypershift';
  if (FEATURE_SET.test(prose) || (clusterApi && named.openshift) || (!machineApi && /authoritativeAPI/.test(prose)))
    return 'openshift-tech-preview';
  if (machineApi || named.openshift) return 'openshift';
  const upstreamWords =
    /machine ?deployment|cluster[ -]api|\bcap[ia]\b|clusterctl/i.test(prose) &&
    !/openshift|\bocp\b|\bokd\b/i.test(prose);
  return clusterApi || named.upstream || upstreamWords ? 'cluster-api' : 'openshift';
}

/** The default cloud's names also turn up in what was copied from its examples, so its clues count last. */
const SUSPECTS = ALL_PLATFORMS.toSorted(
  (a, b) => Number(a.name === DEFAULT_PLATFORM) - Number(b.name === DEFAULT_PLATFORM),
);

export function platformFor(text: string): Platform {
  const [named] = ALL_PLATFORMS.filter(({ clues }) => clues.words.test(text)).sort(
    (a, b) => text.search(a.clues.words) - text.search(b.clues.words),
  );
  return (SUSPECTS.find(({ clues }) => clues.certain.test(text)) ?? named)?.name ?? DEFAULT_PLATFORM;
}

/** A minute after the last thing that a dump records, so that its objects keep their ages. */
export function startFor({ objects, files }: Material): string | undefined {
  const times = JSON.stringify([objects, [...files.values()]]).matchAll(
    /"(?:creationTimestamp|deletionTimestamp|lastTransitionTime|lastUpdated|lastHeartbeatTime)":"([^"]+)"/g,
  );
  let latestMs = -Infinity;
  for (const [, time = ''] of times) latestMs = Math.max(latestMs, Date.parse(time) || -Infinity);
  return latestMs > 0 && latestMs < Date.UTC(9000)
    ? new Date(latestMs + MINUTE).toISOString().replace(/\.\d+Z$/, 'Z')
    : undefined;
}

const BOOT_TIME = new RegExp(
  String.raw`\b(?:takes?|took|needs?|needed) (?:\w+ ){0,2}?(${DURATION}) (?:to|before \w+(?: \w+)?) (?:boot|join|start|come up|become ready|register|get ready)|\bboot(?:s| time| takes)\b(?: \w+){0,3}? (${DURATION})`,
  'i',
);

/** How long a machine takes to join, if the ticket says. */
export function bootTimeIn(prose: string): string | undefined {
  const ms = durationOf(BOOT_TIME.exec(prose)?.slice(1).join('') ?? '');
  return ms === undefined ? undefined : formatDuration(ms);
}
