import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Secrets } from '../../../api/kinds/core';
import {
  annotationOf,
  controllerOf,
  controllerReference,
  isDeleting,
  nameOf,
  ownerReference,
} from '../../../api/object';
import type { View } from '../../../api/view';
import { DAY } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { findReferred } from '../../cluster-api/api/contract';
import { kubeconfigSecret } from '../../cluster-api/api/endpoint';
import { CapiMachines, Clusters } from '../../cluster-api/api/kinds';
import { CLONED_FROM_KIND_ANNOTATION, CLONED_FROM_NAME_ANNOTATION } from '../../cluster-api/api/names';
import type { Machine } from '../../cluster-api/api/types';
import { adopt } from '../../cluster-api/common/members';
import { isOwnedBy } from '../../cluster-api/common/opening';
import { TEMPLATE_CLAIMED } from '../../cluster-api/common/rules';
import { matchesConfig, type Compared } from '../api/config';
import { controlPlaneMachines, etcdOf, nodeOf } from '../api/members';
import type { KubeadmControlPlane } from '../api/types';
import {
  controlPlaneDeletionNeedsTemplate,
  dnsChangeRollsOut,
  droppedJoinConfigurationRollsOut,
  droppedJoinEndpointRollsOut,
  healthCheckTimeoutRollsOut,
} from '../switches';
import { healthOf } from './health';
import { AWAITS_INFRASTRUCTURE, AWAITS_OWNER, KUBECONFIG_WRITTEN, MIXED_OWNERS, TEMPLATE_MISSING } from './rules';
import { byAge, machineSpecOf, type Work } from './work';

// Cluster API v1.12.11, controller.go: initControlPlaneScope, and the opening of reconcile.

function comparedBy(reconcile: Reconcile): Compared {
  return {
    dns: reconcile.switchValue(dnsChangeRollsOut),
    healthCheckTimeout: reconcile.switchValue(healthCheckTimeoutRollsOut),
    droppedJoin: reconcile.switchValue(droppedJoinConfigurationRollsOut),
    droppedJoinEndpoint: reconcile.switchValue(droppedJoinEndpointRollsOut),
  };
}

/** filters.go, UpToDate. What cannot be compared is taken to match. */
function differencesOf(plane: KubeadmControlPlane, machine: Machine, reconcile: Reconcile): string[] {
  const { clock, namespace } = reconcile;
  const { version, rollout } = plane.spec;
  const { infrastructureRef, bootstrap } = machine.spec;
  const afterMs = rollout?.after ? clock.msOf(rollout.after) : Infinity;
  const config = findReferred(reconcile, namespace, bootstrap.configRef)?.object;
  const infra = findReferred(reconcile, namespace, infrastructureRef)?.object;
  const [name, kind] = [CLONED_FROM_NAME_ANNOTATION, CLONED_FROM_KIND_ANNOTATION].map((key) =>
    annotationOf(infra, key),
  );
  const wanted = machineSpecOf(plane).infrastructureRef;
  const expiry = machine.status?.certificatesExpiryDate;
  const days = rollout?.before?.certificatesExpiryDays;
  return [
    !!days && !!expiry && clock.msOf(expiry) < clock.nowMs + days * DAY && 'Certificates will expire soon',
    clock.msOf(machine.metadata.creationTimestamp) < afterMs &&
      afterMs < clock.nowMs &&
      'KubeadmControlPlane spec.rolloutAfter expired',
    machine.spec.version !== version && `Version ${machine.spec.version}, ${version} required`,
    config && !matchesConfig(plane, config.spec, comparedBy(reconcile)) && 'KubeadmConfig is not up-to-date',
    !!name &&
      !!kind &&
      (name !== wanted.name || kind !== `${wanted.kind}.${wanted.apiGroup}`) &&
      `${infrastructureRef.kind} is not up-to-date`,
  ].filter((difference) => typeof difference === 'string');
}

function survey(work: Work, reconcile: Reconcile, machines: readonly Machine[]): void {
  const { object: plane } = work;
  const isOwn = (machine: Machine): boolean => controllerOf(machine)?.uid === plane.metadata.uid;
  work.strangers = machines.filter((machine) => !isOwn(machine));
  work.replicas = machines
    .filter(isOwn)
    .map((machine) => {
      const node = machine.status?.nodeRef && nodeOf(machine, reconcile.nodeView);
      const health = healthOf(work, machine, node, reconcile);
      return { machine, name: nameOf(machine), node, differences: differencesOf(plane, machine, reconcile), health };
    })
    .sort(byAge);
}

