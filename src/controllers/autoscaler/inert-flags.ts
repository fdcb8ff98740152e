// The real program's flags, from 1.27 to main, that change nothing here.

function names(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** These take no separate value. */
export const INERT_TOGGLES = names(`
  async-node-groups aws-use-static-instance-list bulk-mig-instances-listing-enabled capacity-buffer-controller-enabled
  capacity-buffer-pod-dry-run-enabled capacity-buffer-pod-injection-enabled capacity-quotas-enabled
  check-capacity-batch-processing clusterapi-cloud-config-authoritative daemonset-eviction-for-empty-nodes
  daemonset-eviction-for-occupied-nodes debugging-snapshot-enabled dynamic-node-delete-delay-after-taint-enabled
  emit-per-nodegroup-metrics enable-csi-node-aware-scheduling enable-dynamic-resource-allocation
  enable-proactive-scaleup enable-provisioning-requests fastpath-binpacking-enabled force-delete-failed-nodes
  force-delete-unregistered-nodes gce-expander-ephemeral-storage-support
  max-node-skip-eval-time-tracker-enabled node-autoprovisioning-enabled node-removal-latency-tracking-enabled
  parallel-drain parallel-scale-up profiling record-duplicated-events regional salvo-scale-up
  scale-down-delay-type-local scale-up-from-zero
  scaleup-simulation-for-skipped-node-groups-enabled logtostderr alsologtostderr leader-elect
`);

export const INERT_VALUES = names(`
  address allowed-scheduler-names bypassed-scheduler-names check-capacity-processor-instance
  check-capacity-provisioning-request-batch-timebox check-capacity-provisioning-request-max-batch-size cloud-config
  cluster-name cluster-snapshot-parallelism drain-priority-config estimator feature-gates gce-concurrent-refreshes
  gce-mig-instances-min-refresh-wait-time grpc-expander-cert grpc-expander-url kube-api-content-type
  kube-client-burst kube-client-qps kubeconfig kubernetes max-autoprovisioned-node-group-count max-binpacking-time
  max-bulk-soft-taint-time max-failing-time max-inactivity max-nodegroup-binpacking-duration max-startup-time
  min-replica-count node-deletion-batcher-interval node-deletion-candidate-ttl
  node-info-cache-expire-time nodes pod-injection-limit predicate-parallelism
  provisioning-request-initial-backoff-time provisioning-request-max-backoff-cache-size
  provisioning-request-max-backoff-time salvo-scale-up-budget scale-down-candidates-pool-min-count
  scale-down-candidates-pool-ratio scale-down-non-empty-candidates-count scale-down-simulation-timeout
  user-agent stderrthreshold vmodule logging-format leader-elect-lease-duration
  leader-elect-renew-deadline leader-elect-retry-period leader-elect-resource-lock leader-elect-resource-name
`);
