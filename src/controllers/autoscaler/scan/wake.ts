import { autoscalerContainer } from '../api/deployment';
import { CAPI_GROUP, INFRA_GROUP } from '../../cluster-api/api/names';
import { MAIN_SERVER, type Key } from '../../../api/key';
import { isA, type Kind } from '../../../api/kind';
import { ConfigMaps } from '../../../api/kinds/core';
import { isInfraTemplateKind } from '../../cluster-api/api/infrastructure';
import { Nodes } from '../../../api/kinds/node';
import { Claims, CsiNodes, StorageClasses, Volumes } from '../../../api/kinds/storage';
import { DaemonSets, Deployments, isUnschedulable, PodDisruptionBudgets, Pods } from '../../../api/kinds/workloads';
import { MAPI_GROUP } from '../../machine-api/api/names';
import { nameOf } from '../../../api/object';
import { watch, type Surroundings, type Watch, type WatchEvent } from '../../../runtime/controller';
import { PRIORITY_CONFIG_MAP } from '../scale-up/expanders';
import type { Memory } from './work';

/** The autoscalers that are running, by the key of their Deployment. */
export function running(): Map<Key, Memory> {
  return new Map();
}

const WORKLOAD_KINDS = new Set(
  [Nodes, Pods, DaemonSets, PodDisruptionBudgets, ConfigMaps, Claims, Volumes, StorageClasses, CsiNodes].map(
    ({ id }) => id,
  ),
);

function isRead(kind: Kind): boolean {
  const ofMachines = kind.group === MAPI_GROUP || kind.group === CAPI_GROUP;
  return (
    WORKLOAD_KINDS.has(kind.id) ||
    isInfraTemplateKind(kind) ||
    (ofMachines && /^Machine(Set|Deployment)?$/.test(kind.kind))
  );
}

function concerns({ nodeServer, options, panicked }: Memory, { server, kind, object }: WatchEvent): boolean {
  const maps = [PRIORITY_CONFIG_MAP, panicked && options.statusName];
  if (kind.id === ConfigMaps.id && !maps.includes(nameOf(object))) return false;
  if (WORKLOAD_KINDS.has(kind.id)) return server === nodeServer;
  const read = kind.group === options.apiGroup || kind.group === INFRA_GROUP || options.provider === 'openshift';
  return server === MAIN_SERVER && read;
}

/** Tells each autoscaler that its next scan cannot be skipped. Only those whose plan changes are woken. */
function noteChange(event: WatchEvent, around: Surroundings): Key[] {
  const woken: Key[] = [];
  for (const [key, memory] of around.memory(running)) {
    if (!concerns(memory, event)) continue;
    const { loop, hosts, options, clock } = memory;
    let sooner = loop.noteChange(clock.nowMs);
    const { object, previous } = event;
    if (isA(Pods, object)) {
      hosts.delete(object.spec.nodeName ?? '');
      const turned =
        event.verb !== 'delete' && isUnschedulable(object) && !(isA(Pods, previous) && isUnschedulable(previous));
      if (turned && options.frequentLoops) sooner = loop.hurry(clock.nowMs) || sooner;
    } else if (event.kind.id === Nodes.id) hosts.delete(nameOf(event.object));
    if (sooner) woken.push(key);
  }
  return woken;
}

export const watches: readonly Watch[] = [
  watch(Deployments, ({ key, server, object, previous }): Key[] => {
    return server === MAIN_SERVER && [object, previous].some((version) => version && autoscalerContainer(version))
      ? [key]
      : [];
  }),
  watch(isRead, noteChange),
];
