import { keyFor, keyOf, type Key } from '../../../api/key';
import { MapiMachines, MapiMachineSets } from '../api/kinds';
import type { MapiMachine } from '../api/types';
import { controllerOf, isDeleting } from '../../../api/object';
import { isEmptySelector, matches } from '../../../api/selector';
import { defineController, restForSize, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { noticeDifferences } from '../notices';
import { RESYNC_MS } from '../upstream';
import { chart } from './chart';
import type { Work } from './steps';

/** Upstream wakes on every change. A reconcile costs as much as the set is large, so we skip those that alter no count. */
function altersCounts({ verb, object, previous }: WatchEvent<MapiMachine>): boolean {
  if (verb !== 'update' || !previous) return true;
  const [before, after] = [previous.status, object.status];
  // The node link's writes, which tell of readiness, leave the phase alone.
  const statusMatters =
    before?.phase === after?.phase ? after !== before && !!after?.nodeRef : after?.phase === 'Failed';
  return (
    statusMatters ||
    object.metadata.labels !== previous.metadata.labels ||
    object.metadata.ownerReferences !== previous.metadata.ownerReferences ||
    isDeleting(object) !== isDeleting(previous)
  );
}

function setsOf(event: WatchEvent<MapiMachine>, around: Surroundings): Key[] {
  if (!altersCounts(event)) return [];
  const { object, previous, server } = event;
  const { namespace, labels } = object.metadata;
  const owners = [controllerOf(object), previous && controllerOf(previous)].flatMap((owner): Key[] =>
    owner?.kind === MapiMachineSets.kind ? [keyFor(MapiMachineSets, namespace, owner.name, server)] : [],
  );
  if (controllerOf(object)) return owners;
  const suitors = around
    .viewOf(server)
    .list(MapiMachineSets, namespace)
    .filter(({ spec }) => !isEmptySelector(spec.selector) && matches(spec.selector, labels));
  return [...owners, ...suitors.map((set) => keyOf(MapiMachineSets, set, server))];
}

export default defineController<Work>({
  name: 'mapi-machineset',
  title: 'Machine API MachineSet controller',
  about: 'Creates and deletes Machines until a set has as many as it wants.',
  chart,
  reconciles: MapiMachineSets,
  watches: [watch(MapiMachines, setsOf)],
  resyncMs: RESYNC_MS,
  restMs: ({ members }) => restForSize(members.length),
  begin(reconcile: Reconcile): Work | undefined {
    const object = reconcile.own(MapiMachineSets);
    if (!object) return undefined;
    noticeDifferences(object, object.spec.template?.spec, reconcile);
    return { object, members: [], orphans: [], ranking: [], sent: 0 };
  },
});
