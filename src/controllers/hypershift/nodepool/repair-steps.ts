import { conditionOf, isTrue } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { INTERRUPTIBLE_LABEL, NODE_POOL_KEY } from '../api/names';
import { keyFor } from '../../../api/key';
import { CapiHealthChecks, type CapiHealthCheck } from '../../cluster-api/api/health-check';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, type Manifest } from '../../../api/object';
import { MINUTE, parseGoDuration, SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { readyFollowsHealthCheck } from '../switches';
import { poolId } from '../pools';
import { capiClusterName, poolSelector } from './child';
import { AWAITS_IGNITION, HEALTH_CHECK_DELETED, HEALTH_CHECK_WRITTEN, SPOT_CHECK_KEPT } from './rules';
import { healthCheckOverrides } from './switches';
import { setConditions, type Work } from './work';

// Auto-repair: capi.go, reconcileMachineHealthCheck.

const OVERRIDE_PREFIX = 'hypershift.openshift.io/machine-health-check-';
const OVERRIDES: Record<'none' | 'timeoutAndLimit' | 'alsoStartup', string[]> = {
  none: [],
  timeoutAndLimit: ['timeout', 'max-unhealthy'],
  alsoStartup: ['timeout', 'max-unhealthy', 'node-startup-timeout'],
};

function wantedCheck({ pool, cluster, namespace }: Work, reconcile: Reconcile): Manifest<CapiHealthCheck> {
  const clusterName = capiClusterName(required(cluster));
  const override = (name: string): string => {
    const value = annotationOf(pool, OVERRIDE_PREFIX + name) || annotationOf(cluster, OVERRIDE_PREFIX + name);
    return value && OVERRIDES[reconcile.switchValue(healthCheckOverrides)].includes(name) ? value : '';
  };
  const seconds = (name: string, defaultMs: number): number =>
    Math.trunc((parseGoDuration(override(name)) ?? defaultMs) / SECOND);
  const timeoutSeconds = seconds('timeout', 8 * MINUTE);
  const limit = /^\d+%?$/.exec(override('max-unhealthy'))?.[0] ?? '2';
  return {
    metadata: { name: pool.metadata.name, namespace, annotations: { [NODE_POOL_KEY]: poolId(pool) } },
    spec: {
      clusterName,
      selector: { matchLabels: poolSelector(pool, clusterName) },
      checks: {
        nodeStartupTimeoutSeconds: seconds('node-startup-timeout', 20 * MINUTE),
        unhealthyNodeConditions: ['False', 'Unknown'].map((status) => ({ type: 'Ready', status, timeoutSeconds })),
      },
      remediation: { triggerIf: { unhealthyLessThanOrEqualTo: limit.endsWith('%') ? limit : Number(limit) } },
    },
  };
}

/** reconcileSpotMachineHealthCheck. It selects the spot Machines of every pool, and never gives up. */
function wantedSpotCheck({ pool, cluster, namespace }: Work): Manifest<CapiHealthCheck> {
  return {
    metadata: { name: `${pool.metadata.name}-spot`, namespace, annotations: { [NODE_POOL_KEY]: poolId(pool) } },
    spec: {
      clusterName: capiClusterName(required(cluster)),
      selector: { matchLabels: { [INTERRUPTIBLE_LABEL]: '' } },
      checks: {
        nodeStartupTimeoutSeconds: 1200,
        unhealthyNodeConditions: ['False', 'Unknown'].map((status) => ({ type: 'Ready', status, timeoutSeconds: 480 })),
      },
      remediation: { triggerIf: { unhealthyLessThanOrEqualTo: '100%' } },
    },
  };
}

function existingCheck({ namespace }: Work, reconcile: Reconcile, suffix: string = ''): CapiHealthCheck | undefined {
  return reconcile.view.get(CapiHealthChecks, namespace, reconcile.name + suffix);
}

export const repairGuards = {
  spotCheckDiffers(work: Work, reconcile: Reconcile): boolean {
    const check = existingCheck(work, reconcile, '-spot');
    if (!required(work.target).spot) return annotationOf(check, NODE_POOL_KEY) === poolId(work.pool);
    return !check || mergePatch(check, wantedSpotCheck(work)) !== check;
  },
  autoRepairOff: ({ pool }: Work): boolean => !pool.spec.management.autoRepair,
  ignitionPending: ({ pool }: Work): boolean => !isTrue(pool.status?.conditions, 'ReachedIgnitionEndpoint'),
};

export const repairActions = {
  dropHealthCheck(work: Work, reconcile: Reconcile): void {
    setConditions(work, reconcile, [{ type: 'AutorepairEnabled', status: 'False' }]);
    const check = existingCheck(work, reconcile);
    if (!check) return;
    reconcile.note(HEALTH_CHECK_DELETED, { pool: reconcile.name });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(CapiHealthChecks, check)));
  },
  keepSpotCheck(work: Work, reconcile: Reconcile): void {
    const { spot } = required(work.target);
    const [check, wanted] = [existingCheck(work, reconcile, '-spot'), wantedSpotCheck(work)];
    reconcile.note(SPOT_CHECK_KEPT, { pool: reconcile.name, spot });
    reconcile.write((client) => {
      if (!check) return ignoring('AlreadyExists', () => client.create(CapiHealthChecks, wanted));
      return spot
        ? client.update(CapiHealthChecks, mergePatch(check, wanted))
        : ignoring('NotFound', () => client.delete(CapiHealthChecks, check));
    });
  },
  awaitIgnition(_: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_IGNITION, { pool: reconcile.name });
  },
  keepHealthCheck(work: Work, reconcile: Reconcile): void {
    const check = existingCheck(work, reconcile);
    const wanted = wantedCheck(work, reconcile);
    const allowed = conditionOf(
      check?.status?.deprecated?.v1beta1?.conditions ?? check?.status?.conditions,
      'RemediationAllowed',
    );
    setConditions(work, reconcile, [{ type: 'AutorepairEnabled', status: 'True' }]);
    if (allowed?.status === 'False' && reconcile.switchValue(readyFollowsHealthCheck)) {
      // Starting from the stored conditions keeps the transition time still while this lasts.
      const before = conditionOf(work.stored.status?.conditions, 'Ready');
      const conditions = work.pool.status?.conditions?.map((found) => (found.type === 'Ready' && before) || found);
      work.pool = mergePatch(work.pool, { status: { conditions } });
      setConditions(work, reconcile, [
        { type: 'Ready', status: 'False', reason: allowed.reason, message: allowed.message },
      ]);
    }
    if (check && mergePatch(check, wanted) === check) return;
    reconcile.note(
      HEALTH_CHECK_WRITTEN,
      { pool: reconcile.name },
      { about: [keyFor(CapiHealthChecks, work.namespace, reconcile.name)] },
    );
    reconcile.write((client) =>
      check
        ? client.update(CapiHealthChecks, mergePatch(check, wanted))
        : ignoring('AlreadyExists', () => client.create(CapiHealthChecks, wanted)),
    );
  },
};
