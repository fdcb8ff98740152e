import { CLUSTER_NAME_LABEL } from '../api/names';
import type { MachineSet } from '../api/types';
import { keyOf, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { controllerOf, controllerReference, isDeleting, labelOf, type KubeObject } from '../../../api/object';
import { isEmptySelector, matches } from '../../../api/selector';
import { watch, type Watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { ADOPTED } from './rules';

/** What a MachineSet's or a MachineDeployment's selector finds, less what another controller owns. */
export function membersOf<T extends KubeObject>(
  owner: MachineSet,
  kind: Kind<T>,
  reconcile: Reconcile,
): { members: T[]; orphans: T[] } {
  const { selector } = owner.spec;
  const members: T[] = [];
  const orphans: T[] = [];
  for (const candidate of isEmptySelector(selector) ? [] : reconcile.view.select(kind, reconcile.namespace, selector)) {
    const controller = controllerOf(candidate);
    if (controller && controller.uid !== owner.metadata.uid) continue;
    members.push(candidate);
    if (!controller) orphans.push(candidate);
  }
  // An owner on its way out adopts nothing, or it would take back what the garbage collector has just orphaned.
  if (isDeleting(owner)) return { members: members.filter((member) => !orphans.includes(member)), orphans: [] };
  return { members, orphans };
}

export function adopt(owner: KubeObject, kind: Kind, orphan: KubeObject, reconcile: Reconcile): void {
  reconcile.note(ADOPTED, { owner: reconcile.name, orphan: orphan.metadata.name }, { about: [keyOf(kind, orphan)] });
  const others = (orphan.metadata.ownerReferences ?? []).filter(({ uid }) => uid !== owner.metadata.uid);
  reconcile.write((client) =>
    client.patch(kind, orphan, { metadata: { ownerReferences: [...others, controllerReference(owner)] } }),
  );
}

/** Wakes the owners that could adopt an object with no controller. */
export function watchOrphans(kind: Kind, owners: Kind<MachineSet>): Watch {
  return watch(kind, ({ object, server }, around): Key[] => {
    if (controllerOf(object)) return [];
    const { namespace, labels } = object.metadata;
    const couldAdopt = ({ spec }: MachineSet): boolean =>
      spec.clusterName === labelOf(object, CLUSTER_NAME_LABEL) && matches(spec.selector, labels);
    return around
      .viewOf(server)
      .list(owners, namespace)
      .filter(couldAdopt)
      .map((owner) => keyOf(owners, owner, server));
  });
}
