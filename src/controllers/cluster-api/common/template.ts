import type { InfraTemplate, MachineDeployment, MachineSet, MachineSpec } from '../api/types';
import type { Condition } from '../../../api/conditions';
import { MachineDeployments } from '../api/kinds';
import { sameJson, type Patch } from '../../../api/merge-patch';
import { controllerOf } from '../../../api/object';
import type { View } from '../../../api/view';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Switch } from '../../../versions/switch';
import { upToDateAcceptsSameSecond } from '../switches';

/** The fields whose change replaces Machines. Cluster API v1.11.3, mdutil/util.go, MachineTemplateUpToDate. */
export function rolloutFields({ version, bootstrap, infrastructureRef, failureDomain }: MachineSpec): object {
  return { version, bootstrap: bootstrap.configRef ?? bootstrap.dataSecretName, infrastructureRef, failureDomain };
}

/** The fields that reach existing Machines with no rollout, as a patch that also unsets them. */
export function inPlaceFields({ minReadySeconds, readinessGates, deletion }: MachineSpec): Patch<MachineSpec> {
  return {
    minReadySeconds: minReadySeconds ?? null,
    readinessGates: readinessGates ?? null,
    deletion: deletion
      ? {
          nodeDrainTimeoutSeconds: deletion.nodeDrainTimeoutSeconds ?? null,
          nodeVolumeDetachTimeoutSeconds: deletion.nodeVolumeDetachTimeoutSeconds ?? null,
          nodeDeletionTimeoutSeconds: deletion.nodeDeletionTimeoutSeconds ?? null,
        }
      : null,
  };
}

export function hasTemplateOf(set: MachineSet, deployment: MachineDeployment): boolean {
  const [own, wanted] = [set.spec.template.spec, deployment.spec.template.spec];
  return own === wanted || sameJson(rolloutFields(own), rolloutFields(wanted));
}

/** Whether a `rollout.after` that has passed retires a set. Both times have whole seconds, and `tie` settles a draw. */
export function predatesRestart(
  set: MachineSet,
  deployment: MachineDeployment,
  reconcile: Reconcile,
  tie: Switch<boolean>,
): boolean {
  const after = deployment.spec.rollout?.after;
  const afterMs = after ? Date.parse(after) : NaN;
  if (!(afterMs <= epochNowMs(reconcile))) return false;
  const createdMs = Date.parse(set.metadata.creationTimestamp);
  return createdMs === afterMs ? !reconcile.switchValue(tie) : createdMs < afterMs;
}

export function deploymentOf(set: MachineSet | undefined, view: View): MachineDeployment | undefined {
  const owner = set && controllerOf(set);
  return owner?.kind === MachineDeployments.kind
    ? view.get(MachineDeployments, set?.metadata.namespace, owner.name)
    : undefined;
}

export function epochNowMs({ clock }: Reconcile): number {
  return clock.epochMs + clock.nowMs;
}

/** For the Machines of a set; a set with no deployment gives them none. */
export function upToDateCondition(set: MachineSet, deployment: MachineDeployment, reconcile: Reconcile): Condition {
  const message = !hasTemplateOf(set, deployment)
    ? "Its MachineSet does not have the MachineDeployment's template"
    : predatesRestart(set, deployment, reconcile, upToDateAcceptsSameSecond) &&
      '* MachineDeployment spec.rolloutAfter expired';
  return message
    ? { type: 'UpToDate', status: 'False', reason: 'NotUpToDate', message }
    : { type: 'UpToDate', status: 'True', reason: 'UpToDate' };
}

export function infraTemplateOf(
  owner: MachineSet,
  { catalog, view }: Pick<Reconcile, 'catalog' | 'view'>,
): InfraTemplate | undefined {
  const { apiGroup, kind: kindName, name } = owner.spec.template.spec.infrastructureRef;
  const kind = catalog.find(apiGroup, kindName);
  return kind && view.get(kind, owner.metadata.namespace, name);
}
