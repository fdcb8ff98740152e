import { isDeleting } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import type { Surroundings } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Machine } from '../api/types';
import { deletionStartsWatches } from './switches';

// Cluster API v1.6.1, machine_controller_phases.go, reconcileExternal; and machine_controller.go, watchClusterNodes.
// The watches on infrastructure objects, bootstrap configs and Nodes are started by the first reconcile that uses them.

const RESYNC_MS = 10 * MINUTE;

function watches(): { started?: boolean } {
  return {};
}

export function isWatching(around: Surroundings): boolean {
  return around.memory(watches).started !== false;
}

/** Only a restart leaves it without them: a Machine that is loaded comes from a controller that had been running. */
export function startWatches(machine: Machine, reconcile: Reconcile): void {
  const kept = reconcile.memory(watches);
  kept.started ??= reconcile.record.trigger !== 'start';
  kept.started ||= !isDeleting(machine) || reconcile.switchValue(deletionStartsWatches);
  if (!kept.started) reconcile.requeueAfter(RESYNC_MS);
}
