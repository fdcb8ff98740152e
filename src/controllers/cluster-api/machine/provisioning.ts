import { keyOf } from '../../../api/key';
import { byProviderId, Nodes } from '../../../api/kinds/node';
import { controllerOf, controllerReference, isDeleting, labelOf, nameOf, type KubeObject } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { KubeadmConfigs } from '../api/bootstrap';
import type { Found } from '../api/contract';
import { Clusters } from '../api/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, SET_NAME_LABEL } from '../api/names';
import type { Machine } from '../api/types';
import { edit } from '../common/closing';
import { ownByCluster } from '../common/opening';
import {
  AWAITS_BOOTSTRAP,
  AWAITS_CONTROL_PLANE,
  AWAITS_INSTANCE,
  AWAITS_NODE,
  BOOTSTRAP_CLAIMED,
  INFRA_CLAIMED,
  OWNED_BY_ANOTHER,
} from './rules';
import type { Work } from './work';
import { deletingMachinesFollowInstance, deletionFindsNodeBy, provisionedIsFinal } from './switches';

const MISSING_OBJECT_POLL_MS = 30 * SECOND;

/** The name of another Machine that controls the object. */
function rivalFor(machine: Machine, object: KubeObject): string | undefined {
  const owner = controllerOf(object);
  return owner?.kind === machine.kind && owner.name !== nameOf(machine) ? owner.name : undefined;
}

/** v1.11.3, machine_controller_phases.go, ensureExternalOwnershipAndWatch: it takes nothing from another Machine. */
function claim(machine: Machine, { kind, object }: Found, rule: Rule<{ machine: string }>, reconcile: Reconcile): void {
  const rival = rivalFor(machine, object);
  if (rival) {
    reconcile.note(OWNED_BY_ANOTHER, { machine: reconcile.name, part: `${kind.kind} ${nameOf(object)}`, rival });
    return reconcile.fail(
      `Object ${reconcile.namespace}/${nameOf(object)} is already owned by another Machine controller ${rival}`,
    );
  }
  reconcile.note(rule, { machine: reconcile.name });
  const others = (object.metadata.ownerReferences ?? []).filter(
    (owner) => owner.kind !== 'MachineSet' && owner.kind !== machine.kind && owner.uid !== controllerOf(machine)?.uid,
  );
  const metadata = {
    ownerReferences: [...others, controllerReference(machine)],
    labels: { [CLUSTER_NAME_LABEL]: machine.spec.clusterName },
  };
  reconcile.write((client) => client.patch(kind, object, { metadata }));
}

/** v1.11.3, machine_controller.go, isDeleteNodeAllowed, for a Machine that was deleted before it had a Node. */
function providerIdToSeek({ object: machine, infra }: Work, reconcile: Reconcile): string | undefined {
  const { providerID } = machine.spec;
  if (!isDeleting(machine) || machine.status?.nodeRef) return providerID;
  const by = reconcile.switchValue(deletionFindsNodeBy);
  if (by === 'nodeRef') return undefined;
  return by === 'machine' ? providerID : (providerID ?? infra?.spec?.providerID);
}

/** A worker's kubeadm needs a cluster to join. */
function awaitsControlPlane({ object: machine, bootstrap, cluster }: Work): boolean {
  return (
    bootstrap?.kind === KubeadmConfigs &&
    machine.spec.bootstrap.dataSecretName === undefined &&
    labelOf(machine, CONTROL_PLANE_LABEL) === undefined &&
    !!cluster?.spec?.controlPlaneRef &&
    !cluster.status?.initialization?.controlPlaneInitialized
  );
}

export const provisioningGuards = {
  bootstrapUnclaimed: ({ bootstrap, object }: Work): boolean =>
    bootstrap !== undefined && (!controllerOf(bootstrap.object) || !!rivalFor(object, bootstrap.object)),
  infraUnclaimed: ({ infra, object }: Work): boolean =>
    infra !== undefined && controllerOf(infra)?.uid !== object.metadata.uid,
  looksForNode: (work: Work, reconcile: Reconcile): boolean => !!providerIdToSeek(work, reconcile),
};

