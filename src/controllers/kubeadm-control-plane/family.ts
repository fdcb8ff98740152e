import { isTrue } from '../../api/conditions';
import { keyOf, MAIN_SERVER } from '../../api/key';
import { isA } from '../../api/kind';
import { annotationOf, isDeleting, labelOf, nameOf } from '../../api/object';
import { DAY } from '../../engine/duration';
import type { EtcdCluster } from '../../model/etcd';
import type { Family } from '../../model/family';
import type { Edit, Group, ReportedCount, Revision, RolloutLimits } from '../../model/group';
import { adapt, type Objects, type Resource } from '../../model/resource';
import { findReferred } from '../cluster-api/api/contract';
import { CapiMachines } from '../cluster-api/api/kinds';
import { CLONED_FROM_NAME_ANNOTATION, CLUSTER_NAME_LABEL } from '../cluster-api/api/names';
import { oldStatusOf } from '../cluster-api/api/old-status';
import type { MachineSpec } from '../cluster-api/api/types';
import { Templated } from '../cluster-api/templated';
import { admission } from './admission';
import { COMPARING_LEAST, hasStackedEtcd, matchesConfig } from './api/config';
import { KubeadmControlPlanes, maxSurgeOf } from './api/kinds';
import { etcdOf } from './api/members';
import type { KubeadmControlPlane } from './api/types';
import controlPlane from './controlplane/controller';
import kubeadm from './kubeadm/controller';
import { restorers } from './restore';

class ControlPlaneAdapter extends Templated<KubeadmControlPlane> {
  get machineSpec(): Partial<MachineSpec> {
    return this.object.spec.machineTemplate?.spec ?? {};
  }

  override get controlPlane(): boolean {
    return true;
  }

  override get scaleStep(): number {
    return hasStackedEtcd(this.object) ? 2 : 1;
  }

  override get revision(): Revision {
    const { version, kubeadmConfigSpec, rollout } = this.object.spec;
    return {
      template: JSON.stringify([this.machineSpec.infrastructureRef?.name, version, kubeadmConfigSpec, rollout?.after]),
    };
  }

  /** Read from the objects alone, so that a check can hold the controller to it. */
  override isUpToDate({ object: machine }: Resource): boolean {
    if (!isA(CapiMachines, machine)) return false;
    const { api, clock } = this.objects;
    const { version, rollout } = this.object.spec;
    const afterMs = Date.parse(rollout?.after ?? '');
    const isDue = afterMs <= api.engine.clock.epochMs + clock.nowMs;
    if (isDue && Date.parse(machine.metadata.creationTimestamp) < afterMs) return false;
    const noticeMs = (rollout?.before?.certificatesExpiryDays ?? -Infinity) * DAY;
    if (Date.parse(machine.status?.certificatesExpiryDate ?? '') < api.engine.clock.epochMs + clock.nowMs + noticeMs)
      return false;
    const [infra, config] = [machine.spec.infrastructureRef, machine.spec.bootstrap.configRef].map(
      (reference) =>
        findReferred({ catalog: api.catalog, view: this.view }, machine.metadata.namespace, reference)?.object,
    );
    const template = annotationOf(infra, CLONED_FROM_NAME_ANNOTATION);
    return (
      machine.spec.version === version &&
      (!template || template === this.machineSpec.infrastructureRef?.name) &&
      (!config || matchesConfig(this.object, config.spec, COMPARING_LEAST))
    );
  }

  override get rolloutLimits(): RolloutLimits {
    const maxSurge = maxSurgeOf(this.object);
    return { maxSurge, maxUnavailable: maxSurge === 0 ? 1 : 0 };
  }

  override get reported(): ReportedCount[] {
    const updated = this.object.status?.upToDateReplicas ?? oldStatusOf(this.object)?.updatedReplicas;
    return [...super.reported, { label: 'updated', value: updated, of: 'upToDate' }];
  }

  override get reportsUpdating(): boolean {
    return isTrue(this.object.status?.conditions, 'RollingOut');
  }

  override get notes(): Group['notes'] {
    const { version, machineTemplate } = this.object.spec;
    return machineTemplate ? [this.instanceType, version, `maxSurge ${maxSurgeOf(this.object)}`] : ['not simulated'];
  }

  protected override pointedAt(name: string): Edit['patch'] {
    const infrastructureRef = { name };
    return { spec: { machineTemplate: this.servesV1beta2 ? { spec: { infrastructureRef } } : { infrastructureRef } } };
  }
}

/** One that is being deleted gives up its quorum on purpose. */
function etcdClusters({ snapshot, api }: Objects): EtcdCluster[] {
  const view = snapshot.view(MAIN_SERVER);
  return view.list(KubeadmControlPlanes).flatMap((plane) => {
    const { members, leader } = etcdOf(plane, view, snapshot.view(api.nodeServerOf(plane.metadata.namespace)));
    if (members.length === 0 || isDeleting(plane)) return [];
    const name = labelOf(plane, CLUSTER_NAME_LABEL) ?? nameOf(plane);
    return [{ name, members, leader, group: keyOf(KubeadmControlPlanes, plane) }];
  });
}

/** Cluster API's control plane, and what kubeadm does on its Machines. */
const kubeadmControlPlane: Family = {
  name: 'kubeadm-control-plane',
  kinds: [KubeadmControlPlanes],
  controllers: [controlPlane, kubeadm],
  admission,
  restorers,
  groups: [adapt(KubeadmControlPlanes, ControlPlaneAdapter)],
  etcdClusters,
};

export default kubeadmControlPlane;
