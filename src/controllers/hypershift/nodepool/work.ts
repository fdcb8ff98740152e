import type { InfraTemplate, Machine, MachineDeployment } from '../../cluster-api/api/types';
import { withConditions, type Condition } from '../../../api/conditions';
import type { HostedCluster, NodePool } from '../api/types';
import { keyFor, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { CapiMachineSets, MachineDeployments } from '../../cluster-api/api/kinds';
import type { InfraProvider } from '../../cluster-api/api/infrastructure';
import type { ConfigMap } from '../../../api/kinds/core';
import { mergePatch, withField } from '../../../api/merge-patch';
import type { KubeObject, Manifest } from '../../../api/object';
import type { Companion, Reconcile } from '../../../runtime/reconcile';
import type { Lookup } from '../scale-from-zero/lookup';
import type { Provider } from '../scale-from-zero/provider';
import type { Reading } from './completeness';
import type { Completion } from './completeness-rules';
import { keepsIdleConditions } from './switches';

/** What a pool's Machines should be made from. A change to any of it is a rollout. */
export interface Target {
  version: string;
  /** Of the machine config and the names of the pull secret, the trust bundle and the OS stream. */
  configHash: string;
  /** Of that, the release and the cluster's global settings. It names the Secrets. */
  configVersionHash: string;
  tokenSecret: string;
  userDataSecret: string;
  spot: boolean;
  /** Absent on a platform that is not simulated. */
  template?: MachineTemplate;
}

export interface MachineTemplate {
  name: string;
  infra: InfraProvider;
  instanceType: string;
  spec: Record<string, unknown>;
  /** Its name does not follow its spec, so a change is written over it. */
  keepsName: boolean;
}

/** A copy of one of the pool's configs that is missing, stale or no longer wanted. */
export interface MirrorChange {
  name: string;
  has?: ConfigMap;
  wants?: Manifest<ConfigMap>;
}

/** A MachineDeployment, or the bare MachineSet of an InPlace pool, which has a subset of its fields. */
export type Child = MachineDeployment;

/** What every reconcile starts from. */
export interface Start {
  /** As the reconcile read it. */
  stored: NodePool;
  /** With what the reconcile has worked out so far. It is saved once, at the end. */
  pool: NodePool;
  /** The control-plane namespace. */
  namespace: string;
  cluster: HostedCluster | undefined;
  /** As last read or written. */
  child: Child | undefined;
  machines: Machine[];
}

/** The rest is filled in by the state named beside it, before any later one reads it. */
export interface Work extends Start {
  /** `findTarget`. */
  target?: Target;
  /** `findTarget`: the provider for this pool's platform, if the operator has it. */
  provider?: Provider;
  /** `listNeeds`. */
  staleMirrors: MirrorChange[];
  missingSecrets: string[];
  unusedTemplates: InfraTemplate[];
  template?: InfraTemplate;
  editedTemplate?: InfraTemplate;
  unlabelled: Machine[];
  /** `planChild`. */
  wanted?: Manifest<Child>;
  /** `readDeployment`. */
  reading?: Reading;
  /** `recordCompletion`: the facts of a rollout that this reconcile found finished. */
  completion?: Completion;
  /** `askProvider`. */
  lookup?: Companion<Lookup>;
  /** `listLeftovers`. */
  leftovers: { kind: Kind; object: KubeObject }[];
}

export function isInPlace({ spec }: NodePool): boolean {
  return spec.management.upgradeType === 'InPlace';
}

export function childKind(pool: NodePool): Kind<Child> {
  return isInPlace(pool) ? CapiMachineSets : MachineDeployments;
}

export function childKey({ pool, namespace }: Start): Key {
  return keyFor(childKind(pool), namespace, pool.metadata.name);
}

/** Such as `MachineSet workers`. */
export function childLabel({ pool }: Start): string {
  return `${childKind(pool).kind} ${pool.metadata.name}`;
}

/** It says only that nothing is going on, or amiss. */
function isIdle({ type, status, reason }: Condition): boolean {
  return type === 'ValidArchPlatform'
    ? status === 'True'
    : type.startsWith('Updating') && status === 'False' && !reason;
}

export function removeConditions(work: Work, types: readonly string[]): void {
  const conditions = work.pool.status?.conditions;
  if (conditions?.some(({ type }) => types.includes(type)))
    work.pool = mergePatch(work.pool, {
      status: { conditions: conditions.filter(({ type }) => !types.includes(type)) },
    });
}

export function setConditions(work: Work, reconcile: Reconcile, wanted: readonly Condition[]): void {
  const dropped = reconcile.switchValue(keepsIdleConditions) ? [] : wanted.filter(isIdle);
  removeConditions(
    work,
    dropped.map(({ type }) => type),
  );
  const { metadata, status } = work.pool;
  const complete = wanted
    .filter((condition) => !dropped.includes(condition))
    .map((condition) => withField(condition, 'reason', condition.reason ?? 'AsExpected'));
  const conditions = withConditions(status?.conditions, complete, reconcile.now, metadata.generation);
  work.pool = mergePatch(work.pool, { status: { replicas: status?.replicas ?? 0, conditions } });
}
