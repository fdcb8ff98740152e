import { PRE_DRAIN_HOOK_PREFIX, PRE_TERMINATE_HOOK_PREFIX } from '../../../api/cluster-api/names';
import type { InfraMachine } from '../../../api/cluster-api/types';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Nodes } from '../../../api/kinds/node';
import { isDeleting, withoutFinalizer } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import type { Pass } from '../../runtime/pass';
import { edit, setConditions } from '../common/closing';
import { oldFlag } from '../common/conditions';
import { clearDrainBadge } from './drain';
import { AWAITS_HOOK, AWAITS_TERMINATION, INFRA_DELETED, MACHINE_RELEASED, NODE_DELETED } from './rules';
import { pauseDeletion, type Work } from './work';

// Cluster API v1.11.3, machine_controller.go, reconcileDelete. Every pass starts again from the top.

function hooks({ object }: Work, prefix: string): string[] {
  return Object.keys(object.metadata.annotations ?? {})
    .filter((key): boolean => key.startsWith(prefix))
    .sort();
}

function awaitHook(work: Work, pass: Pass, name: 'PreDrain' | 'PreTerminate', prefix: string): void {
  const held = hooks(work, prefix);
  pass.note(AWAITS_HOOK, { machine: pass.name, stage: name === 'PreDrain' ? 'drained' : 'terminated', hooks: held });
  work.stage = { reason: `WaitingFor${name}Hook`, message: `Waiting for hooks: ${held.join(', ')}` };
  setConditions(work, pass, [], [oldFlag(`${name}DeleteHookSucceeded`, false, 'WaitingExternalHook')]);
}

export const deletionGuards = {
  /** isDeleteNodeAllowed: without a Node, or when the whole cluster is going, there is nothing to drain for. */
  nodeLeftAlone: ({ object, cluster }: Work): boolean =>
    !object.status?.nodeRef || (cluster !== undefined && isDeleting(cluster)),
  hasPreDrainHook: (work: Work): boolean => hooks(work, PRE_DRAIN_HOOK_PREFIX).length > 0,
  hasPreTerminateHook: (work: Work): boolean => hooks(work, PRE_TERMINATE_HOOK_PREFIX).length > 0,
  infraTerminating: ({ infra }: Work): boolean => infra !== undefined && isDeleting(infra),
  infraExists: ({ infra }: Work): boolean => infra !== undefined,
  nodeDeletionTimedOut({ object }: Work, { clock }: Pass): boolean {
    const timeoutMs = (object.spec.deletion?.nodeDeletionTimeoutSeconds ?? 0) * SECOND;
    return timeoutMs > 0 && clock.ageMs(object.metadata.deletionTimestamp) > timeoutMs;
  },
};

export const deletionActions = {
  startDeletion: (work: Work, pass: Pass): void => pauseDeletion(work, pass, SECOND),
  awaitPreDrainHook: (work: Work, pass: Pass): void => awaitHook(work, pass, 'PreDrain', PRE_DRAIN_HOOK_PREFIX),
  awaitPreTerminateHook: (work: Work, pass: Pass): void =>
    awaitHook(work, pass, 'PreTerminate', PRE_TERMINATE_HOOK_PREFIX),
  passPreDrainHook: (work: Work, pass: Pass): void =>
    setConditions(work, pass, [], [{ type: 'PreDrainDeleteHookSucceeded', status: 'True' }]),
  passPreTerminateHook(work: Work, pass: Pass): void {
    clearDrainBadge(pass);
    setConditions(work, pass, [], [{ type: 'PreTerminateDeleteHookSucceeded', status: 'True' }]);
  },
  deleteInfra(work: Work, pass: Pass): void {
    const [kind, infra] = [work.infraKind as Kind<InfraMachine>, work.infra as InfraMachine];
    pass.note(INFRA_DELETED, { machine: pass.name }, { about: [keyOf(kind, infra)] });
    pass.write((client): unknown => ignoring('NotFound', (): unknown => client.delete(kind, infra)));
  },
  awaitTermination(work: Work, pass: Pass): void {
    pass.note(AWAITS_TERMINATION, { machine: pass.name });
    work.stage = {
      reason: 'WaitingForInfrastructureDeletion',
      message: `Waiting for ${work.infra?.kind} to be deleted`,
    };
  },
  deleteNode(work: Work, pass: Pass): void {
    const node = { metadata: { name: work.object.status?.nodeRef?.name ?? '' } };
    work.stage = { reason: 'DeletingNode' };
    pass.note(NODE_DELETED, { machine: pass.name }, { about: [keyOf(Nodes, node, pass.nodeServer)] });
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown => client.on(pass.nodeServer).delete(Nodes, node)),
    );
  },
  release(work: Work, pass: Pass): void {
    pass.error = undefined;
    work.stage = { reason: 'DeletionCompleted' };
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: MACHINE_RELEASED, facts: { machine: pass.name } };
  },
};
