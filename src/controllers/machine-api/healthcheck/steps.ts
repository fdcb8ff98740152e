import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import { withConditions, type Condition } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { MapiHealthChecks } from '../api/health-check';
import { MapiMachines } from '../api/kinds';
import type { MapiMachine } from '../api/types';
import { annotationOf, controllerOf, isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Target } from '../../health/diagnosis';
import { limitOf } from '../../health/limit';
import { clearTimeouts, noteLimit, notHealthy, targetFacts, trackTimeouts, withinLimit } from '../../health/survey';
import { paceOver, writeStatus } from '../../kubernetes/workload/calls';
import type { Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { obsoleteRequests } from './external';
import { NO_OWNER, REMEDIATED, RULES } from './rules';
import { targetsOf } from './targets';
import type { Work } from './work';

function nodeNameOf({ machine }: Target<MapiMachine>): string {
  return machine.status?.nodeRef?.name ?? '';
}

/** How events name a target. */
function pathOf(target: Target<MapiMachine>, reconcile: Reconcile): string {
  return `${reconcile.namespace}/${reconcile.name}/${nameOf(target.machine)}/${nodeNameOf(target)}`;
}

function report(work: Work, reconcile: Reconcile, condition: Condition): void {
  const { check } = work;
  const counts = noteLimit(work, condition.status === 'True', RULES, reconcile);
  const conditions = withConditions(check.status?.conditions, [condition], reconcile.now);
  writeStatus(reconcile, MapiHealthChecks, check, { ...counts, conditions });
}

export const guards = {
  paused: ({ check }: Work): boolean => annotationOf(check, PAUSED_ANNOTATION) !== undefined,
  withinLimit: (work: Work): Verdict => withinLimit(work),
  noneLeft: ({ unhealthy }: Work): boolean => unhealthy.length === 0,
  ownerless: ({ unhealthy: [next] }: Work) => next !== undefined && controllerOf(next.machine) === undefined,
};

export const actions = {
  pace: ({ targets }: Work, reconcile: Reconcile): void => paceOver(targets.length, reconcile),
  pause(_work: Work, reconcile: Reconcile): void {
    clearTimeouts(reconcile);
    reconcile.note(RULES.paused, { check: reconcile.name });
  },
  examine(work: Work, reconcile: Reconcile): void {
    const { check } = work;
    work.targets = targetsOf(check, reconcile);
    work.limit = limitOf(check.spec.maxUnhealthy ?? '100%', work.targets.length);
    work.unhealthy = work.targets.filter(({ health, machine }) => health === 'unhealthy' && !isDeleting(machine));
    work.obsolete = obsoleteRequests(work, reconcile);
    trackTimeouts(work, RULES, reconcile, (target) => {
      const message = `Machine ${pathOf(target, reconcile)} has unhealthy node ${nodeNameOf(target)}`;
      reconcile.event(target.machine, 'Normal', 'DetectedUnhealthy', message);
    });
  },
  allow: (work: Work, reconcile: Reconcile): void =>
    report(work, reconcile, { type: 'RemediationAllowed', status: 'True' }),
  shortCircuit(work: Work, reconcile: Reconcile): void {
    const { check, targets } = work;
    const counts = `(total: ${targets.length}, unhealthy: ${notHealthy(work)}, maxUnhealthy: ${check.spec.maxUnhealthy})`;
    const message = `Remediation is not allowed, the number of not started or unhealthy machines exceeds maxUnhealthy ${counts}`;
    if (!check.status?.conditions?.some((condition) => condition.message === message)) {
      const text = `Remediation restricted due to exceeded number of unhealthy machines ${counts}`;
      reconcile.event(check, 'Warning', 'RemediationRestricted', text);
    }
    const reason = 'TooManyUnhealthy';
    report(work, reconcile, { type: 'RemediationAllowed', status: 'False', severity: 'Warning', reason, message });
  },
  deleteMachine({ unhealthy }: Work, reconcile: Reconcile): void {
    const target = required(unhealthy.shift());
    const { machine } = target;
    const message = `Machine ${pathOf(target, reconcile)} has been remediated by requesting to delete Machine object`;
    reconcile.note(REMEDIATED, targetFacts(target, reconcile), {
      about: [keyOf(MapiMachines, machine, reconcile.server)],
    });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.delete(MapiMachines, machine)),
      () => reconcile.event(machine, 'Normal', 'MachineDeleted', message),
    );
  },
  skipMachine({ unhealthy }: Work, reconcile: Reconcile): void {
    const target = required(unhealthy.shift());
    const message = `Machine ${pathOf(target, reconcile)} has no controller owner, skipping remediation`;
    reconcile.note(NO_OWNER, targetFacts(target, reconcile), {
      about: [keyOf(MapiMachines, target.machine, reconcile.server)],
    });
    reconcile.event(target.machine, 'Normal', 'SkippedNoController', message);
  },
};
