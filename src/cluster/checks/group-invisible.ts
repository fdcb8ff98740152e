import { MAIN_SERVER, type Key } from '../../api/key';
import { infraProviderOf, instanceTypeOf } from '../../api/kinds/infrastructure';
import { ARCH_LABEL, INSTANCE_TYPE_LABEL, ROLE_LABEL_PREFIX, type Node } from '../../api/kinds/node';
import { byNodeName, Deployments, isUnschedulable, Pods, priorityOf, type Pod } from '../../api/kinds/workloads';
import { MAPI_GROUP } from '../../api/machine-api/names';
import { readProviderSpec } from '../../api/machine-api/provider-spec';
import type { MapiMachineSet } from '../../api/machine-api/types';
import { allocatableOf } from '../../cloud/kubelet';
import type { InstanceType } from '../../platforms/platform';
import { declaredLabels, declaredTaints, infraTemplateOf } from '../../controllers/autoscaler/provider/capacity';
import { discover } from '../../controllers/autoscaler/provider/discovery';
import type { Group } from '../../controllers/autoscaler/provider/group';
import { fits, hostOf } from '../../controllers/kubernetes/scheduler/fit';
import { SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import { plural } from '../../engine/rule';
import { runningAutoscalers, type TrueAutoscaler } from '../autoscalers';
import type { Check } from '../check';
import type { World } from '../world';

/** A group must be hidden at two looks this far apart, since capacity annotations follow a new set by a moment. */
const LOOK_MS = 5 * SECOND;

function trueType(
  { cloud, api }: World,
  autoscaler: TrueAutoscaler,
  { kind, object }: Group,
): { type: string; size?: InstanceType } {
  if (kind.group === MAPI_GROUP) {
    const { platform, type, size } = readProviderSpec(
      (object as MapiMachineSet).spec.template?.spec,
      api.installation.platform,
    );
    return { type, size: platform ? cloud.instanceType(platform, type) : size };
  }
  const template = infraTemplateOf(autoscaler, object);
  const type = instanceTypeOf(template?.spec?.template?.spec) ?? '';
  const provider = infraProviderOf(template?.kind);
  return { type, size: provider && cloud.instanceType(provider.platform, type) };
}

function countHelped(world: World, autoscaler: TrueAutoscaler, group: Group, pods: readonly Pod[]): number {
  const { type, size } = trueType(world, autoscaler, group);
  if (!size) return 0;
  const known = {
    ...declaredLabels(autoscaler, group.object),
    [ARCH_LABEL]: size.arch,
    [INSTANCE_TYPE_LABEL]: type,
    [`${ROLE_LABEL_PREFIX}worker`]: '',
  };
  return count(pods, (pod): boolean => {
    // A NodePool's own labels are not on its set, so there a selector is given the benefit of the doubt.
    const labels = { ...(autoscaler.nodeServer !== MAIN_SERVER && pod.spec.nodeSelector), ...known };
    const node: Node = {
      ...group.object,
      metadata: { ...group.object.metadata, labels },
      spec: { taints: declaredTaints(group.object) },
      status: { allocatable: allocatableOf(size) },
    };
    return fits(pod, hostOf(node));
  });
}

function hiddenGroups(world: World): Map<Key, string> {
  const hidden = new Map<Key, string>();
  for (const autoscaler of runningAutoscalers(world)) {
    const pending = world.api.view(autoscaler.nodeServer).lookup(Pods, byNodeName, '');
    const pods = pending.filter(
      (pod): boolean => isUnschedulable(pod) && priorityOf(pod) >= autoscaler.options.priorityCutoff,
    );
    for (const { group, reason, detail, label } of pods.length > 0 ? discover(autoscaler).dropped : []) {
      const helped = group.target === 0 && reason !== 'paused' ? countHelped(world, autoscaler, group, pods) : 0;
      if (helped > 0)
        hidden.set(
          group.key,
          `${plural(helped, 'pending pod')} would fit a Node of ${group.name}, but the autoscaler does not know that group: ${detail ?? label}.`,
        );
    }
  }
  return hidden;
}

const check: Check = {
  name: 'group-invisible',
  about: 'Pods wait, and an empty group that would fit them is unknown to the autoscaler.',
  watch(world, report): void {
    let suspected = new Map<Key, string>();
    let reported = new Set<Key>();
    let looking = false;
    const lookSoon = (): void => {
      if (!looking) world.engine.clock.after(LOOK_MS, look, 'background');
      looking = true;
    };
    const look = (): void => {
      const hidden = hiddenGroups(world);
      looking = false;
      reported = new Set([...reported].filter((key): boolean => hidden.has(key)));
      for (const [key, message] of hidden) {
        if (!suspected.has(key)) lookSoon();
        else if (!reported.has(key)) {
          reported.add(key);
          report(message, key);
        }
      }
      suspected = hidden;
    };
    world.api.onWrite(({ kind, object }): void => {
      const matters =
        kind === Pods.id
          ? isUnschedulable(object as Pod)
          : kind === Deployments.id || /^machine(sets|deployments)\./.test(kind);
      if (matters) lookSoon();
    });
  },
};

export default check;
