import { readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { conditionOf } from '../../src/api/conditions';

/** What a user, or a stand-in kubelet, does. Objects go by `Kind/name`. */
export type Action =
  | { create: any[] }
  | { patch: string; with: object }
  | { silence: string }
  | { conditions: string; are: Record<string, string> }
  | { evict: string; refusal?: string }
  | { start: Record<string, { ready: boolean; sinceMs: number; restarts: number }> }
  | { remove: string[] }
  | { waitMs: number };

export type Row = Record<string, any>;

/** The fields of a row that a write changed; null for those it cleared, or in place of all if the object is gone. */
export type Change = [id: string, fields: Row | null];

/** One action, and all that followed until the cluster was still. */
export interface Round {
  action: Action;
  startMs: number;
  /** In the order of their resource versions. */
  changes: Change[];
  /** The pods that the scheduler took from its queue, in order. */
  attempts: string[];
}

export interface Recording {
  seed: number;
  version: string;
  /** Pods name their spec by its place here. */
  specs: any[];
  rounds: Round[];
}

export const RECORDINGS = new URL('../fixtures/vectors/kubernetes.json.br', import.meta.url);

export function readRecordings(file: URL | string = RECORDINGS): Recording[] {
  return JSON.parse(brotliDecompressSync(readFileSync(file)).toString());
}

export function writeRecordings(recordings: Recording[], file: URL | string = RECORDINGS) {
  writeFileSync(file, brotliCompressSync(JSON.stringify(recordings)));
}

export function concernsNodeHealth(action: Action) {
  return (
    'conditions' in action ||
    'silence' in action ||
    ('patch' in action && action.patch.startsWith('Node/') && 'metadata' in action.with)
  );
}

export function idOf({ kind, metadata }: any) {
  return `${kind}/${metadata.name}`;
}

export function applyChange(rows: Map<string, Row>, [id, fields]: Change) {
  if (!fields) return void rows.delete(id);
  const row = { ...rows.get(id) };
  for (const field in fields) row[field] = fields[field] ?? undefined;
  rows.set(id, row);
}

function counts(status: Row, ...fields: string[]) {
  return fields.map((field) => `${field}=${status[field] ?? 0}`).join(' ');
}

function conditionsOf({ conditions = [] }: Row) {
  return conditions
    .map(({ type, status, reason }) => `${type}=${status}:${reason}`)
    .sort()
    .join(' ');
}

function imageOf(spec: any) {
  return spec.containers[0].image;
}

/** What the real object and the playground's must have in common. */
export function comparedFields({ kind, metadata, spec, status = {} }: any): Row {
  const revision = metadata.annotations?.['deployment.kubernetes.io/revision'];
  switch (kind) {
    case 'Node':
      return { taints: (spec.taints ?? []).map(({ key, value = '', effect }) => `${key}=${value}:${effect}`).sort() };
    case 'Pod':
      return {
        app: metadata.labels.app,
        image: imageOf(spec),
        ownerKind: metadata.ownerReferences?.[0]?.kind,
        node: spec.nodeName,
        ready: conditionOf(status.conditions, 'Ready')?.status === 'True' || undefined,
        terminating: !!metadata.deletionTimestamp || undefined,
      };
    case 'ReplicaSet':
      return {
        app: metadata.labels.app,
        image: imageOf(spec.template.spec),
        size: spec.replicas,
        revision,
        counts: counts(status, 'replicas', 'readyReplicas', 'availableReplicas'),
      };
    case 'Deployment':
      return {
        revision,
        counts: counts(
          status,
          'replicas',
          'updatedReplicas',
          'readyReplicas',
          'availableReplicas',
          'unavailableReplicas',
        ),
        conditions: conditionsOf(status),
      };
    case 'StatefulSet':
      return {
        counts: counts(status, 'replicas', 'readyReplicas', 'availableReplicas', 'currentReplicas', 'updatedReplicas'),
        rolledOut: status.currentRevision === status.updateRevision,
      };
    case 'DaemonSet':
      return {};
    default:
      return {
        counts: counts(status, 'expectedPods', 'desiredHealthy', 'currentHealthy', 'disruptionsAllowed'),
        conditions: conditionsOf(status),
      };
  }
}

function secondsOf(timestamp: string | undefined) {
  return timestamp && Date.parse(timestamp) / 1000;
}

/** What else a decision of the scheduler or of a ReplicaSet reads. */
export function inputFields({ kind, metadata, spec, status = {} }: any, specs: any[]): Row {
  if (kind === 'Node') return { cordoned: spec.unschedulable };
  if (kind === 'PodDisruptionBudget')
    return { allowed: status.disruptionsAllowed, disrupted: Object.keys(status.disruptedPods ?? {}) };
  if (kind !== 'Pod') return {};
  const shared = { ...spec, nodeName: undefined, hostname: undefined };
  const text = JSON.stringify(shared);
  if (!specs.some((known) => JSON.stringify(known) === text)) specs.push(shared);
  const target = conditionOf(status.conditions, 'DisruptionTarget');
  return {
    uid: metadata.uid.slice(0, 8),
    spec: specs.findIndex((known) => JSON.stringify(known) === text),
    owner: metadata.ownerReferences?.[0]?.name,
    hash: metadata.labels['pod-template-hash'],
    cost: metadata.annotations?.['controller.kubernetes.io/pod-deletion-cost'],
    phase: status.phase,
    createdAt: secondsOf(metadata.creationTimestamp),
    startedAt: secondsOf(status.startTime),
    readyAt: secondsOf(conditionOf(status.conditions, 'Ready')?.lastTransitionTime),
    restarts: status.containerStatuses?.[0].restartCount,
    unschedulable: conditionOf(status.conditions, 'PodScheduled')?.message,
    nominated: status.nominatedNodeName,
    disruption: target?.status === 'True' ? target.reason : undefined,
  };
}

export const PREEMPTED = 'PreemptionByScheduler';

/** The pods that a ReplicaSet deleted in a round: whoever else deletes a pod first gives it a reason. */
export function shrunkPods({ changes }: Round, before: Map<string, Row>) {
  const rows = new Map(before);
  return changes.flatMap((change) => {
    const [id, fields] = change;
    const row = rows.get(id);
    applyChange(rows, change);
    const begins = (!fields || fields.terminating) && row?.ownerKind === 'ReplicaSet' && !row.terminating;
    return begins && !row.disruption ? [id] : [];
  });
}
