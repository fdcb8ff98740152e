import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { isDeleting, labelOf, nameOf, withoutFinalizer } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Found } from '../api/contract';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../api/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL } from '../api/names';
import { edit } from '../common/closing';
import { listed } from '../common/conditions';
import { isOwnedBy } from '../common/opening';
import { AWAITS_PART_DELETION, AWAITS_WORKERS, CHILD_DELETED, CLUSTER_RELEASED, PART_DELETED } from './rules';
import type { PartName, Work } from './work';

// Cluster API v1.11.3, cluster_controller.go, reconcileDelete.

export const DESCENDANT_KINDS: readonly Kind[] = [MachineDeployments, CapiMachineSets, CapiMachines];

const RETRY_MS = 5 * SECOND;

function remove({ kind, object }: Found, reconcile: Reconcile): void {
  reconcile.write((client) => ignoring('NotFound', () => client.delete(kind, object)));
}

function deletePart(work: Work, reconcile: Reconcile, name: PartName): void {
  const part = required(work.parts[name]);
  const { kind, object } = part;
  const facts = { cluster: reconcile.name, part: `${kind.kind} ${nameOf(object)}` };
  work.stage = {
    reason: `WaitingFor${name === 'controlPlane' ? 'ControlPlane' : 'Infrastructure'}Deletion`,
    message: `Waiting for ${kind.kind} to be deleted`,
  };
  reconcile.note(isDeleting(object) ? AWAITS_PART_DELETION : PART_DELETED, facts, { about: [keyOf(kind, object)] });
  if (!isDeleting(object)) remove(part, reconcile);
}

export const deletionGuards = {
  ownsLivingChild: ({ children }: Work): boolean => children.length > 0,
  workersRemain: ({ descendants }: Work): Verdict => given(descendants.length > 0, { left: descendants.length }),
  controlPlaneExists: ({ parts }: Work): boolean => parts.controlPlane !== undefined,
  infrastructureExists: ({ parts }: Work): boolean => parts.infrastructure !== undefined,
};

export const deletionActions = {
  listDescendants(work: Work, { view, namespace, name }: Reconcile): void {
    const { object: cluster } = work;
    work.descendants = DESCENDANT_KINDS.flatMap((kind) =>
      view
        .select(kind, namespace, { matchLabels: { [CLUSTER_NAME_LABEL]: name } })
        // A control plane takes its own Machines with it.
        .filter((object) => !cluster.spec?.controlPlaneRef || labelOf(object, CONTROL_PLANE_LABEL) === undefined)
        .map((object) => ({ kind, object })),
    );
    work.children = work.descendants.filter(({ object }) => isOwnedBy(object, cluster) && !isDeleting(object));
  },
  deleteChild({ children }: Work, reconcile: Reconcile): void {
    const child = required(children.shift());
    const facts = { cluster: reconcile.name, child: `${child.kind.kind} ${nameOf(child.object)}` };
    reconcile.note(CHILD_DELETED, facts, { about: [keyOf(child.kind, child.object)] });
    remove(child, reconcile);
  },
  awaitWorkers(work: Work, reconcile: Reconcile): void {
    const left = DESCENDANT_KINDS.map((kind) => ({
      kind,
      objects: work.descendants.filter((one) => one.kind === kind).map(({ object }) => object),
    })).filter(({ objects }) => objects.length > 0);
    const lines = left.map(
      ({ kind, objects }) =>
        `* ${kind.kind === 'Machine' ? 'Worker ' : ''}${kind.kind}s: ${listed(objects.map(nameOf), 5)}`,
    );
    work.stage = { reason: 'WaitingForWorkersDeletion', message: lines.join('\n') };
    const { kind, objects } = required(left.at(-1));
    const because = objects.slice(0, 3).map((object) => keyOf(kind, object));
    reconcile.note(AWAITS_WORKERS, { cluster: reconcile.name, kind: kind.kind, left: objects.length, because });
    reconcile.pollAfter(RETRY_MS);
  },
  deleteControlPlane: (work: Work, reconcile: Reconcile): void => deletePart(work, reconcile, 'controlPlane'),
  deleteInfrastructure: (work: Work, reconcile: Reconcile): void => deletePart(work, reconcile, 'infrastructure'),
  release(work: Work, reconcile: Reconcile): void {
    work.stage = { reason: 'DeletionCompleted', message: 'Deletion completed' };
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: CLUSTER_RELEASED, facts: { cluster: reconcile.name } };
  },
};
