import { CLUSTER_NAME_LABEL, NODE_MACHINE_ANNOTATION, NODE_NAMESPACE_ANNOTATION, SET_NAME_LABEL } from '../api/names';
import type { Machine } from '../api/types';
import { keyOf } from '../../../api/key';
import { byProviderId, Nodes, type Node } from '../../../api/kinds/node';
import { mergePatch, type Patch } from '../../../api/merge-patch';
import {
  controllerOf,
  controllerReference,
  isDeleting,
  labelOf,
  type StringMap,
  type TemplateMeta,
} from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { memoized } from '../../../engine/memo';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { metadataToApply, rememberApplied } from '../common/applied';
import { edit } from '../common/closing';
import { ownByCluster } from '../common/opening';
import { noticeMissingBootstrap } from '../common/template';
import { AWAITS_INSTANCE, AWAITS_NODE, INFRA_CLAIMED, NODE_LABELLED } from './rules';
import type { Work } from './work';

const MISSING_INFRA_POLL_MS = 30 * SECOND;

/** Cluster API v1.11.3, util/labels/helpers.go, GetManagedLabels. */
const NODE_LABEL =
  /^(node-role\.kubernetes\.io|([^/]+\.)?(node-restriction\.kubernetes\.io|node\.cluster\.x-k8s\.io))(\/|$)/;

const labelsForNode = memoized((labels: StringMap): StringMap =>
  Object.fromEntries(Object.entries(labels).filter(([key]) => NODE_LABEL.test(key))),
);

function nodeMetadata({ metadata, spec }: Machine): TemplateMeta {
  return {
    labels: metadata.labels ? labelsForNode(metadata.labels) : {},
    annotations: {
      [NODE_MACHINE_ANNOTATION]: metadata.name,
      [NODE_NAMESPACE_ANNOTATION]: metadata.namespace ?? '',
      [CLUSTER_NAME_LABEL]: spec.clusterName,
    },
  };
}

function nodePatch({ object, node }: Work, reconcile: Reconcile): Patch<Node> {
  return { metadata: metadataToApply(required(node), nodeMetadata(object), reconcile) };
}

export const provisioningGuards = {
  infraUnclaimed: ({ infra, object }: Work): boolean =>
    infra !== undefined && controllerOf(infra)?.uid !== object.metadata.uid,
  hasProviderId: ({ object }: Work): boolean => !!object.spec.providerID,
  nodeUnlabelled: (work: Work, reconcile: Reconcile): boolean =>
    work.node !== undefined && mergePatch(work.node, nodePatch(work, reconcile)) !== work.node,
};

export const provisioningActions = {
  readBootstrap(work: Work, reconcile: Reconcile): void {
    const { object: machine } = work;
    const { dataSecretName, configRef } = machine.spec.bootstrap;
    if (!controllerOf(machine) && labelOf(machine, SET_NAME_LABEL) === undefined) ownByCluster(work);
    if (!controllerOf(machine) && dataSecretName === undefined) noticeMissingBootstrap(machine, reconcile);
    const secret = dataSecretName ?? configRef?.name;
    if (secret === undefined) return;
    edit(work, {
      spec: { bootstrap: { dataSecretName: secret } },
      status: { initialization: { bootstrapDataSecretCreated: true } },
    });
  },
  claimInfra({ object: machine, infraKind, infra }: Work, reconcile: Reconcile): void {
    const target = required(infra);
    const others = (target.metadata.ownerReferences ?? []).filter(
      ({ kind }) => kind !== 'MachineSet' && kind !== machine.kind,
    );
    const metadata = {
      ownerReferences: [...others, controllerReference(machine)],
      labels: { [CLUSTER_NAME_LABEL]: machine.spec.clusterName },
    };
    reconcile.note(INFRA_CLAIMED, { machine: reconcile.name });
    reconcile.write((client) => client.patch(required(infraKind), target, { metadata }));
  },
  /** v1.11.3, machine_controller_phases.go, reconcileInfrastructure. */
  readInfra(work: Work, reconcile: Reconcile): void {
    const { infra, object: machine } = work;
    const { kind, name } = machine.spec.infrastructureRef;
    const provisioned = machine.status?.initialization?.infrastructureProvisioned === true;
    const { ready, addresses, failureReason, failureMessage } = infra?.status ?? {};
    if (failureReason ?? failureMessage)
      edit(work, { status: { deprecated: { v1beta1: { failureReason, failureMessage } } } });
    if (ready && infra?.spec?.providerID) {
      edit(work, {
        spec: { providerID: infra.spec.providerID },
        status: { addresses, initialization: { infrastructureProvisioned: true } },
      });
    } else if (isDeleting(machine)) {
      return;
    } else if (!infra && provisioned) {
      const message = `Machine infrastructure resource ${kind} with name "${name}" has been deleted after being ready`;
      edit(work, {
        status: { deprecated: { v1beta1: { failureReason: 'InvalidConfiguration', failureMessage: message } } },
      });
    } else if (!provisioned) {
      reconcile.note(AWAITS_INSTANCE, { machine: reconcile.name, infra: `${kind} ${name}`, missing: !infra });
      if (!infra) reconcile.pollAfter(MISSING_INFRA_POLL_MS);
    }
  },
  /** v1.11.3, machine_controller_noderef.go, reconcileNode. nodeRef is never cleared. */
  findNode(work: Work, reconcile: Reconcile): void {
    const { object: machine } = work;
    const [node] = reconcile.nodeView.lookup(Nodes, byProviderId, machine.spec.providerID ?? '');
    work.node = node;
    if (node)
      edit(work, {
        status: { nodeRef: machine.status?.nodeRef ?? { name: node.metadata.name }, nodeInfo: node.status?.nodeInfo },
      });
    else if (!machine.status?.nodeRef && !isDeleting(machine)) reconcile.note(AWAITS_NODE, { machine: reconcile.name });
  },
  labelNode(work: Work, reconcile: Reconcile): void {
    const node = required(work.node);
    const patch = nodePatch(work, reconcile);
    reconcile.note(
      NODE_LABELLED,
      { machine: reconcile.name, node: node.metadata.name },
      { about: [keyOf(Nodes, node, reconcile.nodeServer)] },
    );
    reconcile.write(
      (client) => client.on(reconcile.nodeServer).patch(Nodes, node, patch),
      () => rememberApplied(node, nodeMetadata(work.object), reconcile),
    );
  },
};