export const provisioningActions = {
  /** v1.11.3, machine_controller_phases.go, reconcileBootstrap. A config has its data secret as soon as it can. */
  readBootstrap(work: Work, reconcile: Reconcile): void {
    const { object: machine, bootstrap } = work;
    const { dataSecretName = bootstrap?.object.metadata.name, configRef } = machine.spec.bootstrap;
    if (!controllerOf(machine) && labelOf(machine, SET_NAME_LABEL) === undefined) ownByCluster(work);
    if (awaitsControlPlane(work)) {
      const because = [keyOf(Clusters, required(work.cluster))];
      if (!isDeleting(machine)) reconcile.note(AWAITS_CONTROL_PLANE, { machine: reconcile.name, because });
    } else if (dataSecretName !== undefined) {
      edit(work, {
        spec: { bootstrap: { dataSecretName } },
        status: { initialization: { bootstrapDataSecretCreated: true } },
      });
    } else if (configRef && !isDeleting(machine)) {
      reconcile.note(AWAITS_BOOTSTRAP, { machine: reconcile.name, config: `${configRef.kind} ${configRef.name}` });
      reconcile.pollAfter(MISSING_OBJECT_POLL_MS);
    }
  },
  claimBootstrap({ object, bootstrap }: Work, reconcile: Reconcile): void {
    claim(object, required(bootstrap), BOOTSTRAP_CLAIMED, reconcile);
  },
  claimInfra({ object, infraKind, infra }: Work, reconcile: Reconcile): void {
    claim(object, { kind: required(infraKind), object: required(infra) }, INFRA_CLAIMED, reconcile);
  },
  /** v1.11.3, machine_controller_phases.go, reconcileInfrastructure. */
  readInfra(work: Work, reconcile: Reconcile): void {
    const { infra, object: machine } = work;
    const { kind, name } = machine.spec.infrastructureRef;
    const provisioned = machine.status?.initialization?.infrastructureProvisioned === true;
    const { ready, addresses, failureReason, failureMessage } = infra?.status ?? {};
    if (failureReason ?? failureMessage)
      edit(work, { status: { deprecated: { v1beta1: { failureReason, failureMessage } } } });
    if (isDeleting(machine) && !provisioned && !reconcile.switchValue(deletingMachinesFollowInstance)) return;
    if (ready && infra?.spec?.providerID) {
      edit(work, {
        spec: { providerID: infra.spec.providerID },
        status: { addresses, initialization: { infrastructureProvisioned: true } },
      });
    } else if (isDeleting(machine) || (infra && isDeleting(infra))) {
      return;
    } else if (!infra && provisioned) {
      const message = `Machine infrastructure resource ${kind} with name "${name}" has been deleted after being ready`;
      edit(work, {
        status: { deprecated: { v1beta1: { failureReason: 'InvalidConfiguration', failureMessage: message } } },
      });
    } else if (provisioned && !reconcile.switchValue(provisionedIsFinal)) {
      edit(work, { status: { initialization: { infrastructureProvisioned: false } } });
    } else if (!provisioned && (!infra || machine.spec.bootstrap.dataSecretName !== undefined)) {
      reconcile.note(AWAITS_INSTANCE, { machine: reconcile.name, infra: `${kind} ${name}`, missing: !infra });
      if (!infra) reconcile.pollAfter(MISSING_OBJECT_POLL_MS);
    }
  },
  /** v1.11.3, machine_controller_noderef.go, reconcileNode. nodeRef is never cleared. */
  findNode(work: Work, reconcile: Reconcile): void {
    const { object: machine } = work;
    const [node] = reconcile.nodeView.lookup(Nodes, byProviderId, providerIdToSeek(work, reconcile) ?? '');
    work.node = node;
    if (node)
      edit(work, {
        status: { nodeRef: machine.status?.nodeRef ?? { name: node.metadata.name }, nodeInfo: node.status?.nodeInfo },
      });
    else if (!machine.status?.nodeRef && !isDeleting(machine)) reconcile.note(AWAITS_NODE, { machine: reconcile.name });
  },
};
