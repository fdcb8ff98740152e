import { valueAt } from '../../../api/merge-patch';
import { annotationOf, labelOf } from '../../../api/object';
import { DAY } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';
import { CERTIFICATES_EXPIRY_ANNOTATION, CONTROL_PLANE_LABEL } from '../api/names';
import type { Work } from './work';

const KUBEADM_VALIDITY_DAYS = 365;
const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/**
 * Cluster API v1.12.0, machine_controller_phases.go, reconcileCertificateExpiry. Upstream's control plane reads the
 * date from the API server's certificate, and annotates the KubeadmConfig. Here it is reckoned from the Node's joining.
 */
export function certificatesExpiry({ object, bootstrap, node }: Work, { clock }: Reconcile): string | undefined {
  if (labelOf(object, CONTROL_PLANE_LABEL) === undefined) return undefined;
  const config = bootstrap?.object;
  const stated =
    annotationOf(object, CERTIFICATES_EXPIRY_ANNOTATION) ?? annotationOf(config, CERTIFICATES_EXPIRY_ANNOTATION);
  const known = object.status?.certificatesExpiryDate;
  if (stated !== undefined)
    return RFC_3339.test(stated) && Date.parse(stated) ? clock.timestamp(clock.msOf(stated)) : known;
  if (!node || config?.kind !== 'KubeadmConfig') return known;
  const days = Number(valueAt(config, 'spec.clusterConfiguration.certificateValidityPeriodDays'));
  const validMs = (days >= 1 && days <= 1095 ? days : KUBEADM_VALIDITY_DAYS) * DAY;
  return clock.timestamp(clock.msOf(node.metadata.creationTimestamp) + validMs);
}
