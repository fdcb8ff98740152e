import { MAIN_SERVER } from '../../../api/key';
import type { View } from '../../../api/view';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Group } from './group';

// Autoscaler 1.35, cloudprovider/clusterapi/clusterapi_unstructured.go.

export function liveReplicas(view: View, { kind, object }: Group): number {
  return view.require(kind, object).spec?.replicas ?? 0;
}

/** Replicas. The server's count becomes the group's target. */
export function getScale(reconcile: Reconcile, group: Group): void {
  reconcile.read(
    (view) => liveReplicas(view, group),
    (replicas) => void (group.target = replicas),
    MAIN_SERVER,
  );
}

/** SetSize. Its patch has no version check, so it undoes any change of the replicas since they were read. */
export function setSize(reconcile: Reconcile, group: Group, desired: number): void {
  if (desired > group.max) reconcile.fail(`size increase too large - desired:${desired} max:${group.max}`);
  else if (desired < group.min) reconcile.fail(`size decrease too large - desired:${desired} min:${group.min}`);
  else
    reconcile.write(
      (client) => client.on(MAIN_SERVER).scale(group.kind, group.object, desired),
      () => void (group.target = desired),
    );
}

interface Resizing<Read, Write> {
  initial: 'getScale';
  states: {
    getScale: { description: string; entry: Read; on: { ok: 'setSize' } };
    setSize: { description: string; entry: Write };
  };
}

/** The inside of a state that changes a group's size, and which gets the last reply. */
export function resizing<const Read, const Write>(read: Read, write: Write): Resizing<Read, Write> {
  return {
    initial: 'getScale',
    states: {
      getScale: { description: 'Reads the replicas from the server', entry: read, on: { ok: 'setSize' } },
      setSize: { description: 'Writes the new replicas', entry: write },
    },
  };
}

/** The autoscaler handles each failure where it occurs, so none is left for the runtime to retry. */
export function takeError(reconcile: Reconcile): string | undefined {
  const { error } = reconcile;
  reconcile.error = undefined;
  return error?.message;
}
