import { isTrue } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyFor } from '../../../api/key';
import { MapiMachines } from '../api/kinds';
import { Nodes } from '../../../api/kinds/node';
import { INSTANCE_STATE_ANNOTATION, MAPI_MACHINE_FINALIZER } from '../api/names';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, isDeleting, withoutFinalizer } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { phaseOf } from './phase';
import { patchMachine, stateName } from './provision';
import * as rules from './rules';
import { writeStatus } from './status';
import { REQUEUE_MS, type Work } from './work';

export const deletionGuards = {
  deleting: ({ object }: Work): boolean => isDeleting(object),
  notDrained: ({ object }: Work): boolean => !isTrue(object.status?.conditions, 'Drained'),
  preTerminateHook: ({ object }: Work): boolean => Boolean(object.spec.lifecycleHooks?.preTerminate?.length),
};

export const deletionActions = {
  markDeleting(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.DELETING, { machine: reconcile.name });
    writeStatus(work, reconcile, { phase: phaseOf(work, reconcile) });
  },
  awaitDrain: (_: Work, reconcile: Reconcile): void => reconcile.note(rules.AWAITS_DRAIN, { machine: reconcile.name }),
  awaitHook({ object }: Work, reconcile: Reconcile): void {
    const hooks = object.spec.lifecycleHooks?.preTerminate?.map(({ name, owner }) => `${name} of ${owner}`);
    reconcile.note(rules.AWAITS_HOOK, { machine: reconcile.name, hooks: hooks?.join(', ') ?? '' });
  },
  terminate(work: Work, reconcile: Reconcile): void {
    const { providerId } = required(work.instance);
    reconcile.cloud(
      (cloud, origin) => cloud.terminateById(providerId, origin),
      (after) => void (work.instance = after ?? work.instance),
    );
  },
  awaitTermination(work: Work, reconcile: Reconcile): void {
    const first = annotationOf(work.object, INSTANCE_STATE_ANNOTATION) !== stateName(work);
    reconcile.note(rules.AWAITS_TERMINATION, { machine: reconcile.name }, { untilMs: work.instance?.changesAtMs });
    reconcile.requeueAfter(REQUEUE_MS);
    if (!first) return;
    reconcile.note(rules.TERMINATED, { machine: reconcile.name });
    reconcile.event(work.object, 'Normal', 'Delete', `Deleted machine ${reconcile.name}`);
    patchMachine(work, reconcile, { metadata: { annotations: { [INSTANCE_STATE_ANNOTATION]: stateName(work) } } });
  },
  deleteNode({ object }: Work, reconcile: Reconcile): void {
    const name = object.status?.nodeRef?.name ?? '';
    const about = [keyFor(Nodes, undefined, name, reconcile.nodeServer)];
    reconcile.note(rules.NODE_DELETED, { machine: reconcile.name, node: name }, { about });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.on(reconcile.nodeServer).delete(Nodes, { metadata: { name } })),
    );
  },
  release({ object }: Work, reconcile: Reconcile): void {
    const finalizers = withoutFinalizer(object, MAPI_MACHINE_FINALIZER);
    reconcile.note(rules.RELEASED, { machine: reconcile.name });
    reconcile.log(`${reconcile.name}: machine deletion successful`);
    reconcile.write((client) => client.update(MapiMachines, mergePatch(object, { metadata: { finalizers } })));
  },
};
