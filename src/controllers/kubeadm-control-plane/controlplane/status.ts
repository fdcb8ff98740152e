import { readiness } from '../../../api/kinds/node';
import { isDeleting } from '../../../api/object';
import { compareText, count } from '../../../engine/order';
import type { Reconcile } from '../../../runtime/reconcile';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL } from '../../cluster-api/api/names';
import { compareVersions } from '../../cluster-api/api/version';
import { edit, setConditions } from '../../cluster-api/common/closing';
import { tally } from '../../cluster-api/common/conditions';
import { hasV1beta2Status } from '../../cluster-api/common/release';
import { hasStackedEtcd } from '../api/config';
import { REMEDIATION_FOR, REMEDIATION_IN_PROGRESS } from '../api/names';
import { controlPlaneVersionCountsAll } from '../switches';
import { conditionsOf, oldConditionsOf } from './conditions';
import { handedOverOf, remediationIn } from './remediation';
import { COUNTED } from './rules';
import { isLeaving, reports, type Remediation, type Work } from './work';

// Cluster API v1.12.11, status.go, updateStatus and updateV1Beta1Status.

/** setControlPlaneInitialized: `kubeadm init` has run, on a Machine that is not about to go. */
function hasInitialized(work: Work): boolean {
  const { replicas, etcd, object } = work;
  if (replicas.length === 1 && (replicas.some(isLeaving) || handedOverOf(work).length > 0)) return false;
  return hasStackedEtcd(object) ? etcd.roster !== undefined : replicas.some(({ node }) => node);
}

function lowestVersion({ replicas }: Work, reconcile: Reconcile): string | undefined {
  return replicas
    .filter((replica) => reports(replica, 'APIServerPodHealthy') || reconcile.switchValue(controlPlaneVersionCountsAll))
    .flatMap(({ machine }) => machine.spec.version ?? [])
    .sort(compareVersions)[0];
}

function lastRemediationOf({ object, replicas }: Work): Remediation | undefined {
  const past = replicas.flatMap(({ machine }) => remediationIn(machine, REMEDIATION_FOR) ?? []);
  return (
    remediationIn(object, REMEDIATION_IN_PROGRESS) ?? past.sort((a, b) => compareText(a.timestamp, b.timestamp)).at(-1)
  );
}

export function computeStatus(work: Work, reconcile: Reconcile): void {
  const { object: plane, replicas, clusterName } = work;
  const counted = tally(replicas.map(({ machine }) => machine));
  const readyNodes = isDeleting(plane) ? 0 : count(replicas, ({ node }) => readiness(node) === 'True');
  const updatedReplicas = count(replicas, ({ differences }) => differences.length === 0);
  const last = lastRemediationOf(work);
  const modern = hasV1beta2Status(reconcile);
  edit(work, {
    status: {
      selector: `${CLUSTER_NAME_LABEL}=${clusterName},${CONTROL_PLANE_LABEL}`,
      replicas: replicas.length,
      version: lowestVersion(work, reconcile),
      observedGeneration: reconcile.error ? undefined : plane.metadata.generation,
      ...(hasInitialized(work) && { initialization: { controlPlaneInitialized: true } }),
      ...(last && { lastRemediation: { machine: last.machine, time: last.timestamp, retryCount: last.retryCount } }),
      ...(modern && {
        readyReplicas: counted.ready,
        availableReplicas: counted.available,
        upToDateReplicas: counted.upToDate,
      }),
      deprecated: {
        v1beta1: { updatedReplicas, readyReplicas: readyNodes, unavailableReplicas: replicas.length - readyNodes },
      },
    },
  });
  setConditions(work, reconcile, conditionsOf(work, counted), oldConditionsOf(work, counted));
  const ready = modern ? counted.ready : readyNodes;
  work.statusNote = { rule: COUNTED, facts: { plane: reconcile.name, machines: replicas.length, ready } };
}
