import { z } from 'zod';
import type { Condition, Conditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, type KubeObject } from '../../../api/object';
import { formatGoDuration, HOUR, SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { REMEDIATE_MACHINE_ANNOTATION } from '../../cluster-api/api/names';
import { oldConditions } from '../../cluster-api/api/old-status';
import { edit, eitherCondition, patchConditions, withBoth } from '../../cluster-api/common/closing';
import { oldFlag, summaryOf } from '../../cluster-api/common/conditions';
import { hasV1beta2Status } from '../../cluster-api/common/release';
import {
  COMPONENT_CONDITIONS,
  ETCD_MEMBER_HEALTHY,
  ETCD_POD_HEALTHY,
  REMEDIATION_FOR,
  REMEDIATION_IN_PROGRESS,
} from '../api/names';
import {
  remediatesSeveralFailures,
  remediationAwaitsProvisioning,
  remediationRanksByHealth,
  requestedControlPlaneRemediationIsFirst,
  staleRemediationIsDropped,
} from '../switches';
import { canSpare } from './quorum';
import * as rules from './rules';
import { awaitResync } from './resync';
import {
  byAge,
  goingOf,
  isInitialized,
  isLeaving,
  keysOf,
  nodeNameOf,
  reports,
  type Remediation,
  type Replica,
  type Work,
} from './work';

// Cluster API v1.12.11, remediation.go, reconcileUnhealthyMachines.

const type = 'OwnerRemediated';
const CANNOT = "KubeadmControlPlane can't remediate";
const REMEDIATION = z.object({ machine: z.string(), timestamp: z.string(), retryCount: z.number().default(0) });

export function remediationIn(object: KubeObject, annotation: string): Remediation | undefined {
  const text = annotationOf(object, annotation);
  try {
    return text ? REMEDIATION.safeParse(JSON.parse(text)).data : undefined;
  } catch {
    return undefined;
  }
}

function checkOf({ machine }: Replica): string | undefined {
  return eitherCondition(machine, 'HealthCheckSucceeded')?.status;
}

function recoveredOf({ replicas }: Work): Replica | undefined {
  return replicas.find((one) => !isLeaving(one) && checkOf(one) === 'True' && summaryOf(one.machine).handedOver);
}

export function handedOverOf({ replicas }: Work): Replica[] {
  return replicas.filter(({ machine }) => summaryOf(machine).awaitsRemediation);
}

/** pickMachineToBeRemediated: what speaks for taking a Machine first, weightiest first. */
function urgencyOf(replica: Replica, reconcile: Reconcile): string {
  const asked = annotationOf(replica.machine, REMEDIATE_MACHINE_ANNOTATION) !== undefined;
  const grounds = [
    asked && reconcile.switchValue(requestedControlPlaneRemediationIsFirst),
    !nodeNameOf(replica) && reconcile.switchValue(remediationAwaitsProvisioning),
    ...[ETCD_MEMBER_HEALTHY, ETCD_POD_HEALTHY, ...COMPONENT_CONDITIONS].map(
      (condition) => !reports(replica, condition) && reconcile.switchValue(remediationRanksByHealth),
    ),
  ];
  return grounds.map(Number).join('');
}

/** checkRetryLimits: the remediation that made this Machine, if it was so recent that the next counts as a retry. */
function lastTryOf(work: Work, { clock }: Reconcile): Remediation | undefined {
  const last = remediationIn(goingOf(work).machine, REMEDIATION_FOR);
  return last && clock.ageMs(last.timestamp) < minHealthyMs(work) ? last : undefined;
}

function minHealthyMs({ object }: Work): number {
  return (object.spec.remediation?.minHealthyPeriodSeconds ?? HOUR / SECOND) * SECOND;
}

function retryPeriodMs({ object }: Work): number {
  return (object.spec.remediation?.retryPeriodSeconds ?? 0) * SECOND;
}

function provisioningOf({ replicas }: Work): Replica | undefined {
  return replicas.find((replica) => !nodeNameOf(replica) && checkOf(replica) !== 'False');
}

function setOwnerRemediated(work: Work, reconcile: Reconcile, reason: string, message: string): void {
  const going = goingOf(work);
  const current: Condition[] = hasV1beta2Status(reconcile) ? [{ type, status: 'False', reason, message }] : [];
  const old = isLeaving(going)
    ? oldFlag(type, false, 'RemediationInProgress', 'Warning')
    : oldFlag(type, false, 'WaitingForRemediation', 'Warning', message);
  patchConditions(CapiMachines, going.machine, reconcile, current, [old]);
  going.machine = withBoth(going.machine, current, [old], reconcile.now);
}

function refuse(work: Work, reconcile: Reconcile, ground: rules.Refusal, message: string, untilMs?: number): void {
  const going = goingOf(work);
  const deferred = ['retryPeriod', 'provisioning', 'deleting'].includes(ground);
  reconcile.note(rules.REMEDIATION_HELD, { machine: going.name, ground }, { about: keysOf(going), untilMs });
  if (untilMs !== undefined) awaitResync(reconcile, untilMs);
  setOwnerRemediated(work, reconcile, deferred ? 'RemediationDeferred' : 'CannotBeRemediated', message);
}

export const remediationGuards = {
  someRecovered: (work: Work): boolean => recoveredOf(work) !== undefined,
  someHandedOver: (work: Work): boolean => handedOverOf(work).length > 0,
  alreadyDeleted: (work: Work): boolean => isLeaving(goingOf(work)),
  remediationIsStale({ object, replicas }: Work, reconcile: Reconcile): boolean {
    const since = remediationIn(object, REMEDIATION_IN_PROGRESS)?.timestamp;
    const isNewer = ({ machine }: Replica): boolean => !!since && machine.metadata.creationTimestamp > since;
    return replicas.some(isNewer) && reconcile.switchValue(staleRemediationIsDropped);
  },
  anotherInProgress: ({ object }: Work): boolean => annotationOf(object, REMEDIATION_IN_PROGRESS) !== undefined,
  retryTooSoon(work: Work, reconcile: Reconcile): boolean {
    const last = lastTryOf(work, reconcile);
    return !!last && reconcile.clock.ageMs(last.timestamp) < retryPeriodMs(work);
  },
  retriesSpent(work: Work, reconcile: Reconcile): Verdict {
    const [retries, maxRetry] = [lastTryOf(work, reconcile)?.retryCount, work.object.spec.remediation?.maxRetry];
    return retries !== undefined && maxRetry !== undefined && given(retries >= maxRetry, { retries, maxRetry });
  },
  uninitialized: (work: Work): boolean => !isInitialized(work),
  someProvisioning: (work: Work, reconcile: Reconcile): boolean =>
    !!provisioningOf(work) && reconcile.switchValue(remediationAwaitsProvisioning),
  cannotBeSpared: (work: Work, reconcile: Reconcile): boolean => !canSpare(work, goingOf(work), reconcile),
};

export const remediationActions = {
  withdrawRemediation(work: Work, reconcile: Reconcile): void {
    const replica = required(recoveredOf(work));
    const machine = reconcile.view.get(CapiMachines, reconcile.namespace, replica.name) ?? replica.machine;
    const without = (conditions: Conditions): Condition[] | undefined => conditions?.filter((one) => one.type !== type);
    const status = {
      conditions: without(machine.status?.conditions),
      deprecated: { v1beta1: { conditions: without(oldConditions(machine)) } },
    };
    replica.machine = mergePatch(machine, { status });
    reconcile.note(rules.REMEDIATION_WITHDRAWN, { machine: replica.name }, { about: keysOf(replica) });
    reconcile.write((client) => ignoring('NotFound', () => client.updateStatus(CapiMachines, replica.machine)));
  },
  pickUnhealthy(work: Work, reconcile: Reconcile): void {
    const unhealthy = handedOverOf(work);
    const urgency = (replica: Replica): number => parseInt(urgencyOf(replica, reconcile), 2);
    work.going = unhealthy.sort((a, b) => urgency(b) - urgency(a) || byAge(a, b))[0];
  },
  dropStaleRemediation(work: Work): void {
    edit(work, { metadata: { annotations: { [REMEDIATION_IN_PROGRESS]: null } } });
  },
  awaitReplacement(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    const earlier = remediationIn(work.object, REMEDIATION_IN_PROGRESS)?.machine ?? 'another Machine';
    reconcile.log('Another remediation is already in progress. Skipping remediation.');
    reconcile.note(rules.AWAITS_REPLACEMENT, { machine: going.name, earlier }, { about: keysOf(going) });
  },
  deferRetry(work: Work, reconcile: Reconcile): void {
    const periodMs = retryPeriodMs(work);
    const lastMs = reconcile.clock.msOf(required(lastTryOf(work, reconcile)).timestamp);
    const message = `${CANNOT} this machine because the operation already failed in the latest ${formatGoDuration(periodMs)} (RetryPeriodSeconds)`;
    refuse(work, reconcile, 'retryPeriod', message, lastMs + Math.min(periodMs, minHealthyMs(work)));
  },
  refuseRetry(work: Work, reconcile: Reconcile): void {
    const lastMs = reconcile.clock.msOf(required(lastTryOf(work, reconcile)).timestamp);
    const message = `${CANNOT} this machine because the operation already failed ${work.object.spec.remediation?.maxRetry} times (MaxRetry)`;
    refuse(work, reconcile, 'maxRetry', message, lastMs + minHealthyMs(work));
  },
  refuseLast: (work: Work, reconcile: Reconcile): void =>
    refuse(work, reconcile, 'last', `${CANNOT} if current replicas are less or equal to 1`),
  deferForOthers(work: Work, reconcile: Reconcile): void {
    const [ground, what] = work.replicas.some(isLeaving)
      ? (['deleting', 'deletion'] as const)
      : (['provisioning', 'provisioning'] as const);
    const message = `KubeadmControlPlane waiting for control plane Machine ${what} to complete before triggering remediation`;
    refuse(work, reconcile, ground, message);
  },
  refuseForQuorum(work: Work, reconcile: Reconcile): void {
    const loss = reconcile.switchValue(remediatesSeveralFailures)
      ? 'loosing Kubernetes control plane components or in etcd quorum loss'
      : 'etcd loosing quorum';
    refuse(work, reconcile, 'quorum', `${CANNOT} this Machine because this could result in ${loss}`);
  },
  remediate(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    const last = lastTryOf(work, reconcile);
    const data: Remediation = {
      machine: going.name,
      timestamp: reconcile.now,
      retryCount: last ? last.retryCount + 1 : 0,
    };
    reconcile.note(rules.REMEDIATED, { machine: going.name }, { about: keysOf(going) });
    reconcile.write(
      (client) => client.delete(CapiMachines, going.machine),
      (machine) => {
        going.machine = machine;
        edit(work, { metadata: { annotations: { [REMEDIATION_IN_PROGRESS]: JSON.stringify(data) } } });
      },
    );
  },
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),
  recordRemediation: (work: Work, reconcile: Reconcile): void =>
    setOwnerRemediated(work, reconcile, 'MachineDeleting', 'Machine is deleting'),
};
