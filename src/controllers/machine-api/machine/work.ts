import type { MapiMachine } from '../api/types';
import { nameOf } from '../../../api/object';
import type { CloudApi } from '../../../cloud/cloud';
import type { Instance, LaunchRequest } from '../../../cloud/instance';
import { SECOND } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';

export interface Work {
  object: MapiMachine;
  request: LaunchRequest;
  /** A copy, as the cloud described it. */
  instance?: Instance;
  /** Why the launch was refused for good. */
  refusal?: string;
}

/** The Machine controller's `requeueAfter`. */
export const REQUEUE_MS = 30 * SECOND;

/** Providers find an instance by the Machine's name. One that Cluster API launched may have another. */
export function findInstance(cloud: CloudApi, machine: MapiMachine, reconcile: Reconcile): Instance | undefined {
  const byId = reconcile.installation.migration ? cloud.withProviderId(machine.spec.providerID) : undefined;
  return byId ?? cloud.tagged(nameOf(machine));
}

/** machineIsProvisioned. */
export function hadInstance({ spec, status }: MapiMachine): boolean {
  return Boolean(spec.providerID || status?.addresses?.length);
}