function orphanOf({ strangers, object }: Work): Machine | undefined {
  return isDeleting(object) ? undefined : strangers.find((machine) => !controllerOf(machine));
}

function templateNameOf({ object }: Work): string {
  const { kind, name } = machineSpecOf(object).infrastructureRef;
  return `${kind} ${name}`;
}

export const scopeGuards = {
  hasOrphan: (work: Work): boolean => orphanOf(work) !== undefined,
  sharesCluster: ({ strangers }: Work): boolean => strangers.length > 0,
  templateMissing: ({ template }: Work): boolean => !template,
  deletionNeedsTemplate: ({ template, object, replicas }: Work, reconcile: Reconcile): boolean =>
    !template && isDeleting(object) && replicas.length > 0 && reconcile.switchValue(controlPlaneDeletionNeedsTemplate),
  templateUnclaimed: ({ template, cluster }: Work): boolean => !isOwnedBy(required(template).object, required(cluster)),
  clusterUnprovisioned: ({ cluster }: Work): boolean =>
    !cluster?.status?.initialization?.infrastructureProvisioned || !cluster.spec?.controlPlaneEndpoint?.host,
  lacksKubeconfig: ({ clusterName }: Work, { view, namespace }: Reconcile): boolean =>
    !view.get(Secrets, namespace, `${clusterName}-kubeconfig`),
};

export const scopeActions = {
  awaitOwner: (_: Work, reconcile: Reconcile): void => reconcile.note(AWAITS_OWNER, { plane: reconcile.name }),
  /** Past the cache, so that it never makes a Machine twice. */
  listMachines(work: Work, reconcile: Reconcile): void {
    const look = (view: View): { machines: Machine[]; etcd: Work['etcd'] } => ({
      machines: controlPlaneMachines(work.object, view),
      etcd: etcdOf(work.object, view, reconcile.nodeView),
    });
    reconcile.read(look, ({ machines, etcd }) => {
      work.etcd = etcd;
      survey(work, reconcile, machines);
    });
  },
  adoptMachine: (work: Work, reconcile: Reconcile): void =>
    adopt(work.object, CapiMachines, required(orphanOf(work)), reconcile),
  refuseMixedOwners({ strangers }: Work, reconcile: Reconcile): void {
    const about = strangers.map((machine) => keyOf(CapiMachines, machine));
    reconcile.note(MIXED_OWNERS, { plane: reconcile.name, machines: strangers.map(nameOf) }, { about });
    reconcile.fail(
      'not all control plane machines are owned by this KubeadmControlPlane, refusing to operate in mixed management mode',
    );
  },
  reportTemplateMissing(work: Work, reconcile: Reconcile): void {
    const template = templateNameOf(work);
    reconcile.note(TEMPLATE_MISSING, { plane: reconcile.name, template });
    reconcile.notice(
      `KubeadmControlPlane ${reconcile.name} did nothing while there was no ${template} in ${reconcile.namespace}.`,
    );
    reconcile.fail(`${template} not found`);
  },
  claimTemplate(work: Work, reconcile: Reconcile): void {
    const [{ kind, object }, cluster] = [required(work.template), required(work.cluster)];
    const others = (object.metadata.ownerReferences ?? []).filter(
      (owner) => owner.kind !== cluster.kind || owner.name !== nameOf(cluster),
    );
    const facts = { template: templateNameOf(work), cluster: nameOf(cluster) };
    reconcile.note(TEMPLATE_CLAIMED, facts, { about: [keyOf(kind, object)] });
    reconcile.write((client) =>
      client.patch(kind, object, { metadata: { ownerReferences: [...others, ownerReference(cluster)] } }),
    );
  },
  awaitInfrastructure(work: Work, reconcile: Reconcile): void {
    const cluster = required(work.cluster);
    const because = [keyOf(Clusters, cluster)];
    reconcile.note(AWAITS_INFRASTRUCTURE, { plane: reconcile.name, cluster: nameOf(cluster), because });
  },
  writeKubeconfig({ cluster, object }: Work, reconcile: Reconcile): void {
    const secret = kubeconfigSecret(required(cluster));
    const metadata = { ...secret.metadata, ownerReferences: [controllerReference(object)] };
    reconcile.note(KUBECONFIG_WRITTEN, { secret: nameOf(secret) });
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(Secrets, { ...secret, metadata })));
  },
};
