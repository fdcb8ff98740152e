import type { Key } from '../../../api/key';
import { isTrue } from '../../../api/conditions';
import { MapiMachineSets } from '../api/kinds';
import { ARCH_LABEL } from '../../../api/kinds/node';
import {
  CAPACITY_LABELS_ANNOTATION,
  MAPI_CPU_ANNOTATION,
  MAPI_GPU_ANNOTATION,
  MAPI_MEMORY_ANNOTATION,
} from '../api/names';
import type { Provider } from '../api/provider-spec';
import type { MapiMachineSet } from '../api/types';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, isDeleting, type StringMap } from '../../../api/object';
import { required } from '../../../engine/required';
import type { InstanceType } from '../../../platforms/platform';
import type { Rule } from '../../../engine/rule';
import { MAPI_ARCH_ANNOTATION, MAPI_CAPACITY_SKIPS } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { awsProviderSource } from '../upstream';

export interface Work {
  set: MapiMachineSet;
  provider: Provider;
  size?: InstanceType;
}

const source = awsProviderSource('machineset/controller.go', 'reconcile');

const ANNOTATED: Rule<{ set: string; type: string; cpu: number; memoryMiB: number }> = {
  id: 'mapi-capacity/annotated',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ set, type, cpu, memoryMiB }) =>
    `Type ${type} has ${cpu} CPUs and ${memoryMiB} MiB, which it notes on ${set} so that the autoscaler can scale it from zero.`,
};

const UNKNOWN_TYPE: Rule<{ set: string; type: string; stale: boolean }> = {
  id: 'mapi-capacity/unknown-type',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ set, type, stale }) =>
    stale
      ? `It does not know the type "${type}", and leaves the old capacity annotations on ${set}. The autoscaler still trusts them.`
      : `It does not know the type "${type}", so ${set} has no capacity annotations and cannot be scaled from zero.`,
  release: () => 'Name an instance type that the cloud has.',
};

/** An architecture that the annotation already names wins. */
function withArch(labels: string | undefined, arch: string): string {
  const pairs = labels ? labels.split(',') : [];
  if (pairs.some((pair) => pair.startsWith(`${ARCH_LABEL}=`))) return pairs.join(',');
  return [`${ARCH_LABEL}=${arch}`, ...pairs].join(',');
}

const ARCH_KEYS = {
  none: undefined,
  'machine-api': 'machine.openshift.io/labels',
  autoscaler: CAPACITY_LABELS_ANNOTATION,
};

function annotationsFor({ set, size }: Work, reconcile: Reconcile): StringMap {
  const { cpu, memoryMiB, gpu, arch } = required(size);
  const key = ARCH_KEYS[reconcile.switchValue(MAPI_ARCH_ANNOTATION)];
  return {
    ...(key && { [key]: withArch(annotationOf(set, key), arch) }),
    [MAPI_GPU_ANNOTATION]: String(gpu),
    [MAPI_MEMORY_ANNOTATION]: String(memoryMiB),
    [MAPI_CPU_ANNOTATION]: String(cpu),
  };
}

/** How often it has annotated each set since that became a mirror. */
function roundsOnMirrors(): Map<Key, number> {
  return new Map();
}

const MOST_ROUNDS = 3;

/** Before OCPBUGS-56487 was fixed, the sync removes each time what this writes. That has no other effect, so it is cut short. */
export function hasFoughtEnough(set: MapiMachineSet, reconcile: Reconcile): boolean {
  const rounds = reconcile.memory(roundsOnMirrors);
  if (set.status?.authoritativeAPI !== 'ClusterAPI') rounds.delete(reconcile.key);
  if ((rounds.get(reconcile.key) ?? 0) < MOST_ROUNDS) return false;
  reconcile.notice(
    `On this release the capacity annotator and the sync overwrite each other for ever on MachineSet ${reconcile.name} (OCPBUGS-56487). The playground stops after ${MOST_ROUNDS} rounds.`,
  );
  return true;
}

export const guards = {
  deleting: ({ set }: Work): boolean => isDeleting(set),
  paused({ set: { status } }: Work, reconcile: Reconcile): boolean {
    if (!reconcile.installation.migration) return false;
    const skips = reconcile.switchValue(MAPI_CAPACITY_SKIPS);
    if (skips === 'unless-authoritative' && status?.authoritativeAPI !== 'MachineAPI') return true;
    return skips !== 'nothing' && isTrue(status?.conditions, 'Paused');
  },
  typeUnknown: ({ size, provider }: Work): Verdict => given(size === undefined, { type: provider.type }),
  outdated(work: Work, reconcile: Reconcile): boolean {
    const { annotations } = work.set.metadata;
    return mergePatch(annotations, annotationsFor(work, reconcile)) !== annotations;
  },
};

export const actions = {
  lookUp(work: Work, reconcile: Reconcile): void {
    const { platform, type, size, sizeAssumed } = work.provider;
    if (platform) reconcile.cloud((cloud) => void (work.size = cloud.instanceType(platform, type)));
    else if (!sizeAssumed) work.size = size;
  },
  warn({ set, provider }: Work, reconcile: Reconcile): void {
    const stale = annotationOf(set, MAPI_CPU_ANNOTATION) !== undefined;
    reconcile.note(UNKNOWN_TYPE, { set: reconcile.name, type: provider.type, stale });
    reconcile.event(
      set,
      'Warning',
      'FailedUpdate',
      'Failed to set autoscaling from zero annotations, instance type unknown',
    );
  },
  annotate(work: Work, reconcile: Reconcile): void {
    const { cpu, memoryMiB } = required(work.size);
    const metadata = { annotations: annotationsFor(work, reconcile) };
    const rounds = reconcile.memory(roundsOnMirrors);
    rounds.set(reconcile.key, (rounds.get(reconcile.key) ?? 0) + 1);
    reconcile.note(ANNOTATED, { set: reconcile.name, type: work.provider.type, cpu, memoryMiB });
    reconcile.write((client) => client.patch(MapiMachineSets, work.set, { metadata }));
  },
};
