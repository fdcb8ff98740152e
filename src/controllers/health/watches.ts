import { keyOf, MAIN_SERVER, type Key } from '../../api/key';
import type { Kind } from '../../api/kind';
import { byNodeRef, Nodes } from '../../api/kinds/node';
import { nameOf, type KubeObject } from '../../api/object';
import { matches, type LabelSelector } from '../../api/selector';
import { watch, type Surroundings, type Watch } from '../../runtime/controller';

type Check = KubeObject & { spec: { selector?: LabelSelector } };
type Machine = KubeObject & { status?: { nodeRef?: { name: string } } };

/** Wakes the checks that select a changed Machine, or the Machine of a changed Node. */
export function watchTargets<C extends Check, M extends Machine>(checks: Kind<C>, machines: Kind<M>): Watch[] {
  const selecting = ({ metadata }: M, server: string, around: Surroundings): Key[] =>
    around
      .viewOf(server)
      .list(checks, metadata.namespace)
      .filter(({ spec }) => matches(spec?.selector, metadata.labels))
      .map((check) => keyOf(checks, check, server));
  return [
    watch(machines, ({ server, object, previous = object }, around) =>
      [object, previous].flatMap((machine) => selecting(machine, server, around)),
    ),
    watch(Nodes, ({ verb, object: node, previous }, around): Key[] => {
      if (verb === 'update' && node.status === previous?.status) return [];
      const linked = around.viewOf(MAIN_SERVER).lookup<M>(machines, byNodeRef, nameOf(node));
      return linked.flatMap((machine) => selecting(machine, MAIN_SERVER, around));
    }),
  ];
}
