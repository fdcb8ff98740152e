import { keyOf, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { nameOf } from '../../../api/object';
import { matches } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { MachineConfigPools, type MachineConfigPool } from '../api/kinds';
import { chart, isAvailable, type Work } from './chart';

/** machine-config-operator 4.18, pkg/controller/node/node_controller.go, defaultUpdateDelay. */
const UPDATE_DELAY_MS = 5 * SECOND;

function everyPool({ verb, server, object: node, previous }: WatchEvent<Node>, around: Surroundings): Key[] {
  const same =
    previous?.metadata.labels === node.metadata.labels && previous && isAvailable(previous) === isAvailable(node);
  const pools = verb === 'update' && same ? [] : around.viewOf(server).list(MachineConfigPools);
  return pools.map((pool) => keyOf(MachineConfigPools, pool, server));
}

/** `master` goes before a custom pool, and that before `worker`. The same file, getPoolsForNode. */
function precedence(pool: MachineConfigPool): number {
  return { master: 0, worker: 2 }[nameOf(pool)] ?? 1;
}

function selects({ spec }: MachineConfigPool, node: Node): boolean {
  return !!spec?.nodeSelector && matches(spec.nodeSelector, node.metadata.labels);
}

export default defineController<Work>({
  name: 'machine-config-pool',
  title: 'MachineConfigPool controller',
  about: 'Counts the Nodes of each MachineConfigPool, and how many of them are ready.',
  chart,
  reconciles: MachineConfigPools,
  watches: [watch(Nodes, everyPool)],
  restMs: () => UPDATE_DELAY_MS,
  begin(reconcile: Reconcile): Work | undefined {
    const pool = reconcile.own(MachineConfigPools);
    if (!pool) return undefined;
    const rivals = reconcile.view.list(MachineConfigPools).filter((other) => precedence(other) < precedence(pool));
    const nodes = reconcile.view
      .list(Nodes)
      .filter((node) => selects(pool, node) && !rivals.some((rival) => selects(rival, node)));
    return { pool, nodes };
  },
});
