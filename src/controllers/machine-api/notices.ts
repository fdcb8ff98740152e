import { MAPI_NAMESPACE } from './api/names';
import type { MapiMachineSpec, MapiObject } from './api/types';
import type { Reconcile } from '../../runtime/reconcile';

/** Fields of a providerSpec that would change a Machine's life or capacity in a real cloud. */
const UNSIMULATED = ['gpus', 'capacityReservationId'];

/** Names what a real cluster would treat otherwise. A set speaks for its Machines. */
export function noticeDifferences(
  object: MapiObject,
  machineSpec: MapiMachineSpec | undefined,
  reconcile: Reconcile,
): void {
  const { kind, metadata, spec } = object;
  const subject = `${kind} ${metadata.name}`;
  const isUsersOwn = !metadata.ownerReferences || reconcile.record.cause?.actor === 'user';
  const asksForMigration = [spec, machineSpec].some((one) => one?.authoritativeAPI === 'ClusterAPI');
  if (isUsersOwn && asksForMigration && !reconcile.installation.migration) {
    reconcile.noticeLacking(
      `authoritativeAPI has no effect on ${subject}: migration runs only in the openshift-tech-preview cluster, on AWS from 4.19.`,
    );
  }
  if (metadata.ownerReferences) return;
  if (metadata.namespace !== MAPI_NAMESPACE) {
    reconcile.notice(
      `${subject} is in namespace ${metadata.namespace}. It is simulated, but the real Machine API watches only ${MAPI_NAMESPACE}.`,
    );
  }
  for (const field of UNSIMULATED) {
    if (machineSpec?.providerSpec?.value?.[field])
      reconcile.notice(`${field} in the providerSpec of ${subject} has no effect here.`);
  }
}
