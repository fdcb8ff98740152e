import type { Client } from '../../../api/client';
import { ApiError } from '../../../api/errors';
import { MAIN_SERVER } from '../../../api/key';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Group } from './group';

/** The provider's own refusals reach the chart as the server's do. */
export function refusal(message: string): ApiError {
  return new ApiError('BadRequest', message);
}

export function liveReplicas(client: Client, { kind, object }: Group): number {
  return client.get(kind, object).spec?.replicas ?? 0;
}

/**
 * SetSize, from the live count. Reading and writing are one call here, which stands in for the
 * provider's lock. `check` may refuse, given the live count.
 */
export function resize(reconcile: Reconcile, group: Group, delta: number, check?: (replicas: number) => void): void {
  const send = (caller: Client): number => {
    const client = caller.on(MAIN_SERVER);
    const replicas = liveReplicas(client, group);
    check?.(replicas);
    const desired = replicas + delta;
    if (desired > group.max) throw refusal(`size increase too large - desired:${desired} max:${group.max}`);
    if (desired < group.min) throw refusal(`size decrease too large - desired:${desired} min:${group.min}`);
    client.scale(group.kind, group.object, desired);
    return desired;
  };
  reconcile.write(send, (replicas): void => void (group.target = replicas));
}

/** The autoscaler handles each failure where it occurs, so none is left for the runtime to retry. */
export function takeError(reconcile: Reconcile): string | undefined {
  const { error } = reconcile;
  reconcile.error = undefined;
  return error?.message;
}
