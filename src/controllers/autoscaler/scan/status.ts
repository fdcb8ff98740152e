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

function indented(lines: readonly (string | false)[]): string[] {
  return lines.filter((line) => line !== false).map((line) => line && `  ${line}`);
}

/** Only a backoff has text that may need quoting. The library would take longer over the rest than a small scan does. */
function entryAsYaml(entry: Entry, since: Status['since'], now: string): string[] {
  const { name, sizes, backoffInfo, candidates, counts } = entry;
  const block = (aspect: Aspect, more: (string | false)[]): string[] => [
    `${aspect}:`,
    ...indented([
      `status: ${entry[aspect]}`,
      ...more,
      `lastProbeTime: "${now}"`,
      `lastTransitionTime: "${since.get(`${name} ${aspect}`)}"`,
    ]),
  ];
  const backoff = backoffInfo ? stringify({ backoffInfo }, { lineWidth: 0, version: '1.1' }) : '';
  return [
    ...block('health', [
      'nodeCounts:',
      '  registered:',
      `    total: ${counts.registered}`,
      `    ready: ${counts.ready}`,
      `    notStarted: ${counts.notStarted}`,
      counts.suspended > 0 && `    suspended: ${counts.suspended}`,
      counts.deleted > 0 && `    beingDeleted: ${counts.deleted}`,
      '    unready:',
      `      total: ${counts.unready}`,
      '      resourceUnready: 0',
      `  longUnregistered: ${counts.longUnregistered}`,
      `  unregistered: ${counts.unregistered}`,
      ...Object.entries(sizes ?? {}).map(([field, size]) => `${field}: ${size}`),
    ]),
    ...block('scaleUp', backoff.split('\n').slice(0, -1)),
    ...block('scaleDown', [candidates > 0 && `candidates: ${candidates}`]),
  ];
}

export function statusAsYaml({ entries, since }: Status, now: string): string {
  const lines = [`time: ${goTime(now)}`, 'autoscalerStatus: Running'];
  for (const [index, entry] of entries.entries()) {
    if (index === 1) lines.push('nodeGroups:');
    lines.push(index === 0 ? 'clusterWide:' : `- name: ${entry.name}`, ...indented(entryAsYaml(entry, since, now)));
  }
  return [...lines, ''].join('\n');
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
