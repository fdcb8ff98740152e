import { CLUSTER_NAME_LABEL } from '../api/names';
import { servesV1beta2 } from '../api/kinds';
import { isHosted, webhook } from '../common/webhook';
import { healthCheckNeedsConditions } from '../switches';
import { CapiHealthChecks, type CapiHealthCheck } from '../api/health-check';
import type { Policy } from '../../../api/policy';
import { scaledValue } from '../../../api/quantity';
import { isEmptySelector } from '../../../api/selector';

const MIN_STARTUP_SECONDS = 30;

/** Cluster API v1.11.3, internal/webhooks/machinehealthcheck.go, validate. */
export const capiHealthCheckWebhook: Policy<CapiHealthCheck> = webhook(CapiHealthChecks, (request) => {
  const {
    object: { spec },
    previous,
    profile,
  } = request;
  const current = servesV1beta2(profile);
  const { selector, clusterName } = spec;
  const startup = spec.checks?.nodeStartupTimeoutSeconds ?? 0;
  const limit = spec.remediation?.triggerIf?.unhealthyLessThanOrEqualTo ?? 0;
  return [
    isEmptySelector(selector) && 'spec.selector: Required value: selector must not be empty',
    (selector?.matchLabels?.[CLUSTER_NAME_LABEL] ?? clusterName) !== clusterName &&
      `spec.selector: Invalid value: ${JSON.stringify(selector)}: cannot specify a cluster selector other than the one specified by ClusterName`,
    (previous?.spec.clusterName ?? clusterName) !== clusterName && 'spec.clusterName: Forbidden: field is immutable',
    startup !== 0 &&
      startup < MIN_STARTUP_SECONDS &&
      `spec.${current ? 'checks.nodeStartupTimeoutSeconds' : 'nodeStartupTimeout'}: Invalid value: ${current ? startup : `"${startup}s"`}: must be at least 30s`,
    scaledValue(limit, 0, 'down') === undefined &&
      `spec.${current ? 'remediation.triggerIf.unhealthyLessThanOrEqualTo' : 'maxUnhealthy'}: Invalid value: "${limit}": must be either an int or a percentage`,
    !spec.checks?.unhealthyNodeConditions?.length &&
      !isHosted(request) &&
      profile.switchValue(healthCheckNeedsConditions) &&
      'spec.unhealthyConditions: Forbidden: must have at least one entry',
  ];
});
