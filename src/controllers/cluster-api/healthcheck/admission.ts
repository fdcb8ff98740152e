import { CLUSTER_NAME_LABEL } from '../api/names';
import { invalid } from '../../../api/errors';
import { CapiHealthChecks, type CapiHealthCheck } from '../api/health-check';
import type { Policy } from '../../../api/policy';
import { scaledValue } from '../../../api/quantity';
import { isEmptySelector } from '../../../api/selector';

const MIN_STARTUP_SECONDS = 30;

/** Cluster API v1.11.3, internal/webhooks/machinehealthcheck.go, validate. */
export const capiHealthCheckWebhook: Policy<CapiHealthCheck> = {
  kind: CapiHealthChecks,
  admit({ object: { spec, metadata }, previous }): undefined {
    const { selector, clusterName } = spec;
    const startup = spec.checks?.nodeStartupTimeoutSeconds ?? 0;
    const limit = spec.remediation?.triggerIf?.unhealthyLessThanOrEqualTo ?? 0;
    const problems = [
      isEmptySelector(selector) && 'spec.selector: Required value: selector must not be empty',
      (selector?.matchLabels?.[CLUSTER_NAME_LABEL] ?? clusterName) !== clusterName &&
        `spec.selector: Invalid value: ${JSON.stringify(selector)}: cannot specify a cluster selector other than the one specified by ClusterName`,
      (previous?.spec.clusterName ?? clusterName) !== clusterName && 'spec.clusterName: Forbidden: field is immutable',
      startup !== 0 &&
        startup < MIN_STARTUP_SECONDS &&
        `spec.checks.nodeStartupTimeoutSeconds: Invalid value: ${startup}: must be at least 30s`,
      scaledValue(limit, 0, 'down') === undefined &&
        `spec.remediation.triggerIf.unhealthyLessThanOrEqualTo: Invalid value: "${limit}": must be either an int or a percentage`,
    ].filter((problem) => problem !== false);
    if (problems.length > 0) throw invalid(CapiHealthChecks, metadata.name, problems);
  },
};
