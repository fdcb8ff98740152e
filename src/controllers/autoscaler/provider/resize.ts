import { MAIN_SERVER } from '../../../api/key';
import type { View } from '../../../api/view';
import type { Reconcile } from '../../../runtime/reconcile';
import { type Group, isOfMachineApi } from './group';
import { resizeCountsMachines, writesZeroReplicas, resizeIsPatch } from './switches';
import { machinesOf } from './instances';
import { controllerOf } from '../../../api/object';
import { type Rule } from '../../../engine/rule';
import { source } from '../wording';

// Autoscaler 1.35, cloudprovider/clusterapi/clusterapi_unstructured.go.

const ZERO_LEFT_OUT: Rule<{ group: string }> = {
  id: 'autoscaler/zero-left-out',
  effect: 'waits',
  source: source('cloudprovider/clusterapi/clusterapi_unstructured.go', 'SetSize', 'ecb572a945'),
  evidence: 'read',
  say: ({ group }) =>
    `Its patch leaves out a count of 0, so ${group} keeps its last Machine, and the autoscaler takes that for success.`,
  release: ({ group }) => `Scale ${group} to 0 by hand, or use a release with the fix.`,
};

/** With replicasOpenshift, of openshift/kubernetes-autoscaler 2b983dece. */
function liveReplicas(view: View, group: Group, reconcile: Reconcile): number {
  const { spec, metadata } = view.require(group.kind, group.object);
  if (!isOfMachineApi(group.object) || !reconcile.switchValue(resizeCountsMachines)) return spec?.replicas ?? 0;
  return machinesOf({ view }, group).filter((machine) => (controllerOf(machine) ?? metadata).uid === metadata.uid)
    .length;
}

/** Replicas. The server's count becomes the group's target. */
export function getScale(reconcile: Reconcile, group: Group): void {
  reconcile.read(
    (view) => ({
      target: liveReplicas(view, group, reconcile),
      readVersion: view.require(group.kind, group.object).metadata.resourceVersion,
    }),
    (read) => void Object.assign(group, read),
    MAIN_SERVER,
  );
}

/** SetSize. Its patch has no version check, so it undoes any change of the replicas since they were read. */
export function setSize(reconcile: Reconcile, group: Group, desired: number, resourceVersion?: string): void {
  if (desired > group.max) reconcile.fail(`size increase too large - desired:${desired} max:${group.max}`);
  else if (desired < group.min) reconcile.fail(`size decrease too large - desired:${desired} min:${group.min}`);
  else if (desired === 0 && !reconcile.switchValue(writesZeroReplicas))
    reconcile.note(ZERO_LEFT_OUT, { group: group.name }, { about: [group.key] });
  else
    reconcile.write(
      (client) => client.on(MAIN_SERVER).scale(group.kind, group.object, desired, resourceVersion),
      () => void (group.target = desired),
    );
}

/** The same, straight after `getScale`. Until it became a patch, a write in between made it fail. */
export function setSizeAsRead(reconcile: Reconcile, group: Group, desired: number): void {
  setSize(reconcile, group, desired, reconcile.switchValue(resizeIsPatch) ? undefined : group.readVersion);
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
