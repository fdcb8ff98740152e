import { isTrue } from '../../api/conditions';
import { MAIN_SERVER } from '../../api/key';
import { isA } from '../../api/kind';
import type { JsonObject } from '../../api/merge-patch';
import { annotationOf, labelOf } from '../../api/object';
import { leaderAmong, type EtcdCluster } from '../../model/etcd';
import type { Family } from '../../model/family';
import {
  Group,
  type Edit,
  type NodeTemplate,
  type ReportedCount,
  type Revision,
  type RolloutLimits,
} from '../../model/group';
import { adapt, type Objects, type Resource } from '../../model/resource';
import { PLATFORMS } from '../../platforms';
import { CLUSTER_NAME } from '../../platforms/platform';
import { MapiMachines } from '../machine-api/api/kinds';
import { MAPI_CLUSTER_LABEL, MAPI_NAMESPACE } from '../machine-api/api/names';
import { readProviderSpec, type Provider } from '../machine-api/api/provider-spec';
import { admission } from './admission';
import { ControlPlaneSets, Etcds, SET_KEY } from './api/kinds';
import { mastersIn } from './api/masters';
import { LEADER_ANNOTATION, membersOf, rosterIn } from './api/members';
import { MACHINE_TYPE, SET_NAME } from './api/names';
import { differences, placements, providerOf, templateOf } from './api/template';
import type { ControlPlaneSet } from './api/types';
import { admittedSpec } from './defaults';
import etcdOperator from './etcd/controller';
import generator from './generator/controller';
import machineSet from './machineset/controller';
import { restorer } from './restore';
import { CPMS_IGNORES_BOOT_IMAGE } from './switches';

class SetAdapter extends Group<ControlPlaneSet> {
  readonly apiName = 'Machine API';
  override readonly countsDeleting = false;

  override get controlPlane(): boolean {
    return true;
  }

  /** An Inactive set keeps no machines. */
  override get desired(): number | undefined {
    return this.object.spec.state === 'Active' ? this.object.spec.replicas : undefined;
  }

  override get scalable(): boolean {
    return false;
  }

  override get instanceType(): string | undefined {
    return this.provider.type || undefined;
  }

  override get revision(): Revision {
    return { template: JSON.stringify(providerOf(templateOf(this.object).spec)) };
  }

  /** In any of its failure domains. */
  override isUpToDate({ object }: Resource): boolean {
    const template = templateOf(this.object);
    const { installation } = this.objects.api;
    const admitted = (value: JsonObject): JsonObject => providerOf(admittedSpec(template, value, installation));
    const ignoresBootImage = (): boolean => installation.profile.switchValue(CPMS_IGNORES_BOOT_IMAGE);
    const actual = admitted(isA(MapiMachines, object) ? providerOf(object.spec) : {});
    const placed = [...placements(template).values()];
    return (placed.length > 0 ? placed : [providerOf(template.spec)]).some(
      (value) => differences(template, admitted(value), actual, ignoresBootImage).length === 0,
    );
  }

  /** OnDelete has no limit. */
  override get rolloutLimits(): RolloutLimits | undefined {
    return this.object.spec.strategy?.type === 'OnDelete' ? undefined : { maxSurge: 1, maxUnavailable: 0 };
  }

  override get reported(): ReportedCount[] {
    const { state } = this.object.spec;
    return state === 'Active' ? [{ label: 'machines', value: this.object.status?.replicas, of: 'all' }] : [];
  }

  override get reportsUpdating(): boolean {
    return isTrue(this.object.status?.conditions, 'Progressing');
  }

  override get notes(): (string | undefined)[] {
    const { state, strategy } = this.object.spec;
    return [this.instanceType, state === 'Active' ? strategy?.type : state];
  }

  override get nodeTemplate(): NodeTemplate {
    const { platform, size } = this.provider;
    return { platform, size };
  }

  override withInstanceType(type: string): Edit | undefined {
    const { platform } = this.provider;
    if (!platform || this.object.spec.state !== 'Active') return undefined;
    const value = { [PLATFORMS[platform].typeField]: type };
    return { patch: { spec: { template: { [MACHINE_TYPE]: { spec: { providerSpec: { value } } } } } } };
  }

  private get provider(): Provider {
    return readProviderSpec(templateOf(this.object).spec, this.objects.api.installation.platform);
  }
}

function etcdClusters({ snapshot }: Objects): EtcdCluster[] {
  const view = snapshot.view(MAIN_SERVER);
  const roster = rosterIn(view);
  if (!roster) return [];
  const members = membersOf(roster, view);
  return [
    {
      name: labelOf(mastersIn(view)[0], MAPI_CLUSTER_LABEL) ?? CLUSTER_NAME,
      members,
      leader: leaderAmong(members, annotationOf(roster, LEADER_ANNOTATION)),
      group: view.get(ControlPlaneSets, MAPI_NAMESPACE, SET_NAME) && SET_KEY,
    },
  ];
}

/** OpenShift's masters: the set that replaces them, and the operator that keeps their etcd whole. */
const openshiftControlPlane: Family = {
  name: 'openshift-control-plane',
  kinds: [ControlPlaneSets, Etcds],
  controllers: [machineSet, generator, etcdOperator],
  admission,
  restorers: [restorer],
  groups: [adapt(ControlPlaneSets, SetAdapter)],
  etcdClusters,
};

export default openshiftControlPlane;
