import { CURRENT_CONFIG_VERSION, MAX_UNAVAILABLE, TARGET_CONFIG_VERSION } from '../api/names';
import { keyFor, MAIN_SERVER, type Key } from '../../../api/key';
import { CapiMachines, CapiMachineSets } from '../../cluster-api/api/kinds';
import { Nodes, type Node } from '../../../api/kinds/node';
import { Pods } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, isDeleting, nameOf } from '../../../api/object';
import { defineController, watch, type Surroundings } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { DAEMON_POD_PREFIX } from '../machine-config';
import { machineOf } from '../pools';
import { chart } from './chart';
import type { Work } from './steps';

function setOf(node: Node | undefined, server: string, around: Surroundings): Key[] {
  const machine = node && server !== MAIN_SERVER ? machineOf(node, around) : undefined;
  const owner = machine && controllerOf(machine);
  return owner ? [keyFor(CapiMachineSets, machine.metadata.namespace, owner.name)] : [];
}

export default defineController<Work>({
  name: 'inplace-upgrader',
  title: 'In-place upgrader',
  about: "Takes an InPlace pool's Nodes to a new config, a few at a time, on the same Machines.",
  chart,
  reconciles: CapiMachineSets,
  watches: [
    watch(Nodes, ({ object, server }, around) => setOf(object, server, around)),
    watch(Pods, ({ object, server }, around) =>
      nameOf(object).startsWith(DAEMON_POD_PREFIX)
        ? setOf(around.viewOf(server).get(Nodes, undefined, object.spec.nodeName ?? ''), server, around)
        : [],
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(CapiMachineSets);
    const target = annotationOf(set, TARGET_CONFIG_VERSION);
    if (!set || !target || target === annotationOf(set, CURRENT_CONFIG_VERSION) || isDeleting(set)) return undefined;
    const nodes = reconcile.view
      .ownedBy(CapiMachines, set)
      .flatMap(({ status }): Node | [] => reconcile.nodeView.get(Nodes, undefined, status?.nodeRef?.name ?? '') ?? []);
    const maxUnavailable = Number(annotationOf(set, MAX_UNAVAILABLE)) || 1;
    return { set, target, maxUnavailable, nodes, toStart: [], needingDaemon: [], spentDaemons: [] };
  },
});
