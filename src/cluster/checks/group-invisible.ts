import { MAIN_SERVER, type Key } from '../../api/key';
import { isA } from '../../api/kind';
import { ARCH_LABEL, INSTANCE_TYPE_LABEL, OS_LABEL, ROLE_LABEL_PREFIX } from '../../api/kinds/node';
import {
  addResources,
  byNodeName,
  DaemonSets,
  Deployments,
  isUnschedulable,
  Pods,
  priorityOf,
  requestsOf,
  resourcesOf,
} from '../../api/kinds/workloads';
import { matches } from '../../api/selector';
import { allocatableOf, reservationOn } from '../../cloud/room';
import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import { plural } from '../../engine/rule';
import { declaredOn } from '../../model/autoscaling';
import type { Group } from '../../model/group';
import type { Check, Watch, Watched } from '../check';
import { fits, type EmptyNode } from '../empty-node';

const LOOK_MS = 5 * SECOND;

function nodeOf({ api, cloud }: Watched, group: Group, server: string): EmptyNode | undefined {
  const { instanceType = '', nodeTemplate } = group;
  const size = nodeTemplate.platform ? cloud.instanceType(nodeTemplate.platform, instanceType) : nodeTemplate.size;
  if (!size) return undefined;
  const declared = declaredOn(group.object);
  const room = resourcesOf(allocatableOf(size, reservationOn(api.installation, server)));
  for (const { spec } of api.view(server).list(DaemonSets))
    if (matches({ matchLabels: spec.template.spec.nodeSelector }, { [OS_LABEL]: 'linux' }))
      addResources(room, requestsOf(spec.template), -1);
  return {
    labels: {
      [OS_LABEL]: 'linux',
      ...nodeTemplate.labels,
      ...declared.labels,
      [ARCH_LABEL]: size.arch,
      [INSTANCE_TYPE_LABEL]: instanceType,
      [`${ROLE_LABEL_PREFIX}worker`]: '',
    },
    taints: [...(nodeTemplate.taints ?? []), ...declared.taints],
    room,
  };
}

/** The empty autoscaled groups that pending pods would fit, each with how many. */
function neededGroups(world: Watched): [Group, number][] {
  const { api, model } = world;
  return model.autoscalers().flatMap((autoscaler) => {
    const { nodeServer, priorityCutoff } = autoscaler;
    const pending = api.view(nodeServer).lookup(Pods, byNodeName, '');
    const pods = pending.filter((pod) => isUnschedulable(pod) && priorityOf(pod) >= priorityCutoff);
    return (pods.length > 0 ? model.groupsUnder(autoscaler) : []).flatMap((group): [Group, number][] => {
      const node = group.desired ? undefined : nodeOf(world, group, nodeServer);
      const helped = node ? count(pods, (pod) => fits(pod, node, nodeServer !== MAIN_SERVER)) : 0;
      return helped > 0 ? [[group, helped]] : [];
    });
  });
}

interface Memory {
  /** Since when each has been hidden. Capacity follows a new group by a moment, so it must outlast a scan. */
  suspected: Map<Key, number>;
  reported: Set<Key>;
  looking: boolean;
}

function lookSoon(watch: Watch<Memory>): void {
  if (!watch.memory.looking) watch.later(LOOK_MS, look);
  watch.memory.looking = true;
}

function look(watch: Watch<Memory>): void {
  const { engine, model, memory } = watch;
  const { suspected, reported } = memory;
  memory.looking = false;
  const { nowMs } = engine.clock;
  const scanMs = Math.max(0, ...model.autoscalers().map((autoscaler) => autoscaler.scanMs));
  const hidden = new Map<Key, number>();
  for (const [{ key, name }, helped] of neededGroups(watch)) {
    // What the autoscaler itself made of the group at its last scan.
    const unseen = engine.trace.badgeAt(key, 'unseen');
    const sinceMs = suspected.get(key) ?? nowMs;
    if (unseen) hidden.set(key, sinceMs);
    if (!unseen || nowMs - sinceMs <= scanMs) lookSoon(watch);
    else if (!reported.has(key)) {
      reported.add(key);
      watch.report(
        `${plural(helped, 'pending pod')} would fit a Node of ${name}, but the autoscaler does not know that group: ${unseen.detail ?? unseen.label}.`,
        key,
      );
    }
  }
  memory.reported = new Set([...reported].filter((key) => hidden.has(key)));
  memory.suspected = hidden;
}

const check: Check<Memory> = {
  name: 'group-invisible',
  about: 'Pods wait, and an empty group that would fit them is unknown to the autoscaler.',
  newMemory: () => ({ suspected: new Map(), reported: new Set(), looking: false }),
  onWrite({ kind, object }, watch) {
    const bears = isA(Pods, object)
      ? isUnschedulable(object)
      : kind === Deployments.id || watch.model.isGroupKind(kind);
    if (bears) lookSoon(watch);
  },
};

export default check;
