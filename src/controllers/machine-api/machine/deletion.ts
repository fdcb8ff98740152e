import { isTrue } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyFor } from '../../../api/key';
import { MapiMachines } from '../../../api/kinds/machine-api';
import { Nodes } from '../../../api/kinds/node';
import { INSTANCE_STATE_ANNOTATION, MAPI_MACHINE_FINALIZER } from '../../../api/machine-api/names';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, isDeleting, withoutFinalizer } from '../../../api/object';
import type { Pass } from '../../runtime/pass';
import { patchMachine, stateName } from './provision';
import * as rules from './rules';
import { writeStatus } from './status';
import { findInstance, REQUEUE_MS, type Work } from './work';

export const deletionGuards = {
  deleting: ({ object }: Work): boolean => isDeleting(object),
  notDrained: ({ object }: Work): boolean => !isTrue(object.status?.conditions, 'Drained'),
  preTerminateHook: ({ object }: Work): boolean => Boolean(object.spec.lifecycleHooks?.preTerminate?.length),
};

export const deletionActions = {
  markDeleting(work: Work, pass: Pass): void {
    pass.note(rules.DELETING, { machine: pass.name });
    writeStatus(work, pass, { phase: 'Deleting' });
  },
  awaitDrain: (_: Work, pass: Pass): void => pass.note(rules.AWAITS_DRAIN, { machine: pass.name }),
  awaitHook({ object }: Work, pass: Pass): void {
    const hooks = object.spec.lifecycleHooks?.preTerminate?.map(({ name, owner }): string => `${name} of ${owner}`);
    pass.note(rules.AWAITS_HOOK, { machine: pass.name, hooks: hooks?.join(', ') ?? '' });
  },
  terminate(work: Work, pass: Pass): void {
    pass.cloud((cloud, origin): void => {
      const found = findInstance(cloud, work.object, pass);
      if (found) cloud.terminate(found, origin);
      work.instance = found && { ...found };
    });
  },
  awaitTermination(work: Work, pass: Pass): void {
    const first = annotationOf(work.object, INSTANCE_STATE_ANNOTATION) !== stateName(work);
    pass.note(rules.AWAITS_TERMINATION, { machine: pass.name }, { untilMs: work.instance?.changesAtMs });
    pass.requeueAfter(REQUEUE_MS);
    if (!first) return;
    pass.note(rules.TERMINATED, { machine: pass.name });
    pass.event(work.object, 'Normal', 'Delete', `Deleted machine ${pass.name}`);
    patchMachine(work, pass, { metadata: { annotations: { [INSTANCE_STATE_ANNOTATION]: stateName(work) } } });
  },
  deleteNode({ object }: Work, pass: Pass): void {
    const name = object.status?.nodeRef?.name ?? '';
    const about = [keyFor(Nodes, undefined, name, pass.nodeServer)];
    pass.note(rules.NODE_DELETED, { machine: pass.name, node: name }, { about });
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown => client.on(pass.nodeServer).delete(Nodes, { metadata: { name } })),
    );
  },
  release({ object }: Work, pass: Pass): void {
    const finalizers = withoutFinalizer(object, MAPI_MACHINE_FINALIZER);
    pass.note(rules.RELEASED, { machine: pass.name });
    pass.log(`${pass.name}: machine deletion successful`);
    pass.write((client): unknown => client.update(MapiMachines, mergePatch(object, { metadata: { finalizers } })));
  },
};
