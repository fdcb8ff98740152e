import { PAUSED_ANNOTATION } from '../api/names';
import type { Machine, MachineStatus } from '../api/types';
import { isFalse, statusOf, withConditions, type Condition } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import { CapiMachines, Clusters } from '../api/kinds';
import { CapiHealthChecks, type CapiHealthCheck } from '../api/health-check';
import { annotationOf, isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Target } from '../../health/diagnosis';
import { limitOf, rangeOf } from '../../health/limit';
import { clearTimeouts, countHealth, noteLimit, targetFacts, trackTimeouts, withinLimit } from '../../health/survey';
import type { Survey } from '../../health/survey';
import { paceOver, writeStatus } from '../../kubernetes/workload/calls';
import type { Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { failing, handoverMark, passing, resultMark, SUCCEEDED, withMarks } from './marks';
import { FAILED, HANDED_OVER, PASSED, RULES } from './rules';
import { failsAnotherCheck, targetsOf } from './targets';

interface Change {
  target: Target<Machine>;
  status: MachineStatus;
  /** Whether it asks the Machine's owner to replace it. */
  handsOver: boolean;
}

export interface Work extends Survey<Machine> {
  check: CapiHealthCheck;
  /** The Machines whose conditions it has yet to write. */
  changes: Change[];
  /** Why it may not remediate, if it may not. */
  refusal?: string;
}

const ALLOWED = 'RemediationAllowed';

function changesOf({ targets }: Work, mayRemediate: boolean, reconcile: Reconcile): Change[] {
  return targets.flatMap((target): Change[] => {
    const { machine, health } = target;
    const standing = isFalse(machine.status?.conditions, SUCCEEDED) && failsAnotherCheck(machine, reconcile);
    const handover = mayRemediate && health === 'unhealthy' && !isDeleting(machine) ? handoverMark(machine) : undefined;
    const marks = [standing ? undefined : resultMark(target), handover].filter((mark) => mark !== undefined);
    if (marks.length === 0) return [];
    const status = withMarks(machine.status, marks, machine.metadata.generation, reconcile.now);
    return status === machine.status ? [] : [{ target, status, handsOver: handover !== undefined }];
  });
}

function withPaused({ status, metadata }: CapiHealthCheck, paused: boolean, now: string): Condition[] {
  const wanted = { type: 'Paused', status: statusOf(paused), reason: paused ? 'Paused' : 'NotPaused' };
  return withConditions(status?.conditions, [{ ...wanted, observedGeneration: metadata.generation }], now);
}

function refusalOf(work: Work): string {
  const { unhealthyInRange, unhealthyLessThanOrEqualTo = '100%' } = work.check.spec.remediation?.triggerIf ?? {};
  const counts = `total: ${work.targets.length}, unhealthy: ${countHealth(work, 'unhealthy')}`;
  const problem = unhealthyInRange
    ? `does not fall within the range (${counts}, unhealthyRange: ${unhealthyInRange})`
    : `exceeds maxUnhealthy (${counts}, maxUnhealthy: ${unhealthyLessThanOrEqualTo})`;
  return `Remediation is not allowed, the number of not started or unhealthy machines ${problem}`;
}

export const guards = {
  paused: ({ check }: Work, { view, namespace }: Reconcile): boolean =>
    annotationOf(check, PAUSED_ANNOTATION) !== undefined ||
    view.get(Clusters, namespace, check.spec.clusterName)?.spec?.paused === true,
  withinLimit: (work: Work): Verdict => withinLimit(work),
  noneLeft: ({ changes }: Work): boolean => changes.length === 0,
  handsOver: ({ changes: [next] }: Work): boolean => next?.handsOver === true,
};

export const actions = {
  pace: ({ targets }: Work, reconcile: Reconcile): void => paceOver(targets.length, reconcile),
  pause({ check }: Work, reconcile: Reconcile): void {
    clearTimeouts(reconcile);
    reconcile.note(RULES.paused, { check: reconcile.name });
    writeStatus(reconcile, CapiHealthChecks, check, {
      ...check.status,
      conditions: withPaused(check, true, reconcile.now),
    });
  },
  examine(work: Work, reconcile: Reconcile): void {
    const { unhealthyInRange, unhealthyLessThanOrEqualTo = '100%' } = work.check.spec.remediation?.triggerIf ?? {};
    work.targets = targetsOf(work.check, reconcile);
    work.limit = unhealthyInRange
      ? rangeOf(unhealthyInRange)
      : limitOf(unhealthyLessThanOrEqualTo, work.targets.length);
    trackTimeouts(work, RULES, reconcile, ({ machine, node }) => {
      const message = `Machine ${reconcile.namespace}/${nameOf(machine)} has unhealthy Node ${node ? nameOf(node) : ''}`;
      reconcile.event(machine, 'Normal', 'DetectedUnhealthy', message);
    });
  },
  allow(work: Work, reconcile: Reconcile): void {
    work.changes = changesOf(work, true, reconcile);
  },
  shortCircuit(work: Work, reconcile: Reconcile): void {
    const message = refusalOf(work);
    const known = work.check.status?.conditions?.some((condition) => condition.message === message);
    if (!known && countHealth(work, 'unhealthy') > 0)
      reconcile.event(work.check, 'Warning', 'RemediationRestricted', message);
    work.refusal = message;
    work.changes = changesOf(work, false, reconcile);
  },
  recordResult({ changes }: Work, reconcile: Reconcile): void {
    const { target, status } = required(changes.shift());
    const about = [keyOf(CapiMachines, target.machine, reconcile.server)];
    if (target.health === 'healthy')
      reconcile.note(PASSED, { check: reconcile.name, machine: nameOf(target.machine) }, { about });
    else reconcile.note(FAILED, targetFacts(target, reconcile), { about });
    writeStatus(reconcile, CapiMachines, target.machine, status);
  },
  handOver({ changes }: Work, reconcile: Reconcile): void {
    const { target, status } = required(changes.shift());
    const { machine } = target;
    const message = `Machine ${reconcile.namespace}/${nameOf(machine)} has been marked as unhealthy by ${reconcile.namespace}/${reconcile.name}`;
    reconcile.note(HANDED_OVER, targetFacts(target, reconcile), {
      about: [keyOf(CapiMachines, machine, reconcile.server)],
    });
    reconcile.event(machine, 'Normal', 'MachineMarkedUnhealthy', message);
    writeStatus(reconcile, CapiMachines, machine, status);
  },
  report(work: Work, reconcile: Reconcile): void {
    const { check, targets, refusal } = work;
    const mark = refusal ? failing(ALLOWED, 'TooManyUnhealthy', refusal) : passing(ALLOWED);
    const { generation } = check.metadata;
    const status = {
      ...check.status,
      ...noteLimit(work, !refusal, RULES, reconcile),
      observedGeneration: generation,
      targets: targets.length > 0 ? targets.map(({ machine }) => nameOf(machine)) : undefined,
      conditions: withPaused(check, false, reconcile.now),
    };
    writeStatus(reconcile, CapiHealthChecks, check, withMarks(status, [mark], generation, reconcile.now));
  },
};
