import equal from 'fast-deep-equal';
import { stringify } from 'yaml';
import { count } from '../../../engine/order';
import { isBackedOff } from '../group/chart';
import type { Aspect, Entry, Status } from './findings';
import { isClusterHealthy, isHealthy, noCounts, awaitedNodes } from './readiness';
import type { Scan, ScanGroup } from './work';

// Autoscaler 1.35, clusterstate/api/types.go; the text form is 1.28's, from clusterstate/api/utils.go.

const ASPECTS: Aspect[] = ['health', 'scaleUp', 'scaleDown'];

function scaleDownOf(candidates: number): Pick<Entry, 'scaleDown' | 'candidates'> {
  return { scaleDown: candidates > 0 ? 'CandidatesPresent' : 'NoCandidates', candidates };
}

function groupEntry(scan: Scan, group: ScanGroup, yaml: boolean): Entry {
  const { options, memory } = scan;
  const { life, counts = noCounts(), registeredTarget, min, max } = group;
  const healthy = isHealthy(group, options);
  const idle = !healthy && yaml ? 'Unhealthy' : !healthy || isBackedOff(life) ? 'Backoff' : 'NoActivity';
  const scaleUp = life.work.request && awaitedNodes(scan, group) > 0 ? 'InProgress' : idle;
  const { backoff } = life.work;
  return {
    name: group.id,
    health: healthy ? 'Healthy' : 'Unhealthy',
    counts,
    sizes: { cloudProviderTarget: registeredTarget, minSize: min, maxSize: max },
    scaleUp,
    backoffInfo:
      backoff && scaleUp === 'Backoff' ? { errorCode: backoff.code, errorMessage: backoff.message } : undefined,
    ...scaleDownOf(count([...memory.unneeded.values()], (unneeded) => unneeded.group.key === group.key)),
  };
}

/** Undefined if it says the same as the one last written. */
export function nextStatus(scan: Scan, now: string, yaml: boolean): Status | undefined {
  const last = scan.memory.status;
  const groups = scan.groups.map((group) => groupEntry(scan, group, yaml));
  const cluster: Entry = {
    health: isClusterHealthy(scan) ? 'Healthy' : 'Unhealthy',
    counts: scan.counts,
    scaleUp: groups.some(({ scaleUp }) => scaleUp === 'InProgress') ? 'InProgress' : 'NoActivity',
    ...scaleDownOf(scan.memory.unneeded.size),
  };
  const entries = [cluster, ...groups];
  if (equal(entries, last?.entries)) return undefined;
  const since = new Map<string, string>();
  for (const entry of entries) {
    const before = last?.entries.find(({ name }) => name === entry.name);
    for (const aspect of ASPECTS) {
      const place = `${entry.name} ${aspect}`;
      since.set(place, (before?.[aspect] === entry[aspect] && last?.since.get(place)) || now);
    }
  }
  return { entries, since };
}

export function goTime(timestamp: string): string {
  return `${timestamp.slice(0, 10)} ${timestamp.slice(11, 19)} +0000 UTC`;
}

export function statusAsYaml({ entries, since }: Status, now: string): string {
  const [clusterWide, ...nodeGroups] = entries.map((entry): object => {
    const { name, sizes, backoffInfo, candidates } = entry;
    const { registered: total, ready, notStarted, deleted, unready, longUnregistered, unregistered } = entry.counts;
    const registered = {
      total,
      ready,
      notStarted,
      suspended: entry.counts.suspended || undefined,
      beingDeleted: deleted || undefined,
      unready: { total: unready, resourceUnready: 0 },
    };
    const block = (aspect: Aspect, more: object): object => ({
      status: entry[aspect],
      ...more,
      lastProbeTime: now,
      lastTransitionTime: since.get(`${name} ${aspect}`),
    });
    return {
      name,
      health: block('health', { nodeCounts: { registered, longUnregistered, unregistered }, ...sizes }),
      scaleUp: block('scaleUp', { backoffInfo }),
      scaleDown: block('scaleDown', { candidates: candidates || undefined }),
    };
  });
  const status = {
    time: goTime(now),
    autoscalerStatus: 'Running',
    clusterWide,
    nodeGroups: nodeGroups.length > 0 ? nodeGroups : undefined,
  };
  return stringify(status, { indentSeq: false, lineWidth: 0, version: '1.1' });
}

export function statusAsText({ entries, since }: Status, now: string): string {
  const [cluster, ...groups] = entries.map((entry) => {
    const { name, sizes, candidates, counts } = entry;
    const { ready, unready, notStarted, registered, longUnregistered } = counts;
    const target = sizes && `cloudProviderTarget=${sizes.cloudProviderTarget}`;
    const bounds = sizes ? ` ${target} (minSize=${sizes.minSize}, maxSize=${sizes.maxSize})` : '';
    const block = (title: string, aspect: Aspect, detail: string): string =>
      `  ${title.padEnd(12)} ${entry[aspect]} (${detail})\n` +
      `${' '.repeat(15)}LastProbeTime:      ${goTime(now)}\n` +
      `${' '.repeat(15)}LastTransitionTime: ${goTime(since.get(`${name} ${aspect}`) ?? now)}\n`;
    return (
      (name ? `  Name:        ${name}\n` : '') +
      block(
        'Health:',
        'health',
        `ready=${ready} unready=${unready} (resourceUnready=0) notStarted=${notStarted} longNotStarted=0 registered=${registered} longUnregistered=${longUnregistered}${bounds}`,
      ) +
      block('ScaleUp:', 'scaleUp', `ready=${ready} ${target ?? `registered=${registered}`}`) +
      block('ScaleDown:', 'scaleDown', `candidates=${candidates}`)
    );
  });
  return `Cluster-autoscaler status at ${goTime(now)}:\nCluster-wide:\n${cluster}${groups.length > 0 ? `\nNodeGroups:\n${groups.join('\n')}\n` : ''}`;
}
