import { isTrue, statusOf, withConditions, type Condition } from '../../../api/conditions';
import { Nodes, readiness } from '../../../api/kinds/node';
import { mergePatch } from '../../../api/merge-patch';
import { controllerOf, isDeleting } from '../../../api/object';
import type { View } from '../../../api/view';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../../kubernetes/workload/calls';
import type { MapiMachine } from '../../machine-api/api/types';
import { ControlPlaneSets } from '../api/kinds';
import type { ControlPlaneSet } from '../api/types';
import { reportOperator } from '../report';
import * as rules from './rules';
import { isUpdated } from './survey';
import { desiredOf, keysOf, mastersOf, type Work } from './work';

const MAX_CONTINUOUS_ERRORS = 15;
const REPORTED_TYPES = ['Available', 'Progressing', 'Degraded'];
const ALL_WELL = REPORTED_TYPES.map((type) => condition(type, type === 'Available', 'AsExpected'));

function condition(type: string, holds: boolean, reason: string, message?: string): Condition {
  return { type, status: statusOf(holds), reason, ...(message && { message }) };
}

function progressing(work: Work, ready: number, updated: number): Condition {
  const desired = desiredOf(work);
  if (work.degraded) return condition('Progressing', false, 'OperatorDegraded');
  if (updated < desired) {
    const message = `Observed ${desired - updated} replica(s) in need of update`;
    return condition('Progressing', true, 'NeedsUpdateReplicas', message);
  }
  if (ready <= desired) return condition('Progressing', false, 'AllReplicasUpdated');
  return condition(
    'Progressing',
    true,
    'ExcessReplicas',
    `Waiting for ${ready - updated} old replica(s) to be removed`,
  );
}

function degraded(work: Work, ready: number): Condition {
  if (work.degraded) return condition('Degraded', true, work.degraded.reason, work.degraded.message);
  if (ready === 0) return condition('Degraded', true, 'NoReadyMachines');
  const owners = mastersOf(work).flatMap(({ machine }) => controllerOf(machine)?.kind ?? []);
  return work.set.spec.state === 'Active' && owners.some((kind) => kind !== ControlPlaneSets.kind)
    ? condition('Degraded', true, 'MachinesAlreadyOwned', 'Observed already owned machine(s) in target machines')
    : condition('Degraded', false, 'AsExpected');
}

function isNodeDown({ status }: MapiMachine, view: View): boolean {
  return status?.phase === 'Running' && readiness(view.get(Nodes, undefined, status.nodeRef?.name ?? '')) !== 'True';
}

function noErrors(): { message?: string; since: string; times: number } {
  return { since: '', times: 0 };
}

function errorCondition(reconcile: Reconcile): Condition {
  const last = reconcile.memory(noErrors);
  const message = reconcile.error?.message;
  if (message !== last.message) Object.assign(last, { message, since: reconcile.now, times: 0 });
  if (!message || ++last.times < MAX_CONTINUOUS_ERRORS) return condition('Error', false, 'AsExpected');
  const text = `The control plane machine set has experienced the following error more than ${MAX_CONTINUOUS_ERRORS} consecutive times since ${last.since}: ${message}`;
  return condition('Error', true, 'ContinuousErrors', text);
}

/** A count of zero is left out, as Go leaves it. */
function counted(work: Work, reconcile: Reconcile): NonNullable<ControlPlaneSet['status']> {
  const masters = mastersOf(work);
  const [ready, updated] = [count(masters, (master) => master.ready), count(masters, isUpdated)];
  const unavailable = count(work.slots, (slot) => !slot.masters.some((master) => master.ready));
  const nodeDown = masters.filter(({ machine }) => isNodeDown(machine, reconcile.view));
  for (const master of nodeDown)
    reconcile.note(rules.NODE_DOWN, { machine: master.name, ready: master.ready }, { about: keysOf([master]) });
  reconcile.note(rules.COUNTED, { replicas: masters.length, ready, updated });
  return {
    observedGeneration: work.set.metadata.generation,
    replicas: masters.length || undefined,
    readyReplicas: ready || undefined,
    updatedReplicas: updated || undefined,
    unavailableReplicas: unavailable || undefined,
    conditions: [
      unavailable > 0
        ? condition('Available', false, 'UnavailableReplicas', `Missing ${unavailable} available replica(s)`)
        : condition('Available', true, 'AllReplicasAvailable'),
      degraded(work, ready),
      progressing(work, ready, updated),
    ],
  };
}

export const actions = {
  failSurvey(work: Work, reconcile: Reconcile): void {
    const problem = required(work.problem);
    reconcile.note(rules.UNREADABLE, { problem });
    reconcile.fail(`error fetching machine info: ${problem}`);
  },
  writeStatus(work: Work, reconcile: Reconcile): void {
    const { set } = work;
    const { conditions: wanted = [], ...counts } = work.slots.length > 0 ? counted(work, reconcile) : {};
    const all = [errorCondition(reconcile), ...wanted];
    const conditions = withConditions(set.status?.conditions, all, reconcile.now, set.metadata.generation);
    const status = mergePatch({}, { ...set.status, ...counts, conditions });
    work.set = { ...set, status };
    writeStatus(reconcile, ControlPlaneSets, set, status);
  },
  reportOperator({ set }: Work, reconcile: Reconcile): void {
    const own = (set.status?.conditions ?? [])
      .filter(({ type }) => REPORTED_TYPES.includes(type))
      .map(({ type, status, reason = '', message }) => condition(type, status === 'True', reason, message));
    const conditions = set.spec.state === 'Active' && !isDeleting(set) ? own : ALL_WELL;
    const upgradable = isTrue(conditions, 'Available');
    const message = `cluster operator is ${upgradable ? '' : 'not '}upgradable`;
    reconcile.note(rules.REPORTED, {});
    reportOperator(reconcile, 'control-plane-machine-set', [
      ...conditions,
      condition('Upgradeable', upgradable, 'AsExpected', message),
    ]);
  },
};
