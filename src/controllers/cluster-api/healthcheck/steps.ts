import { statusOf, withConditions, type Condition } from '../../../api/conditions';
import { annotationOf, nameOf, ownerReference } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { limitOf, rangeOf } from '../../health/limit';
import { clearTimeouts, countHealth, noteLimit, trackTimeouts, withinLimit } from '../../health/survey';
import { paceOver, writeStatus } from '../../kubernetes/workload/calls';
import { CapiHealthChecks, type CapiHealthCheck } from '../api/health-check';
import { PAUSED_ANNOTATION } from '../api/names';
import { isOwnedBy, openingActions } from '../common/opening';
import { failing, passing, withMarks, type Mark } from './marks';
import { needsAttention } from './patch-targets';
import { OWNED, RULES } from './rules';
import { targetsOf } from './targets';
import type { Work } from './work';

const ALLOWED = 'RemediationAllowed';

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

function report(work: Work, reconcile: Reconcile, mark: Mark): void {
  const { check, targets } = work;
  const { generation } = check.metadata;
  const status = {
    ...check.status,
    ...noteLimit(work, mark.current.status === 'True', RULES, reconcile),
    observedGeneration: generation,
    targets: targets.length > 0 ? targets.map(({ machine }) => nameOf(machine)) : undefined,
    conditions: withPaused(check, false, reconcile.now),
  };
  writeStatus(reconcile, CapiHealthChecks, check, withMarks(status, [mark], generation, reconcile.now));
}

export const guards = {
  clusterMissing: ({ cluster }: Work): boolean => cluster === undefined,
  paused: ({ check, cluster }: Work): boolean =>
    annotationOf(check, PAUSED_ANNOTATION) !== undefined || cluster?.spec?.paused === true,
  unowned: ({ check, cluster }: Work): boolean => !isOwnedBy(check, required(cluster)),
  withinLimit: (work: Work): Verdict => withinLimit(work),
};

export const actions = {
  reportClusterMissing: openingActions.reportClusterMissing,
  setOwner(work: Work, reconcile: Reconcile): void {
    const { check, cluster, clusterName } = work;
    const ownerReferences = [...(check.metadata.ownerReferences ?? []), ownerReference(required(cluster))];
    reconcile.note(OWNED, { check: reconcile.name, cluster: clusterName });
    reconcile.write(
      (client) => client.patch(CapiHealthChecks, check, { metadata: { ownerReferences } }),
      (reply) => void (work.check = reply),
    );
  },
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
    work.pending = work.targets.filter((target) => needsAttention(work, target, reconcile));
    work.limit = unhealthyInRange
      ? rangeOf(unhealthyInRange)
      : limitOf(unhealthyLessThanOrEqualTo, work.targets.length);
    trackTimeouts(work, RULES, reconcile, ({ machine, node }) => {
      const message = `Machine ${reconcile.namespace}/${nameOf(machine)} has unhealthy Node ${node ? nameOf(node) : ''}`;
      reconcile.event(machine, 'Normal', 'DetectedUnhealthy', message);
    });
  },
  reportAllowed: (work: Work, reconcile: Reconcile): void => report(work, reconcile, passing(ALLOWED)),
  reportRestricted(work: Work, reconcile: Reconcile): void {
    const message = refusalOf(work);
    const known = work.check.status?.conditions?.some((condition) => condition.message === message);
    if (!known && countHealth(work, 'unhealthy') > 0)
      reconcile.event(work.check, 'Warning', 'RemediationRestricted', message);
    report(work, reconcile, failing(ALLOWED, 'TooManyUnhealthy', message));
  },
};
