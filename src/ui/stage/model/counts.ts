import type { Machine, MachineDeployment, MachineSet } from '../../../api/cluster-api/types';
import { isTrue } from '../../../api/conditions';
import { CURRENT_CONFIG_VERSION, CURRENT_TEMPLATE } from '../../../api/hypershift/names';
import type { NodePool } from '../../../api/hypershift/types';
import { MAIN_SERVER } from '../../../api/key';
import { servesV1beta2 } from '../../../api/kinds/cluster-api';
import { annotationOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { plural } from '../../../engine/rule';
import { isMapi, type AnySet } from './objects';
import type { Sight } from './sight';
import type { Member } from './tiles';
import type { Chip, Count } from './types';

// What is true, beside what each object's status reports. Each count follows its own API's definition.

const UPDATING = ['UpdatingVersion', 'UpdatingConfig', 'UpdatingPlatformMachineTemplate'];

function isAvailable({ machine, nodeReady }: Member): boolean {
  const { spec, status } = machine as Machine;
  return nodeReady && (!spec?.minReadySeconds || isTrue(status?.conditions, 'Available'));
}

function isCurrent(deployment: MachineDeployment, set: MachineSet): boolean {
  const [wanted, had] = [deployment, set].map(({ spec }): string => {
    const { infrastructureRef, bootstrap, version, failureDomain } = spec?.template?.spec ?? {};
    const bootstrapName = bootstrap?.configRef?.name ?? bootstrap?.dataSecretName;
    return JSON.stringify([infrastructureRef?.name, bootstrapName, version, failureDomain]);
  });
  return wanted === had;
}

/** The Machines of the deployment's newest set that has its template. */
export function upToDate(deployment: MachineDeployment, sets: readonly [AnySet, Member[]][]): Member[] {
  return sets.findLast(([set]): boolean => isCurrent(deployment, set as MachineSet))?.[1] ?? [];
}

export function setCounts(set: AnySet, members: readonly Member[]): Count[] {
  const actual = isMapi(set) ? count(members, ({ tile }): boolean => !tile.deleting) : members.length;
  return [{ label: 'machines', actual, reported: set.status?.replicas }];
}

export function deploymentCounts(
  { api }: Sight,
  { metadata, status }: MachineDeployment,
  members: readonly Member[],
  current: readonly Member[],
): Count[] {
  const hosted = api.nodeServerOf(metadata.namespace) !== MAIN_SERVER;
  // HyperShift reads v1beta1 in every release.
  const old = hosted || !servesV1beta2(api.profileOf(MAIN_SERVER, metadata.namespace));
  const v1beta1 = status?.deprecated?.v1beta1;
  const reported = (value: number | undefined): number | undefined =>
    status?.replicas === undefined ? undefined : (value ?? 0);
  return [
    { label: 'machines', actual: members.length, reported: status?.replicas },
    {
      label: 'updated',
      actual: current.length,
      reported: reported(old ? v1beta1?.updatedReplicas : status?.upToDateReplicas),
    },
    {
      label: 'available',
      actual: count(members, (member): boolean => isAvailable(member) && (old || !member.tile.deleting)),
      reported: reported(old ? v1beta1?.availableReplicas : status?.availableReplicas),
    },
  ];
}

/** Whether the counts that stand now came from a write that the controller recorded as mixed, and how. */
export function mixedReading({ history, writeCount }: Sight, { metadata }: MachineDeployment): string | undefined {
  const { mix } = history.groups.get(metadata.uid)?.readings.findLast(({ index }): boolean => index < writeCount) ?? {};
  if (!mix) return undefined;
  return `One status write mixed two readings of the new set: “machines” counted ${mix.inCache} there, from the cache, and “updated” ${mix.inReply}, from the server.`;
}

export function poolCounts(pool: NodePool, members: readonly Member[]): Count[] {
  return [{ label: 'nodes', actual: count(members, isAvailable), reported: pool.status?.replicas }];
}

/** What the pool says of its rollout, and whether that is so. */
export function poolVerdict(pool: NodePool, deployment: MachineDeployment | undefined, outdated: number): Chip[] {
  if (UPDATING.some((type): boolean => isTrue(pool.status?.conditions, type)))
    return [{ label: 'reports: updating', tone: 'plain' }];
  const spec = deployment?.spec?.template?.spec;
  const recorded =
    annotationOf(pool, CURRENT_TEMPLATE) === spec?.infrastructureRef?.name &&
    spec?.bootstrap?.dataSecretName?.endsWith(annotationOf(pool, CURRENT_CONFIG_VERSION) ?? '');
  if (!recorded || outdated === 0) return [];
  const remain = `${plural(outdated, 'old machine')} ${outdated === 1 ? 'remains' : 'remain'}`;
  return [{ label: `reports finished, but ${remain}`, tone: 'alarm' }];
}
