import { autoscalerContainer } from '../api/deployment';
import { keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import { isA, type Kind } from '../../../api/kind';
import { ClusterAutoscalers, MachineAutoscalers } from '../api/kinds';
import { MapiMachineSets } from '../../machine-api/api/kinds';
import { Deployments } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { defineController, watch, type Surroundings } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import type { Work } from './steps';

function keysOfAll(kind: Kind, around: Surroundings): Key[] {
  return around
    .viewOf(MAIN_SERVER)
    .list(kind)
    .map((object) => keyOf(kind, object));
}

export default defineController<Work>({
  name: 'autoscaler-operator',
  title: 'Cluster autoscaler operator',
  about: "Runs the autoscaler for a ClusterAutoscaler, and writes each MachineAutoscaler's bounds on its MachineSet.",
  chart,
  reconciles: ({ id }: Kind) => id === ClusterAutoscalers.id || id === MachineAutoscalers.id,
  watches: [
    watch(Deployments, ({ object, verb }, around): Key[] => {
      if (!autoscalerContainer(object)) return [];
      return [
        ...keysOfAll(ClusterAutoscalers, around),
        ...(verb === 'update' ? [] : keysOfAll(MachineAutoscalers, around)),
      ];
    }),
    watch(MapiMachineSets, ({ verb, object, previous }, around): Key[] => {
      const sameAuthority = object.status?.authoritativeAPI === previous?.status?.authoritativeAPI;
      if (verb === 'update' && sameAuthority && object.metadata.annotations === previous?.metadata.annotations)
        return [];
      return around
        .viewOf(MAIN_SERVER)
        .list(MachineAutoscalers)
        .filter(({ spec }) => spec?.scaleTargetRef?.name === nameOf(object))
        .map((autoscaler) => keyOf(MachineAutoscalers, autoscaler));
    }),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    if (reconcile.server !== MAIN_SERVER) return undefined;
    const object = reconcile.own(reconcile.kind);
    if (isA(ClusterAutoscalers, object)) return { object, clusterAutoscaler: object };
    return isA(MachineAutoscalers, object) ? { object, machineAutoscaler: object } : undefined;
  },
});
