import type { InfraMachine, Machine } from '../api/types';
import type { Kind } from '../../../api/kind';
import type { Node } from '../../../api/kinds/node';
import { deletionPassesPause } from '../switches';
import type { Found } from '../api/contract';
import type { Drain } from './drain-plan';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Opened } from '../common/opening';
import { drainsOnlyOnce } from './switches';

export interface Work extends Opened<Machine> {
  infraKind: Kind<InfraMachine> | undefined;
  infra: InfraMachine | undefined;
  bootstrap: Found | undefined;
  node?: Node;
  drain?: Drain;
  /** The reason and message of the Deleting condition. */
  stage?: { reason: string; message?: string };
}

/** Cluster API v1.11.3, machine_controller.go, reconcileDeleteCache. */
export function pauseDeletion(work: Work, reconcile: Reconcile, pauseMs: number): void {
  if (reconcile.switchValue(deletionPassesPause)) work.restMs = pauseMs;
}

export function drainsOnce(reconcile: Reconcile): boolean {
  return reconcile.switchValue(drainsOnlyOnce);
}
