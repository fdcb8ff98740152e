import { asClusterPart, findReferred, isSimulated } from '../api/contract';
import { CapiMachines } from '../api/kinds';
import {
  CLUSTER_NAME_LABEL,
  CONTROL_PLANE_LABEL,
  PRE_DRAIN_HOOK_PREFIX,
  PRE_TERMINATE_HOOK_PREFIX,
} from '../api/names';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { isDeleting, nameOf, withoutFinalizer } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, setConditions } from '../common/closing';
import { oldFlag } from '../common/conditions';
import { clearDrainBadge } from './drain';
import {
  AWAITS_HOOK,
  AWAITS_TERMINATION,
  BOOTSTRAP_DELETED,
  INFRA_DELETED,
  MACHINE_RELEASED,
  NODE_DELETED,
  NODE_LEFT_ALONE,
} from './rules';
import { drainsOnce, pauseDeletion, type Work } from './work';

// Cluster API v1.11.3, machine_controller.go, reconcileDelete. Every reconcile starts again from the top.

function hooks({ object }: Work, prefix: string): string[] {
  return Object.keys(object.metadata.annotations ?? {})
    .filter((key) => key.startsWith(prefix))
    .sort();
}

function awaitHook(work: Work, reconcile: Reconcile, name: 'PreDrain' | 'PreTerminate', prefix: string): void {
  const held = hooks(work, prefix);
  reconcile.note(AWAITS_HOOK, {
    machine: reconcile.name,
    stage: name === 'PreDrain' ? 'drained' : 'terminated',
    hooks: held,
  });
  const message = `Waiting for ${name === 'PreDrain' ? 'pre-drain' : 'pre-terminate'} hooks to succeed (hooks: ${held.join(',')})`;
  work.stage = { reason: `WaitingFor${name}Hook`, message };
  const field = `waitFor${name}HookStartTime` as const;
  if (drainsOnce(reconcile))
    edit(work, { status: { deletion: { [field]: work.object.status?.deletion?.[field] ?? reconcile.now } } });
  setConditions(work, reconcile, [], [oldFlag(`${name}DeleteHookSucceeded`, false, 'WaitingExternalHook')]);
}

function hasLivePlaneMachine({ object }: Work, { view, namespace }: Reconcile): boolean {
  const matchLabels = { [CLUSTER_NAME_LABEL]: object.spec.clusterName, [CONTROL_PLANE_LABEL]: '' };
  return view.select(CapiMachines, namespace, { matchLabels }).some((machine) => !isDeleting(machine));
}

/** What is being deleted that its Node depends on: its Cluster, the control plane, or all the Machines of that. */
function goingAround(work: Work, reconcile: Reconcile): string | undefined {
  const { cluster } = work;
  const plane = asClusterPart(findReferred(reconcile, reconcile.namespace, cluster?.spec?.controlPlaneRef));
  const going = [cluster, plane?.object].find((object) => object && isDeleting(object));
  if (going) return `${going.kind} ${nameOf(going)}`;
  const bereft = plane?.object.spec?.machineTemplate && isSimulated(plane) && !hasLivePlaneMachine(work, reconcile);
  return bereft ? 'The last control-plane Machine' : undefined;
}

export const deletionGuards = {
  /** isDeleteNodeAllowed: without a Node, or when the whole cluster is going, there is nothing to drain for. */
  nodeLeftAlone: (work: Work, reconcile: Reconcile): boolean =>
    !work.object.status?.nodeRef || goingAround(work, reconcile) !== undefined,
  hasPreDrainHook: (work: Work): boolean => hooks(work, PRE_DRAIN_HOOK_PREFIX).length > 0,
  hasPreTerminateHook: (work: Work): boolean => hooks(work, PRE_TERMINATE_HOOK_PREFIX).length > 0,
  infraTerminating: ({ infra }: Work): boolean => infra !== undefined && isDeleting(infra),
  infraExists: ({ infra }: Work): boolean => infra !== undefined,
  bootstrapExists: ({ bootstrap }: Work): boolean => bootstrap !== undefined,
  nodeDeletionTimedOut({ object }: Work, { clock }: Reconcile): boolean {
    const timeoutMs = (object.spec.deletion?.nodeDeletionTimeoutSeconds ?? 0) * SECOND;
    return timeoutMs > 0 && clock.ageMs(object.metadata.deletionTimestamp) > timeoutMs;
  },
};

export const deletionActions = {
  startDeletion: (work: Work, reconcile: Reconcile): void => pauseDeletion(work, reconcile, SECOND),
  skipNode(work: Work, reconcile: Reconcile): void {
    const going = goingAround(work, reconcile);
    if (going) reconcile.note(NODE_LEFT_ALONE, { machine: reconcile.name, going });
  },
  awaitPreDrainHook: (work: Work, reconcile: Reconcile): void =>
    awaitHook(work, reconcile, 'PreDrain', PRE_DRAIN_HOOK_PREFIX),
  awaitPreTerminateHook: (work: Work, reconcile: Reconcile): void =>
    awaitHook(work, reconcile, 'PreTerminate', PRE_TERMINATE_HOOK_PREFIX),
  passPreDrainHook: (work: Work, reconcile: Reconcile): void =>
    setConditions(work, reconcile, [], [{ type: 'PreDrainDeleteHookSucceeded', status: 'True' }]),
  passPreTerminateHook(work: Work, reconcile: Reconcile): void {
    clearDrainBadge(reconcile);
    setConditions(work, reconcile, [], [{ type: 'PreTerminateDeleteHookSucceeded', status: 'True' }]);
  },
  deleteInfra(work: Work, reconcile: Reconcile): void {
    const [kind, infra] = [required(work.infraKind), required(work.infra)];
    reconcile.note(
      INFRA_DELETED,
      { machine: reconcile.name, going: goingAround(work, reconcile) },
      { about: [keyOf(kind, infra)] },
    );
    reconcile.write((client) => ignoring('NotFound', () => client.delete(kind, infra)));
  },
  awaitTermination(work: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_TERMINATION, { machine: reconcile.name });
    work.stage = {
      reason: 'WaitingForInfrastructureDeletion',
      message: `Waiting for ${work.infra?.kind} to be deleted`,
    };
  },
  deleteBootstrap(work: Work, reconcile: Reconcile): void {
    const { kind, object } = required(work.bootstrap);
    work.stage = { reason: 'WaitingForBootstrapDeletion', message: `Waiting for ${kind.kind} to be deleted` };
    reconcile.note(BOOTSTRAP_DELETED, { machine: reconcile.name }, { about: [keyOf(kind, object)] });
    if (isDeleting(object)) return reconcile.pollAfter(30 * SECOND);
    // A config of another group is not watched.
    if (!kind.group.startsWith('bootstrap.')) reconcile.requeueAfter(SECOND);
    reconcile.write((client) => ignoring('NotFound', () => client.delete(kind, object)));
  },
  deleteNode(work: Work, reconcile: Reconcile): void {
    const node = { metadata: { name: work.object.status?.nodeRef?.name ?? '' } };
    work.stage = { reason: 'DeletingNode' };
    reconcile.note(NODE_DELETED, { machine: reconcile.name }, { about: [keyOf(Nodes, node, reconcile.nodeServer)] });
    reconcile.write((client) => ignoring('NotFound', () => client.on(reconcile.nodeServer).delete(Nodes, node)));
  },
  release(work: Work, reconcile: Reconcile): void {
    reconcile.error = undefined;
    work.stage = { reason: 'DeletionCompleted' };
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: MACHINE_RELEASED, facts: { machine: reconcile.name } };
  },
};
